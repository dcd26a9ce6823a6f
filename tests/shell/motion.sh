# shellcheck shell=sh
# The motion, tween and pose headers work in C++, after Qt and on AVR, and their examples compile.

STRICT="-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -I$ROOT/src/runtime"

# Compiles the statements on standard input as C99 and as C++, among the names that examples use.
# For C++, `= {0}` becomes `= {}`, as the manual says.
compile_example() {
	{
		cat <<-'EOF'
			#include "keybake_motion.h"
			#include "keybake_pose.h"
			#include "keybake_tween.h"
			enum { HIPS, CHEST, HEAD, LEFT_HIP, LEFT_FOOT, JOINTS };
			enum { LEAF_CHANNELS = 2, WALK_CHANNELS = 2 * JOINTS };
			extern const kb_clip clip;
			extern double now, elapsed, floor_y, fade;
			extern float lid;
			extern uint32_t seed;
			void draw(int x, int y);
			void example(void)
			{
		EOF
		grep . || fail 'there is no example'
		echo '}'
	} >example.c
	sed 's/= {0}/= {}/' example.c >example.cpp
	for compiler in "$CC -std=c99 example.c" 'clang example.c' 'c++ -std=c++11 example.cpp' \
		'clang -std=c++17 example.cpp'; do
		# shellcheck disable=SC2086 # lists of flags
		$compiler $STRICT -fsyntax-only
	done
}

test_the_examples_in_the_headers_are_c99_and_cpp() {
	needs c++ clang
	for name in motion tween pose; do
		# An example is the indented text that follows an empty line of the opening comment.
		awk '/^ \*\// { exit } /^ \*$/ { on = 1; next } !/^ \*     / { on = 0 }
			on && !prose { print substr($0, 8) } !on { prose = /^ \*     / }' \
			"$ROOT/src/runtime/keybake_$name.h" | compile_example
	done
}

test_the_tween_header_follows_qts_and_leaves_its_macro_defined() {
	needs c++
	cat >qt.cpp <<-'EOF'
		#define slots
		#define signals public
		#define emit
		#include "keybake_tween.h"
		class Face {
		public slots:
			int blink()
			{
				static float lid;
				static kb_tween shut;
				kb_slot room[1];
				kb_timeline face = {room, 1};
				kb_group group = {&shut, 1};
				shut.animator.at = &lid;
				return kb_timeline_add(&face, &group) + kb_timeline_advance(&face, 1);
			}
		};
		int main() { return Face().blink() != 2; }
	EOF
	# shellcheck disable=SC2086
	c++ $STRICT -Wno-missing-field-initializers qt.cpp -o qt
	./qt
}

test_on_avr_the_headers_compile_and_allow_for_a_short_double() {
	needs avr-gcc avr-g++ simavr timeout
	cat >avr.c <<-'EOF'
		#include "board.h"
		#include "keybake_motion.h"
		#include "keybake_pose.h"
		#include "keybake_tween.h"

		static void say(int ok) { board_put(ok ? 'y' : 'n'); }

		int main(void)
		{
			static const int root[] = {-1};
			static kb_slot room[1];
			static kb_timeline timeline;
			static kb_tween tween;
			static kb_group group;
			static kb_skeleton point;
			static kb_clip clip;
			static kb_path path;
			kb_body body = {0, 0, 3, 0};
			float at[2] = {0, 5};
			board_start();
			(void)board_put_hex;
			board_put('=');

			kb_body_advance(&body, NULL, 2);
			say(body.x == 6);

			point.parents = root;
			point.joints = 1;
			kb_pose_stand(&point, 9, at);
			say(at[1] == 9);

			/* Fifty floats of 0.02 add up to less than 1. */
			timeline.slots = room;
			timeline.capacity = group.count = 1;
			tween.driver.duration = 1;
			tween.animator.at = at;
			group.tweens = &tween;
			kb_timeline_add(&timeline, &group);
			for (int frame = 0; frame < 50; frame++)
				kb_timeline_advance(&timeline, 0.02);
			say(!kb_timeline_busy(&timeline));

			/* This seed's next number is the largest, which a float rounds up to 1. */
			uint32_t seed = 0x331DA083U - KBI_SEED_STRIDE;
			clip.moves = 3;
			path.clip = &clip;
			kb_path_shuffle(&path, &seed);
			say(path.move == 2);

			board_put('\n');
			board_stop();
			return 0;
		}
	EOF
	for compiler in 'avr-gcc -std=gnu99' 'avr-g++ -x c++ -std=gnu++11'; do
		$compiler -mmcu=atmega328p -Os -Wall -Wextra -Werror -I"$ROOT/src/runtime" -I"$ROOT/tests/chips" avr.c -o avr.elf
		same "$(timeout 100 simavr -m atmega328p -f 16000000 avr.elf 2>&1 | grep -ao '=[yn]\{4\}')" =yyyy
	done
}

test_the_fallen_figure_in_the_crowd_is_much_shorter_than_it_stood() {
	keybake --select '*:xyz' --source-fps 10 --loop wrap --encode absolute -o figure.h \
		"$ROOT/fixtures/walk.csv" "$ROOT/fixtures/cheer.csv"
	# A window that measures the figure drawn last. Each figure begins with one ellipse.
	cat >ruler.c <<-'EOF'
		#include "window.h"
		#include <math.h>
		enum { UPRIGHT_FRAME = 200, FALLEN_FRAME = 330 };
		static double left, right, top, bottom, height;
		void window_open(struct window *w, const char *title, int argc, char **argv) { w->frame = 0; }
		bool window_next_frame(struct window *w)
		{
			height = w->frame == UPRIGHT_FRAME ? bottom - top : height;
			w->elapsed = 1.0 / 60;
			w->seconds = ++w->frame / 60.0;
			return w->frame <= FALLEN_FRAME;
		}
		int window_close(struct window *w) { return !(right - left < 0.75 * height && bottom - top < height / 2); }
		void draw_box(struct window *w, int x0, int y0, int x1, int y1, uint32_t colour) {}
		void draw_ellipse(struct window *w, double x, double y, double rx, double ry, uint32_t colour)
		{
			left = right = x;
			top = bottom = y;
		}
		void draw_stroke(struct window *w, double x0, double y0, double x, double y, double r0, double r1, uint32_t colour)
		{
			left = fmin(left, x), right = fmax(right, x), top = fmin(top, y), bottom = fmax(bottom, y);
		}
	EOF
	$CC -I. -I"$ROOT/src/runtime" -I"$ROOT/src/examples" "$ROOT/src/examples/crowd.c" ruler.c -lm -o crowd
	./crowd
}

test_the_manuals_motion_example_is_c99_and_cpp() {
	needs c++ clang
	sed -n '/^\.\\" example: player$/,/^\.Ed/p' "$ROOT/man/keybake.3" | sed '/^\./d' | compile_example
}

test_a_blink_between_two_frames_of_the_table_is_named() {
	blink='"o":{"k":[{"t":0,"s":[100],"h":1},{"t":4,"s":[0],"h":1},{"t":6,"s":[100],"h":1}]}'
	slide='"p":{"k":[{"t":0,"s":[0,7]},{"t":20,"s":[40,7]}]}'
	echo '{"fr":30,"ip":0,"op":20,"layers":[{"nm":"Eye","ty":3,"ks":{'"$blink,$slide"'}}]}' >a.json
	cause="Eye/Opacity changes only between the table's frames; a higher --fps would keep that"
	same "$(keybake a.json -s Position -s Opacity --fps 3 -o a.h 2>&1)" "a.json: note: $cause"
	same "$(keybake a.json -s Opacity --fps 3 -o a.h 2>&1)" "a.json: warning: nothing changes in this move; $cause"
	same "$(keybake a.json -s Position -s Opacity --fps 6 -o a.h 2>&1)" ''
	same "$(keybake a.json -s Position -s Opacity --fps 3 --range 10:20 -o a.h 2>&1)" ''
	same "$(keybake a.json -s Position -s Opacity --fps 3 --range 0:3 -o a.h 2>&1)" ''
	same "$(keybake a.json -s Position -s Opacity --fps 6 --scale 0/1,1 -o a.h 2>&1)" ''
}

test_an_angle_in_radians_keeps_its_spin_though_the_last_move_lacks_it() {
	printf 'frame,yaw,gain\n0,0,0\n1,1.5,0\n2,3,0\n3,-1.8,0\n4,-0.3,0\n' >spin.csv
	printf 'frame,gain\n0,0\n1,1\n' >rest.csv
	keybake spin.csv rest.csv -r 10 -s yaw -s gain --unwrap yaw --loop close -o out.csv
	grep -q '^spin,4,0.400000,6.28319,' out.csv
}

test_a_list_with_a_spec_shows_that_track_layer_or_path() {
	cat >in.json <<-'EOF'
		{"fr": 10, "ip": 0, "op": 4, "layers": [{"ty": 3, "nm": "Peg"}, {"ty": 4, "nm": "Bird",
		 "shapes": [{"ty": "sh", "nm": "Line", "ks": {"k": {"v": [[1, 2]], "i": [[0, 0]], "o": [[0, 0]]}}}]}]}
	EOF
	listed() {
		keybake in.json --list -s "$1" | awk '$1 ~ /^[0-9]+$/ { print $2 }' | uniq | tr '\n' ' '
	}
	same "$(listed Rotation)" 'Peg/Rotation Bird/Rotation '
	same "$(listed Peg)" 'Peg/Position Peg/Anchor Peg/Scale Peg/Rotation Peg/Opacity Peg/World '
	same "$(listed 'Point 1')" 'Bird/Contents/Line '
	fails 1 "matches 'Hat'" keybake in.json --list -s Hat
}
