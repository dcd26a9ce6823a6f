# shellcheck shell=sh
# The recipes of keybake(7), the README's run and the servo sketch do what they say.

# recipe NAME: the literal block that follows the comment "recipe: NAME" in the man page.
recipe() {
	sed -n "/^\\.\\\\\" recipe: $1\$/,/^\\.Ed/p" "$ROOT/man/keybake.7" | sed '/^\./d; s/\\e/\\/g; s/\\&//g' | grep . ||
		fail "there is no recipe $1"
}

with_keybake_on_the_path() {
	PATH=${KEYBAKE%/*}:$PATH
	cp "$ROOT"/fixtures/*.txt "$ROOT"/fixtures/*.json "$ROOT"/fixtures/*.aep .
	cp -R "$ROOT/fixtures/art" .
}

test_the_project_recipe() {
	with_keybake_on_the_path
	recipe project | sh -e
	grep -q 'LEAF_START { 360.00000f, 80.00000f }' leaf.h
	recipe screen | sh -e
	grep -q 'LEAF_START { 512.00000f, 654.22222f }' leaf.h
}

test_the_clipboard_recipe() {
	with_keybake_on_the_path
	mkdir bin
	printf '#!/bin/sh\ncat leaf.txt\n' >bin/pbpaste
	chmod +x bin/pbpaste
	recipe pbpaste | PATH=$PWD/bin:$PATH sh -e
	grep -q 'LEAF_START { 360.00000f, 80.00000f }' leaf.h
	cmp leaf.keys leaf.txt
}

test_the_recipe_with_no_runtime() {
	with_keybake_on_the_path
	recipe bare | sh -e
	{
		printf '#include "%s"\n' leaf.h stdio.h
		echo 'int main(void) { for (int n = 1; n <= 2 * 120; n++) {'
		recipe bare-frame
		printf '%s\n' 'if (n % 120 == 0) printf("%.1f %.1f; ", at[0], at[1]); } }'
	} >main.c
	$CC -Wall -Wextra -Werror main.c -o main
	# The leaf's keys are at 170, 260 on frame 120, and at 360, 500 on frame 240.
	same "$(./main)" '360.0 500.0; 550.0 740.0; '
}

test_the_parallax_recipe() {
	with_keybake_on_the_path
	recipe parallax | sh -e 2>said
	same "$(cat said)" ''
	grep -q 'VALLEY_LAYER_MOUNTAIN 1' valley.h
	grep -q 'SPACE_CHANNELS 19' space.h
}

test_the_route_recipe() {
	with_keybake_on_the_path
	recipe route | sh -e
	grep -q 'BEE_CH_WORLD_ROTATION 2' bee.h
}

test_the_led_recipe() {
	with_keybake_on_the_path
	recipe leds | sh -e 2>said
	same "$(cat said)" ''
	tr -d ' \t' <lamps.h | grep -q '^0,255,0,0,0,255,$'
}

test_the_character_recipe() {
	with_keybake_on_the_path
	recipe character | sh -e
	same "$(grep -c '<image' hero.svg)" 12
	{
		echo '#include "hero.h"'
		echo 'static int drawn, raised, hit; static float gaze;'
		echo 'static void draw_image(int i, const kb_sprite *at) { drawn += at->a * at->d < at->b * at->c; if (i == HERO_LAYER_HEAD) gaze = at->b; }'
		echo 'static void draw_balloon(float x, float y) { raised = x < 326 - 40 && y < 400 - 200; }'
		echo 'int main(void) { double before = 0, now = 1, walking = 0.8, waving = 1;'
		echo 'float facing = -1, x = 500, y = 400, moth_x = 260, moth_y = 165;'
		recipe character-frame
		# A lap of 218 pixels takes him to 325.6. The moth is 66 ahead of his neck and 23 above it.
		echo 'return drawn != 12 || !raised || !hit || fabs(x - 325.6) > 0.25 || fabs(gaze + 0.34) > 0.03; }'
	} >main.c
	$CC -Wall -Wextra -Werror -Ilib main.c -o main -lm
	./main
}

test_the_make_recipe() {
	with_keybake_on_the_path
	recipe make >Makefile
	"$MAKE" leaf.h
	"$MAKE" -q leaf.h
	grep -q 'LEAF_SIZE 240' leaf.h
}

test_the_xcode_recipe() {
	with_keybake_on_the_path
	recipe xcode | SCRIPT_INPUT_FILE_0=leaf.aep SCRIPT_OUTPUT_FILE_0=leaf.h sh -e
	grep -q 'LEAF_SIZE 240' leaf.h
}

test_the_servo_recipe() {
	needs c++
	with_keybake_on_the_path
	recipe servo | sh -e
	{
		printf '#include "%s"\n' Servo.h keybake_event.h puppet.h string.h
		echo 'static uint32_t clock_ms, beeps, strays; static Servo servos[PUPPET_CHANNELS];'
		echo 'uint32_t millis() { return clock_ms; } void tone(int, unsigned, unsigned long) { beeps++; }'
		echo 'void Servo::writeMicroseconds(int width) { width_us = width; strays += width < 600 || width > 2200; }'
		echo 'int main() { for (; clock_ms <= 3000; clock_ms += 10) {'
		recipe servo-frame
		echo '} return strays || beeps != 1 || servos[PUPPET_CH_NECK_ROTATION].width_us != 500 + 10 * 100; }'
	} >main.cpp
	c++ -Wall -Wextra -Werror -I"$ROOT/tests/arduino" main.cpp -o main
	./main
}

test_the_console_recipe() {
	with_keybake_on_the_path
	recipe console | sh -e
	grep -q 'SWOOP_50_SIZE 140' swoop_50.h
	grep -q 'SWOOP_60_SIZE 168' swoop_60.h
	{
		printf '#include "%s"\n' keybake_step.h swoop_60.h
		echo 'int main(void) {'
		recipe console-frame
		echo 'return cursor != SWOOP_60_CHANNELS; }'
	} >main.c
	$CC -Ilib main.c -o main
	./main
}

test_the_lottie_recipe() {
	with_keybake_on_the_path
	recipe lottie | sh -e
	grep -q 'BALL_MOVE_SPIN_START { 51200, 30720 }' ball.h
}

test_the_examples_in_the_help_work() {
	with_keybake_on_the_path
	keybake -h | grep '^  keybake ' | sh -e 2>said
	same "$(cat said)" ''
	grep -q ARM_CH_WORLD_ROTATION arm.h
}

test_the_readmes_picture_is_current() {
	keybake "$ROOT/fixtures/swoop.txt" --ease easy -r 60 -e curve --check -o "$ROOT/fixtures/swoop.svg"
}

test_the_readmes_commands_work_and_its_run_is_real() {
	mkdir build
	ln -s "$KEYBAKE" build/keybake
	cp -R "$ROOT/fixtures" .
	sed -n 's/^pbpaste | //p' "$ROOT/README.md" >pasted
	sh -e pasted <fixtures/leaf.txt 2>said
	grep -q 'LEAF_SIZE 240' leaf.h
	grep '^build/keybake fixtures/' "$ROOT/README.md" >commands
	sh -e commands 2>>said
	same "$(cat said)" ''
	cmp hero.svg fixtures/hero.svg
	$CC -I. -Ilib "$ROOT/src/examples/play.c" -o play
	./play | head -n 3 >lines
	same "$(grep -cxFf lines "$ROOT/README.md")" 3
	bytes=$(sh -c "$(head -n 1 commands) --encode curve --report" 2>&1 | sed -n 's/.* \([0-9]* bytes\)$/\1/p')
	grep -q "takes $bytes instead" "$ROOT/README.md"
}

test_the_servo_sketch_changes_clips_without_a_jump() {
	needs c++
	PATH=${KEYBAKE%/*}:$PATH
	mkdir -p a/b/c
	cp -R "$ROOT/fixtures" .
	cd a/b/c || exit
	sed -n 's/^ \*     //p' "$ROOT/src/examples/servo/servo.ino" | sh -e
	c++ -Wall -Wextra -Werror -I. -I"$ROOT/tests/arduino" -I"$ROOT/src/examples/servo" "$ROOT/tests/arduino/board.cpp" -o board
	./board
}

test_bash_completes_options_and_their_values() {
	needs bash
	# shellcheck disable=SC2016 # for bash to expand
	same "$(bash -c '. "$1"; for line in --fl "-e c" "--ignore-expressions = r" "--ignore-expressions --ba"; do COMP_WORDS=(keybake $line); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
		_keybake; printf "%s " "${COMPREPLY[@]}"; done' - "$ROOT/scripts/share/keybake.bash")" '--flip-x --flip-y curve refused --bare '
}

test_the_zsh_completion_parses() {
	needs zsh
	zsh -n "$ROOT/scripts/share/keybake.zsh"
}
