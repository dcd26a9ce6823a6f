# shellcheck shell=sh
# Files are written whole or not at all, and what keybake writes it reads back.

leaf=$ROOT/fixtures/leaf.txt

test_a_failed_run_leaves_every_output_as_it_was() {
	keybake "$leaf" -y -o leaf.h
	old=$(cat leaf.h)
	echo 'x,y' >bad.csv
	fails 1 'no rows' keybake bad.csv -o leaf.h
	fails 1 nowhere/leaf.svg keybake "$leaf" -o leaf.h -o - -o nowhere/leaf.svg
	fails 1 guess keybake "$ROOT/fixtures/swoop.txt" --strict -o leaf.h
	same "$(files_here)$(cat leaf.h)" "./bad.csv ./leaf.h $old"
}

test_a_full_disk_leaves_no_partial_file() {
	keybake "$leaf" -y -o leaf.h
	old=$(cat leaf.h)
	(ulimit -f 1 && fails 1 'cannot write' keybake "$leaf" -o leaf.h)
	[ ! -w /dev/full ] || fails 1 'cannot write' keybake "$leaf" -o leaf.h -o /dev/full
	same "$(files_here)$(cat leaf.h)" "./leaf.h $old"
}

test_a_reader_that_has_seen_enough_is_no_error() {
	{ keybake "$leaf" -r 6000 -o leaf.h -o - 2>said && echo fine >status; } | head -n 1 >first
	same "$(cat said status) $(tail -n 1 leaf.h)" 'fine #endif'
}

test_an_extension_that_promises_another_format_needs_format() {
	for name in a.png a.GIF a.mp4 a.html a.psd a.aep; do
		fails 1 .svg keybake "$leaf" -o a.h -o "$name"
	done
	fails 1 .csv keybake "$leaf" -o a.xlsx
	same "$(files_here)" ''
	keybake "$leaf" -f svg -o a.html
	same "$(keybake "$leaf" -o a.inc -o plain 2>&1)" ''
	keybake "$leaf" -o a.dat 2>&1 | grep -q 'note: .*--format c'
}

# shellcheck disable=SC1003,SC2016 # these names are meant as they stand
test_a_headers_recipe_is_shell_whatever_a_name_holds() {
	for name in "Cat's paw" 'a*/b/*c' 'what??/' '$(x) `y` "z";&' 'лапа' 'back\' \
		'a name with many words, which is long enough to pass the end of the first line of all'; do
		keybake "$leaf" --range "${name}1=0:3" --range 'b=3:6' -o a.h
		$CC -Wall -Wtrigraphs -Werror -std=c99 -fsyntax-only -Wno-unused -x c a.h
		recipe=$(sed -n '1,/Do not edit/p' a.h | sed 's/^ \*//' | tr '\n' ' ' | sed 's/.*leaf.txt with//; s/\. *Do *not *edit.*//')
		eval "set -- $recipe"
		same "$2" "${name}1=0:3"
		keybake "$leaf" "$@" --check -o a.h
	done
}

test_a_bare_header_has_its_events_in_a_plain_array() {
	printf 'move,frame,x,event\nhop,0,0,\nhop,3,3,up\nhop,7,7,land\nrun,0,0,\nrun,%s,1,land\n' 300 >a.csv
	keybake a.csv --source-fps 30 --bare --events -o a.h
	sed 's/300/255/' a.csv | keybake --source-fps 30 --bare --events -o b.h -o b.c
	cat >main.c <<-'END'
		#include "a.h"
		#include "b.h"
		#include <stdio.h>
		int main(void) {
			for (int i = 0; i < A_EVENTS * 2; i += 2)
				printf("%d %s, ", a_events[i], a_events[i + 1] == A_EVENT_UP ? "up" : "land");
			printf("%d %d %d %d; ", A_MOVE_HOP_FIRST_EVENT, A_MOVE_HOP_EVENTS, A_MOVE_RUN_FIRST_EVENT, A_MOVE_RUN_EVENTS);
			printf("%d %d", (int)sizeof *a_events, (int)sizeof *b_events);
		}
	END
	$CC main.c b.c -o main
	same "$(./main)" '3 up, 7 land, 300 land, 0 2 2 1; 2 1'
}

test_the_picture_names_its_source_and_says_when_it_is_exact() {
	sed 's/"Ball"/"<b>\&Мяч"/' "$ROOT/fixtures/spinner.json" >'R&D.json'
	keybake 'R&D.json' -s '*Мяч/World Position' -o fine.svg
	keybake 'R&D.json' -s '*Мяч/World Position' -t int16 -o rounded.svg
	grep -q ">R&#38;D.json, layer '&#60;b&#62;&#38;Мяч'<" fine.svg
	same "$(grep -c '>exact<' fine.svg) $(grep -c 'worst error' fine.svg) $(grep -c bytes fine.svg)" '1 0 1'
	same "$(grep -c '>exact<' rounded.svg) $(grep -c 'worst error' rounded.svg)" '0 1'
	printf 'time,a\n0,0\n1,0.001234\n' | keybake -f svg | grep -q 'worst error'
}

