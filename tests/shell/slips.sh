# shellcheck shell=sh
# Slips of typing and pasting are named, with their remedy.
# shellcheck disable=SC1110,SC1111,SC1112,SC1100 # the odd dashes and quotes are the subject

with_inputs() {
	PATH=${KEYBAKE%/*}:$PATH
	cp "$ROOT/fixtures/leaf.txt" .
	cp leaf.txt 'my old leaf.txt'
	sed 's/"Ball"/"Far ball"/' "$ROOT/fixtures/spinner.json" >a.json
}

# suggests STATUS CAUSE COMMAND WORD...
suggests() {
	want=$1 cause=$2 command=$3
	shift 3
	fails "$want" "$cause" keybake "$@"
	same "$(keybake "$@" 2>&1 | sed 1d)" "  $command"
	eval "$command" >/dev/null
}

test_long_dashes() {
	with_inputs
	fails 2 'type it as --select' keybake leaf.txt —select position
	fails 2 'type it as -y' keybake leaf.txt –y
	fails 2 'type it as --flip-y' keybake --flip‑y leaf.txt
	fails 2 'type it as --scale=2' keybake ––scale=2 leaf.txt
	cp leaf.txt —list
	keybake —list | grep -q _SIZE
}

test_curly_quotes() {
	with_inputs
	fails 1 'curly quote' keybake a.json -s “Far ball/Rotation” -y
	fails 1 'curly quote' keybake ‘my old leaf.txt’
	fails 1 'curly quote' keybake leaf.txt --output=“b.h”
	cp leaf.txt ‘leaf’
	keybake ‘leaf’ | grep -q _SIZE
	sed 's/Far ball/“Hi”/' a.json | keybake -s '“Hi”/Rotation' >/dev/null
}

test_a_name_with_spaces_and_no_quotes() {
	with_inputs
	fails 1 'needs quotes' keybake -y my old leaf.txt -o b.h
	fails 1 'needs quotes' keybake --select Far ball/World Position a.json
	fails 1 'needs quotes' keybake leaf.txt -o my leaf.h
	fails 1 'an option each' keybake a.json --select Hub Rotation
	fails 1 'For several, repeat --comp' keybake "$ROOT/fixtures/hero.aep" --comp Idle,Walk
	fails 1 'laef.txt: error: cannot open' keybake -s position laef.txt
	fails 1 'cannot open' keybake laef
}

test_a_value_without_its_equals_sign() {
	with_inputs
	fails 1 'write --ignore-expressions=refused' keybake leaf.txt --ignore-expressions refused -y
	cp leaf.txt refused
	keybake --ignore-expressions refused | grep -q _SIZE
}

test_an_option_whose_value_was_forgotten() {
	with_inputs
	fails 1 'emit-runtime needs a value before -o' keybake leaf.txt --emit-runtime -o new.h
	keybake leaf.txt -o old.h
	fails 1 'select needs a value before --output' keybake leaf.txt --select --output old.h
	keybake -o -y leaf.txt
	grep -q _SIZE ./-y
}

test_a_decimal_comma_in_a_scale() {
	with_inputs
	keybake leaf.txt --scale 0,75 -o b.h 2>said
	same "$(cat said)" 'warning: --scale 0,75 multiplies x by 0 and y by 75; write 0.75 for one factor, or 0.0,75 for two'
	keybake leaf.txt --strict --scale 0.0,75 -o b.h
	same "$(keybake leaf.txt --scale 0,0.5 --offset 0,5 -o b.h 2>&1)" ''
}

test_two_swapped_letters_are_one_slip() {
	fails 2 'did you mean --markers?' keybake --amrkres
}

test_the_last_word_of_a_name_is_nearer_than_another_name() {
	PATH=${KEYBAKE%/*}:$PATH
	printf 'time,head,left_hand\n0,1,2\n0.1,3,4\n' >a.csv
	suggests 1 "'left_hand'?" 'keybake a.csv -s left_hand' a.csv -s hand
}

test_an_output_without_o() {
	with_inputs
	fails 1 'no such file; to write it, put -o' keybake leaf.txt -y leaf.h
	keybake leaf.txt -o leaf.h
	fails 1 'does not read them; to write it, put -o' keybake leaf.txt leaf.h
	echo '#define MINE 1 /* baked by keybake */' >mine.h
	same "$(keybake leaf.txt mine.h 2>&1 | grep -c 'put -o')" 0
	fails 1 'put -o' keybake leaf.txt leaf.csv
	fails 1 'cannot open' keybake leaf.txt lost.csv -o b.h
	fails 1 'cannot open' keybake lost.csv
}

test_a_long_suggested_command_fits_200_columns_and_runs() {
	{
		printf 'Adobe After Effects 8.0 Keyframe Data\n\n\tUnits Per Second\t30\n\n'
		for n in 1 2 3 4 5 6 7 8 9 10 11 12 13 14; do
			printf "Effects\\tRig\\tPuppet's left -hand control %s\\n\\tFrame\\t\\n\\t0\\t1\\n\\t1\\t2\\n\\n" $n
		done
		echo 'End of Keyframe Data'
	} >many.txt
	keybake many.txt --strict -o many.h 2>said || :
	same "$(awk 'length > 200' said)" ''
	[ "$(wc -l <said)" -gt 3 ]
	eval "$(sed -n '/^  keybake/,$p' said)"
	grep -q 'MANY_CHANNELS 14' many.h
}
