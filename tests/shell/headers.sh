# shellcheck shell=sh
# Generated and runtime headers are clean in every language that they claim.

strict() {
	"$@" -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -I"$ROOT/src/runtime"
}

make_tables() {
	cp "$ROOT/fixtures/wave.txt" './a*b?.txt'
	printf 'a\n-2147483648\n2147483647\n' >ends.csv
	keybake "$ROOT/fixtures/walk.csv" "$ROOT/fixtures/cheer.csv" -s '/*' -o one.h
	keybake './a*b?.txt' -s '*/*' -e curve --progmem -o two.h
	keybake ends.csv -t int32 -e absolute -o three.h
	keybake "$ROOT/fixtures/leaf.txt" --range a=:9 --range b=9: --hold position:x -t auto --progmem -o four.h -o four.c
	cat >use.c <<-'EOF'
		#include "keybake_int.h"
		#include "one.h"
		#include "one.h"
		#include "two.h"
		#include "three.h"
		#include "four.h"
		int main(void)
		{
			static const kb_clip clips[] = {FOUR_CLIP, THREE_CLIP, TWO_CLIP, ONE_CLIP};
			int32_t at[2] = {0};
			return kb_sample_ms(clips, FOUR_MOVE_B, 9000, KB_ONCE, at) != 0 || at[1] != 500 || three[0] != INT32_MIN;
		}
	EOF
}

test_tables_and_the_integer_runtime_are_c89() {
	make_tables
	# shellcheck disable=SC2086 # CC may hold flags
	strict $CC -std=c89 use.c four.c -o use
	./use
}

test_tables_are_cpp_whichever_language_their_definitions_are_compiled_as() {
	needs c++
	make_tables
	# shellcheck disable=SC2086
	strict $CC -c four.c
	strict c++ -x c++ use.c -x none four.o -o use
	./use
	strict c++ -x c++ use.c four.c -o use
	./use
}

test_tables_are_objective_c() {
	needs clang
	make_tables
	strict clang -x objective-c -fsyntax-only use.c
}

test_the_runtime_headers_stand_alone_and_go_together_in_any_order() {
	needs c++ clang
	for order in cat 'sort -r' 'head -n 1' 'tail -n 1' 'grep _int' 'grep _many'; do
		printf '#include "%s"\n' "$ROOT"/src/runtime/*.h | $order >all.c
		echo 'int main(void) { return KB_ONCE; }' >>all.c
		for compiler in "$CC -std=c99" 'clang -std=c99' 'c++ -x c++ -std=c++11'; do
			# shellcheck disable=SC2086
			strict $compiler -O2 -c all.c
		done
	done
}

test_the_integer_runtime_has_no_float_and_no_64_bit_type() {
	echo '#include "keybake_int.h"' >a.c
	: >stdint.h
	: >stddef.h
	same "$($CC -E -I. -I"$ROOT/src/runtime" a.c | grep -v '^#' | grep -cE 'float|double|int64|long long')" 0
}

test_a_header_has_names_that_c_allows() {
	cp "$ROOT/fixtures/leaf.txt" index.txt
	keybake index.txt -o '2 Leaves.h'
	grep -q 'float motion_2_Leaves\[' '2 Leaves.h'
	fails 1 'MOVE_A_SIZE twice' keybake index.txt -n leaf --range a=0:1 --range a_size=1:2
}

test_an_array_past_avrs_object_limit_gets_a_note() {
	same "$(keybake "$ROOT/fixtures/leaf.txt" --progmem -r 1023.75 -o a.h 2>&1)" ''
	keybake "$ROOT/fixtures/leaf.txt" --progmem -r 1024 -o a.h 2>&1 | grep -q 'note: .*32 KiB'
}

test_a_local_variable_is_never_played_as_the_table() {
	keybake "$ROOT/fixtures/leaf.txt" --range a=:9 --range b=9: -o enemy.h
	for local in 'float *other' 'const float *enemy' 'float enemy[480]' 'const uint32_t *enemy_index'; do
		printf '#include "keybake.h"\n#include "enemy.h"\ndouble f(%s) { const kb_clip clip = ENEMY_CLIP; %s }\n' \
			"$local" 'return kb_duration(&clip, 0);' >a.c
		$CC -I"$ROOT/src/runtime" -c a.c 2>/dev/null && echo compiles || echo fails
	done >results
	same "$(xargs <results)" 'compiles fails fails fails'
}

test_a_rig_is_c_and_cpp_and_its_names_stay_text() {
	needs c++
	sed 's|"Arm"|"a\\"); */ ??/ \\\\ %s \\u00e9b"|' "$ROOT/fixtures/v2/source.json" >odd.json
	keybake odd.json --layers --events -o hero.h -o hero.c -o hero.svg 2>said
	printf '#include "hero.h"\n#include <stdio.h>\n%s\n' \
		'int main(void) { static const kb_rig rig = HERO_RIG; return puts(rig.layers[1].name) < 0; }' >use.c
	for compiler in "$CC -std=c99" 'c++ -x c++'; do
		# shellcheck disable=SC2086
		strict $compiler use.c hero.c -o use
		same "$(./use)" 'a"); */ ??/ \ %s éb'
	done
	fails 1 'not a rig' keybake odd.json --layers -f csv
	fails 2 'whole picture' keybake odd.json --layers --heading
}

test_json_names_an_image_as_its_file_is_called() {
	sed 's|arm.png|\\u2013\\u00a0\\uff21.png |' "$ROOT/fixtures/v2/source.json" >odd.json
	keybake odd.json --layers -f json | grep -q "$(printf '"art/\342\200\223\302\240\357\274\241.png "')"
}

test_a_layer_that_float_deltas_fade_out_is_exactly_invisible() {
	cat >fade.json <<-'EOF'
		{"fr": 30, "ip": 0, "op": 60, "layers": [{"ty": 1, "sw": 9, "sh": 9, "ks": {"o": {"k": [
		{"t": 0, "s": 0}, {"t": 4, "s": 97}, {"t": 11, "s": 0}, {"t": 17, "s": 0}, {"t": 20, "s": 71},
		{"t": 27, "s": 0}, {"t": 33, "s": 0}, {"t": 36, "s": 83}, {"t": 43, "s": 0}]}}}]}
	EOF
	keybake fade.json --layers -e delta -o fade.h
	cat >use.c <<-'EOF'
		#include "fade.h"
		int main(void)
		{
			static const kb_rig rig = FADE_RIG;
			kb_sprite at[FADE_LAYERS];
			int shown = 0;
			for (int frame = 0; frame < 60; frame++)
				shown += kb_sample_rig(&rig, 0, frame / 30.0, KB_ONCE, at) >= 0 && (at->opacity < 0 || at->opacity > 0);
			return shown != 10 + 9 + 9;
		}
	EOF
	# shellcheck disable=SC2086
	strict $CC -std=c99 use.c -o use -lm
	./use
}