test_a_replaced_file_keeps_its_permissions_and_its_links() {
	: >real.h
	chmod 640 real.h
	ln -s real.h leaf.h
	keybake "$leaf" -o leaf.h
	grep -q LEAF_SIZE real.h
	same "$(find real.h -perm 640) $(find leaf.h -type l)" 'real.h leaf.h'
}

test_a_pipe_or_a_descriptor_is_written_to_and_not_replaced() {
	mkfifo pipe
	cat pipe >got &
	keybake "$leaf" -o pipe
	wait
	[ -p pipe ]
	keybake "$leaf" | cmp - got
	echo first >log
	keybake "$leaf" -o /dev/stdout >>log
	same "$(head -n 1 log) $(tail -n 1 log)" 'first #endif'
}

test_an_input_is_never_an_output() {
	cp "$leaf" a.txt
	ln a.txt b.txt
	fails 1 'also an input' keybake a.txt -o b.txt
	fails 1 'also an input' keybake -o a.txt <b.txt
	fails 1 twice keybake a.txt -o leaf.h -o ./leaf.h
	cmp a.txt "$leaf"
}

test_check_tells_stale_from_fresh_whatever_the_order_of_the_options() {
	fails 1 leaf.h keybake "$leaf" --check -o leaf.h
	keybake "$leaf" -y --scale 2 -o leaf.h -o leaf.svg --report
	cp "$leaf" .
	keybake --scale=2 --flip-y --check -W -o leaf.h -o leaf.svg leaf.txt
	echo >>leaf.svg
	fails 1 'leaf.svg: error: out of date' keybake leaf.txt -y --scale 2 --check -o leaf.h -o leaf.svg
}

test_the_runtime_is_emitted_as_it_is_in_the_source() {
	keybake --emit-runtime lib/keybake
	diff -r lib/keybake "$ROOT/src/runtime"
	keybake --emit-runtime lib/keybake --check
}

test_a_folder_that_is_yet_to_be_made_hides_no_collision() {
	cp "$leaf" a.txt
	fails 1 twice keybake a.txt -n leaf -o new/keybake.h --emit-runtime new
	fails 1 twice keybake a.txt -n leaf -o new/lib/../lib/keybake.h --emit-runtime ./new/lib/
	fails 1 twice keybake a.txt -o new/leaf.h -o new/./leaf.h --emit-runtime new
	fails 1 'also an input' keybake a.txt -o new/../a.txt --emit-runtime new
	fails 1 'is a folder' keybake a.txt -n leaf -f c -o new --emit-runtime new
	same "$(files_here)" './a.txt '
	cmp a.txt "$leaf"
}

test_a_failed_run_removes_the_folders_that_it_made_and_no_others() {
	mkdir old
	fails 1 nowhere keybake "$leaf" -o nowhere/leaf.h --emit-runtime old/new/lib
	fails 1 'cannot make' keybake --emit-runtime "new/$(printf '%0300d' 0)"
	fails 1 'cannot read' keybake --check --emit-runtime new
	same "$(files_here)" './old '
	keybake "$leaf" -o new/leaf.h --emit-runtime new/lib
	ls new/leaf.h new/lib/keybake.h
}

