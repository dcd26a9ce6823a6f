# shellcheck shell=sh
# keybake replaces an empty file or its own work, and nothing else.

leaf=$ROOT/fixtures/leaf.txt

# kept FILE [OPTION]...
kept() {
	file=$1
	shift
	cp "$file" before
	fails 1 replace keybake "$leaf" -n leaf --force -o fresh.h -o "$file" "$@"
	cmp before "$file"
	[ ! -e fresh.h ]
}

replaced() {
	keybake "$leaf" -n again -f c -o "$1" && grep -q AGAIN_SIZE "$1"
}

# The same, after each change that git, an editor or PowerShell makes to a text.
replaced_in_every_spelling() {
	cp "$1" plain
	sed "s/\$/$(printf '\r')/" "$1" >crlf
	tr '\n' '\r' <"$1" >cr
	printf '\357\273\277' | cat - crlf >marked
	iconv -f UTF-8 -t UTF-16LE marked >little
	iconv -f UTF-8 -t UTF-16BE marked >big
	printf %s "$(cat "$1")" >unended
	for spelling in plain crlf cr marked little big unended; do
		replaced $spelling || fail "$1 is kept as $spelling"
	done
}

test_the_frozen_samples_of_every_release_are_replaced() {
	for file in "$ROOT"/fixtures/v?/v*.h "$ROOT"/fixtures/v?/v*.json "$ROOT"/fixtures/*.svg; do
		replaced_in_every_spelling "$file"
	done
}

test_every_form_of_table_is_replaced() {
	cp "$ROOT/fixtures/v2/source.json" 'a; b.json'
	while read -r words; do
		eval "keybake 'a; b.json' -s Arm/Position $words -o t.h -o t.c -o t.json -o t.csv -o t.svg"
		eval "keybake 'a; b.json' -s Arm/Position $words -o alone.c"
		for file in t.h t.c t.json t.csv t.svg alone.c; do
			replaced_in_every_spelling $file
		done
	done <<-'EOF'
		--markers --events
		--bare --events --size-define Rows -t auto
		--progmem -e curve --markers
		--range 'лапа;1=0:0' --range b=1:3 -r 3000 -t int32 --frac-bits 12
	EOF
	keybake "$ROOT/fixtures/hero.aep" --bones --comp '*' --events -o hero.h -o hero.c
	replaced hero.h
	replaced hero.c
}

test_a_long_file_is_judged_by_both_ends() {
	keybake "$leaf" -r 29997 -o long.c -o long.h -o long.csv
	[ "$(wc -c <long.csv)" -gt 2000000 ]
	for file in long.c long.csv; do
		replaced_in_every_spelling $file
		echo 'int mine;' >>$file
		kept $file
	done
}

test_an_empty_file_is_replaced_but_not_one_of_zeros() {
	: >empty
	echo >blank
	replaced empty
	replaced blank
	dd if=/dev/zero of=disk bs=512 count=4
	kept disk
}

test_c_with_a_persons_own_code_is_kept() {
	keybake "$leaf" -o leaf.h
	for line in 'int main(void) { return 0; }' '#include "game.h"' '#define SPEED 3' '// to do' \
		'static const int lives[] = {3};' 'static const int leaf_count = 3;' '	int indented;' \
		'const char *leaf_name(char text[]);'; do
		printf '%s\n' "$line" | cat - leaf.h >above.c
		printf '%s\n' "$line" | cat leaf.h - >below.c
		{ sed '$d' leaf.h && printf '%s\n#endif\n' "$line"; } >inside.h
		kept above.c
		kept below.c
		kept inside.h
	done
	sed 1d leaf.h >adopted.h
	kept adopted.h
}

test_a_csv_that_only_looks_alike_is_kept() {
	printf 'frame,time,x,y\n0,0.000000,1.50,2.00\n1,0.040000,1.25,-3.00\n2,0.080000,1.00,4.00\n' >own.csv
	for change in 's/0\.0\(.\)0000/0.0\1/' 's/0.080000/0.081000/' 's/1.25/1.2/' 's/4.00/4.00,a/' 's/,y/,y (px)/' \
		2d 3d "2,\$d" 's/^2/2.0/' 's/4.00/4.00m/' 's/\(\.[0-9][0-9]\)$/\10000/; s/\(1\.[0-9]*\)/\10000/'; do
		sed "$change" own.csv >mine.csv
		kept mine.csv
	done
	keybake "$leaf" --decimals 6 -o mine.csv
	fails 1 "could be a game's log" keybake "$leaf" -o mine.csv
	replaced own.csv
}

test_other_files_that_mention_keybake_are_kept() {
	echo '{"keybake": 1, "name": "game", "scripts": {}}' >package.json
	echo '<svg xmlns="http://www.w3.org/2000/svg"><title>leaf, baked by keybake</title></svg>' >drawn.svg
	echo '<?xml version="1.0"?>' | cat - "$ROOT/fixtures/swoop.svg" >edited.svg
	cp "$ROOT"/src/runtime/*.h "$ROOT/fixtures/spinner.json" .
	for file in ./*.*; do
		kept "$file"
	done
}

test_a_project_is_kept_by_any_way_to_it() {
	cp "$ROOT/fixtures/leaf.aep" hero.aep
	ln -s hero.aep link.h
	kept hero.aep -f c
	kept link.h
	fails 1 replace keybake "$leaf" -f c -o new/../hero.aep --emit-runtime new
	[ ! -e new ]
}

test_keyframe_text_is_kept_even_if_keybake_wrote_it() {
	keybake "$leaf" -o keys.txt
	keybake "$leaf" -o keys.txt --check
	fails 1 'keyframe text' keybake "$leaf" -y -o keys.txt
	keybake "$leaf" -y -f ae >keys.txt
	keybake "$leaf" -y -o keys.txt --check
}

test_a_strangers_header_stops_the_whole_runtime() {
	mkdir lib
	printf '/* keybake.h - my wrapper */\n#ifndef KEYBAKE_H\n#define KEYBAKE_H\n#endif\n' >wrapper
	echo 'int mine;' | cat "$ROOT/src/runtime/keybake.h" - >extended
	keybake "$leaf" >table
	for file in wrapper extended table "$ROOT/src/runtime/keybake_int.h"; do
		cp "$file" lib/keybake.h
		fails 1 'another folder' keybake --emit-runtime lib --force
		cmp "$file" lib/keybake.h
		same "$(ls lib)" keybake.h
	done
}

# These are the openings of the released headers.
test_the_runtime_of_every_release_is_updated() {
	mkdir lib
	while read -r name purpose; do
		printf '\357\273\277/* %s - %s */\r\n#ifndef OLD\r\n#endif\r\n' "$name" "$purpose" >"lib/$name"
	done <<-'EOF'
		keybake.h play a table that keybake wrote.
		keybake_common.h what the motion, tween and pose headers share.
		keybake_event.h the events of a table that keybake wrote
		keybake_int.h play an integer table on a small chip.
		keybake_many.h sample one clip at thousands of times
		keybake_motion.h one path for many sprites,
		keybake_pose.h figures of many points:
		keybake_rig.h play a whole picture, such as
		keybake_step.h step through a table of deltas
		keybake_tween.h tweens, and a timeline that
	EOF
	keybake --emit-runtime lib
	diff -r lib "$ROOT/src/runtime"
}
