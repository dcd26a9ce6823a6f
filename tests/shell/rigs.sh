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
