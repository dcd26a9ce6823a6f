# shellcheck shell=sh
# The headers of rigs.

test_a_runtime_that_is_too_old_says_so() {
	mkdir old
	sed 's/KB_RIG_V2/KB_RIG_GONE/' "$ROOT/src/runtime/keybake_rig.h" >old/keybake_rig.h
	sed 's/KB_CLIP_V2/KB_CLIP_GONE/' "$ROOT/src/runtime/keybake.h" >old/keybake.h
	keybake "$ROOT/fixtures/v3/source.json" --bones --range 6:9 -o bones.h
	keybake "$ROOT/fixtures/v3/source.json" --select Shoulder/Position -o jumps.h
	for table in bones jumps; do
		printf '#include "%s"\n' keybake.h $table.h >use.c
		fails 1 'runtime is too old' "$CC" -Iold -c use.c
		$CC -I"$ROOT/src/runtime" -c use.c
	done
	printf '#include "%s"\n' jumps.h keybake.h >use.c
	echo 'const kb_clip clip = JUMPS_CLIP;' >>use.c
	fails 1 'runtime is too old' "$CC" -Iold -c use.c
}

test_bones_are_strict_c_and_cpp() {
	needs c++ clang
	keybake "$ROOT/fixtures/v3/source.json" --bones -o hero.h -o hero.c
	cat >use.c <<-'EOF'
		#include "hero.h"
		int main(int argc, char **argv)
		{
			static const kb_rig rig = HERO_RIG;
			kb_bone a[HERO_LAYERS], b[HERO_LAYERS];
			kb_sprite at[HERO_LAYERS];
			kb_sample_bones(&rig, 0, 0, KB_LOOP, a);
			kb_sample_bones(&rig, 0, argc, KB_LOOP, b);
			kb_blend_bones(a, b, 0.25, HERO_LAYERS, a);
			kb_place_bones(&rig, a, NULL, at);
			return !argv || fabsf(at[HERO_LAYER_ARM].opacity - 0.2F) > 0.001F;
		}
	EOF
	for compiler in "$CC -std=c99" 'c++ -x c++ -std=c++11' 'clang -x c++ -Wdouble-promotion'; do
		$compiler -O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror \
			-I"$ROOT/src/runtime" use.c hero.c -o use -lm
		./use
	done
}

test_looks_cost_nothing_until_a_game_uses_them() {
	needs c++
	keybake "$ROOT/fixtures/v4/source.json" --bones -o hero.h -o hero.c
	keybake "$ROOT/fixtures/v4/source.json" --bones -o hero.h -o hero.c
	cat >use.c <<-'EOF'
		#include "hero.h"
		int main(int argc, char **argv)
		{
			static const kb_rig rig = HERO_RIG;
		#ifdef LOOKS
			static const kb_look looks[] = HERO_LOOKS;
			return !argv || looks[1].images[kb_image(&rig, &looks[1], 0, argc * 0.4, KB_LOOP)][8] != '1';
		#else
			return !argv || rig.count != argc + 1;
		#endif
		}
	EOF
	mkdir old
	cp "$ROOT"/src/runtime/*.h old
	sed 's/KB_LOOK_/KB_GONE_/g; s/kb_look/kb_gone/g' "$ROOT/src/runtime/keybake_rig.h" >old/keybake_rig.h
	for compiler in "$CC -std=c99" 'c++ -x c++ -std=c++11'; do
		$compiler -O2 -Wall -Wextra -Wpedantic -Werror -DLOOKS -I"$ROOT/src/runtime" use.c hero.c -o use -lm
		./use
		$compiler -O2 -Wall -Wextra -Wpedantic -Werror -Iold use.c hero.c -o use -lm
		./use
		[ "$(grep -c run_2.png use)" = 0 ]
	done
}

test_the_preview_plays_a_sequence() {
	mkdir art
	cp "$ROOT/fixtures/v4/source.json" .
	cp "$ROOT/fixtures/art/arm.png" art/run_0.png
	cp "$ROOT/fixtures/art/eye.png" art/run_1.png
	cp "$ROOT/fixtures/art/head.png" art/run_2.png
	keybake source.json --bones -o run.svg
	grep -q '#picture1"><animate.*keyTimes="0;0.375" values="visible;hidden"' run.svg
	grep -q '#picture2" visibility="hidden">.*"0;0.375;0.625" values="hidden;visible;hidden"' run.svg
	keybake source.json --bones --markers --events -o run.svg
	grep -q '#picture3" visibility="hidden">.*"0;0.4" values="hidden;visible"' run.svg
}

test_keep_takes_a_hidden_layer_or_a_matte_as_visible() {
	cat >in.json <<-'EOF'
		{"fr": 10, "ip": 0, "op": 4, "layers": [{"ty": 0, "nm": "Boxes", "refId": "c", "hd": true}],
		 "assets": [{"id": "c", "layers": [{"ty": 1, "nm": "Hit", "td": 1, "ip": 1, "op": 3}]}]}
	EOF
	keybake in.json --layers --keep Boxes --keep 'h*' -f json >out.json
	[ "$(grep -c '\[255' out.json)" = 2 ]
	fails 1 'in a hidden precomp' keybake in.json --layers --keep Hit
	fails 1 'names no layer' keybake in.json --layers --keep Hat
}

test_the_preview_shows_a_kept_solid_as_a_box_that_covers_nothing() {
	cat >in.json <<-EOF
		{"fr": 10, "ip": 0, "op": 4, "layers": [
		 {"ty": 1, "nm": "Hit", "hd": true, "op": 2, "sw": 9, "sh": 9, "sc": "#102030"},
		 {"ty": 1, "nm": "Body", "sw": 9, "sh": 9, "sc": "#405060"}]}
	EOF
	keybake in.json --layers --keep '*' -o out.svg
	grep -q '>Hit</text>' out.svg
	same "$(grep -Eo '#102030|#405060' out.svg)" '#405060'
}