test_only_runtime_headers_that_are_unchanged_keep_their_time() {
	keybake "$leaf" -o leaf.h --emit-runtime .
	echo >>keybake_int.h
	touch -t 200001010000 ./*.h
	touch -t 200101010000 mark
	keybake "$leaf" -o leaf.h --emit-runtime .
	same "$(find ./*.h -newer mark | tr '\n' ' ')" './keybake_int.h ./leaf.h '
	cmp keybake_int.h "$ROOT/src/runtime/keybake_int.h"
}

# ESC, BEL, CR, and CSI as one byte and in UTF-8, from file names, options and the inputs' own names.
test_no_control_character_reaches_the_terminal() {
	odd=$(printf 'a\033[31m\007\r\233\302\233b')
	# A Mac's disk refuses a name that is not UTF-8, so there the file names lack the lone CSI.
	stem=$odd
	cp "$leaf" "$stem.txt" || stem=$(printf 'a\033[31m\007\r\302\233b')
	cp "$leaf" "$stem.txt"
	printf 'move,frame,"%s x","%s y",note\n' "$odd" "$odd" >"$stem.csv"
	printf '"%s",%s,1,%s,"%s"\n' "$odd" 0 0 "$odd" "$odd" 1 1 "$odd" >>"$stem.csv"
	sed 's/"nm": *"/&\\u001b\\u009b/g; s/"cm": *"/&\\u001b\\u009b/g' "$ROOT/fixtures/spinner.json" >"$stem.json"
	cp "$ROOT/fixtures/leaf.aep" "$stem.aep"
	set -f
	for file in "$stem".txt "$stem".csv "$stem".json "$stem".aep; do
		for words in --list --report '-s nothing' '-f json' '-f csv' '-f ae' '-f svg' "--range $odd=0:1" \
			"--$odd" "--fps $odd" "--comp $odd" "-o $odd/a.h" "--join $stem.txt --list" "$stem.txt --report -f json"; do
			# shellcheck disable=SC2086 # several words
			keybake $words "$file" >>said 2>&1 || true
		done
	done
	grep -q "^a$(printf '\357\277\275').31m.*b.txt: error" said
	same "$(tr -d '\t\n -~\200-\377' <said | wc -c | tr -d ' ') $(grep -c "$(printf '\302\233')" said)" '0 0'
	iconv -f UTF-8 -t UTF-8 said | cmp - said
}

# reads_back OPTIONS-FOR-READING OPTION...
reads_back() {
	again=$1
	shift
	rm -f a.txt
	keybake "$@" -o a.csv -o a.txt
	for form in a.csv a.txt; do
		eval "keybake $again -f csv $form" | cut -d, -f2- >got
		cut -d, -f2- a.csv | diff - got || fail "$form of $* reads back otherwise"
	done
}

test_csv_and_keyframe_text_read_back() {
	reads_back '' "$leaf" -r 30000/1001 --scale 1/3
	reads_back '' "$ROOT/fixtures/wave.txt" "$ROOT/fixtures/nod.txt" --ease easy -r 12.5
	reads_back "-s '*:xyz'" "$ROOT/fixtures/walk.csv" -s '*:xyz' --source-fps 10
	reads_back '' "$ROOT/fixtures/spinner.json" -s Ball/Position -s Ball/Scale:y -s Ball/Rotation
}

test_json_gives_the_rate_as_an_exact_ratio() {
	keybake "$leaf" -r 30000/1001 -f json | tr -d ' \t\n' >table.json
	grep -q '"fps_num":30000,' table.json
	grep -q '"fps_den":1001,' table.json
}

test_the_picture_is_well_formed_for_every_shape_of_motion() {
	needs xmllint
	keybake "$ROOT/fixtures/swoop.txt" --ease easy -y -o keys.svg
	keybake "$ROOT/fixtures/walk.csv" "$ROOT/fixtures/cheer.csv" -o joints.svg
	keybake "$leaf" -r 8750 -o long.svg
	keybake "$ROOT/fixtures/wave.txt" --range 0:0 -o still.svg
	keybake "$leaf" --scale 0 -o dot.svg
	sed 's/"sw": *[0-9]*, *"sh": *[0-9]*/"sw": 1e-308, "sh": 1e-308/' "$ROOT/fixtures/v2/source.json" >speck.json
	keybake speck.json --layers -s Sky -o speck.svg
	xmllint --noout ./*.svg
	! grep -il -e '<script' -e '[ "(M]nan' -e '[ "(M]inf' ./*.svg || fail 'a script, or a number that is none'
	same "$(grep -m 1 'class="key".*m0-5' keys.svg | grep -o m0-5 | wc -l | tr -d ' ') keys" '5 keys'
	grep -q 'y points up' keys.svg
	grep -q 'dur="2.8s"' keys.svg
	[ "$(wc -c <long.svg)" -lt 1000000 ]
}

test_a_huge_input_is_refused_before_it_is_read() {
	dd if=/dev/null of=huge.csv bs=1048576 seek=513
	fails 1 'limit of 512 MiB' keybake huge.csv
	echo '{"layers": [], "padding": "................................................................' >huge.json
	awk '{ for (i = 0; i < 20; i++) print }' huge.json >head.json
	dd if=/dev/null of=head.json bs=1048576 seek=33
	fails 1 'limit of 32 MiB' keybake head.json
}

# util-linux's script gives the command a terminal.
test_a_terminal_gets_the_usage_and_colour_unless_no_color_is_set() {
	script -qec true /dev/null >/dev/null 2>&1 || needs util-linux-script
	script -qc "$KEYBAKE" /dev/null | grep -q 'Usage: keybake'
	escape=$(printf '\033')
	TERM=xterm script -qc "$KEYBAKE nowhere" /dev/null | grep -q "$escape"
	same "$(NO_COLOR=1 TERM=xterm script -qc "$KEYBAKE nowhere" /dev/null | grep -c "$escape")" 0
}
