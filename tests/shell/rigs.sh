# shellcheck shell=sh
# Rigs, and the files around them.

# picture FILE TAG: the start of a PNG. A tag of four letters sets it apart in a preview.
picture() {
	mkdir -p "$(dirname "$1")"
	printf '\211PNG\r\n\032\n %s' "$2" >"$1"
}

# shown PATH: the tag of the picture that job/in.json shows for this stored path, if any.
shown() {
	mkdir -p job
	printf '{"fr": 9, "ip": 0, "op": 2, "assets": [{"id": "i", "w": 5, "h": 5, "p": "%s"}], %s}' "$1" \
		'"layers": [{"ty": 2, "refId": "i", "ks": {"r": {"k": [{"t": 0, "s": 0}, {"t": 2, "s": 9}]}}}]' >job/in.json
	keybake job/in.json --bones -f svg | sed -n 's/.*base64,iVBORw0KGgog\([^"]*\)".*/\1/p' | base64 -d
}

test_the_preview_looks_at_the_stored_place_and_then_by_name() {
	picture art/arm.png side
	picture job/b/near/arm.png near
	picture job/c/far/arm.png afar
	picture job/z/ARM.png high
	echo 'no picture' >job/arm.png
	same "$(shown ../art/arm.png)" side
	same "$(shown 'b\\near\\arm.png')" near
	same "$(shown 'C:\\Hero\\far\\arm.png')" afar
	same "$(shown /Users/artist/arm.png)" high
	same "$(cd job && keybake in.json --bones -f svg | grep -c '<image')" 1
}

test_the_preview_takes_in_nothing_else() {
	picture private/photo.png away
	picture job/.hidden/photo.png dots
	ln -s ../private job/link
	ln -s . job/loop
	mkfifo job/pipe.png
	same "$(shown "$PWD/private/photo.png")$(shown photo.png)$(shown pipe.png)$(shown loop)" ''
	picture job/photo.png here
	same "$(shown photo.png)" here
	same "$(cd job && keybake --bones -f svg <in.json | grep -c '<image')" 0
}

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
