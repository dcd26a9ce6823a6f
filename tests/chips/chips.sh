# shellcheck shell=sh
# The integer runtime gives the host's values on simulated chips, and keeps to its size and speed.

avr() {
	avr-gcc -mmcu=atmega328p -Os -Wall -Wextra -Werror -I"$ROOT/src/runtime" -I"$BUILD/tests/tables" "$@"
}

cortex_m0() {
	arm-none-eabi-gcc -mcpu=cortex-m0 -Os -ffreestanding -nostdlib -Wall -Wextra -Wpedantic -Wconversion -Werror \
		-I"$ROOT/src/runtime" -I"$BUILD/tests/tables" "$@" -lgcc
}

# Holds the lines of values in the file `said` to the host's.
agrees_with_the_host() {
	$CC -std=c89 -I"$ROOT/src/runtime" -I"$BUILD/tests/tables" "$ROOT/tests/chips/play.c" -o host
	./host >want
	same "$(wc -l <want)" 214
	grep -ao '=[0-9a-f]\{17\}' said | diff want -
}

test_atmega328p_under_simavr_from_flash() {
	avr "$ROOT/tests/chips/play.c" -o play.elf
	timeout 100 simavr -m atmega328p -f 16000000 play.elf >said 2>&1
	agrees_with_the_host
}

test_cortex_m0_under_qemu() {
	cortex_m0 "$ROOT/tests/chips/play.c" -Wl,--section-start=.vectors=0,-Ttext=0x100,-e,main -o play.elf
	timeout 100 qemu-system-arm -M microbit -nographic -semihosting -kernel play.elf >said 2>&1
	agrees_with_the_host
}

test_6502_under_sim65() {
	cp "$ROOT"/tests/chips/play.c "$ROOT"/tests/chips/board.h .
	cl65 -t sim6502 -O -I"$ROOT/src/runtime" -I"$BUILD/tests/tables" play.c -o play
	timeout 100 sim65 play >said
	agrees_with_the_host
}

# game_boy SOURCE FLAG...: builds and runs it. board.h has the address.
game_boy() {
	sdcc -msm83 -I. -I"$ROOT/src/runtime" -I"$BUILD/tests/tables" "$@" -o game.ihx >&2
	printf 'run\nquit\n' | timeout 100 sz80 -tLR35902 -I 'if=xram[0xd000]' game.ihx
}

test_the_game_boy_under_sz80() {
	game_boy "$ROOT/tests/chips/play.c" >said
	agrees_with_the_host
}

test_kb_sample_compiles_for_avr_flash() {
	printf '#include "keybake.h"\n#include "leaf_int8.h"\nstatic const kb_clip clip = LEAF_INT8_CLIP;\n%s\n' \
		'int play(double t, float *at) { return kb_sample(&clip, 0, t, KB_LOOP, at); }' >a.c
	avr -S a.c
	grep -q lpm a.s
}

# code_bytes COMPILER FLAG...: one call, linked with all the helpers that it needs, less the tables.
code_bytes() {
	compiler=$1
	shift
	$compiler "$ROOT/tests/chips/size.c" "$@" -nostartfiles -ffunction-sections -Wl,--gc-sections,-e,play -o size.elf
	tables=$(nm -S -t d size.elf | awk '$3 ~ /[tT]/ && $4 ~ /^leaf/ { sum += $2 } END { print sum + 0 }')
	echo $(($(size -A size.elf | awk '$1 == ".text" { print $2 }') - tables))
}

# fits TITLE AVR-LIMIT CORTEX-M0-LIMIT FLAG...: the largest of the five modes, each as a constant.
fits() {
	title=$1 limits="avr:$2 cortex_m0:$3"
	shift 3
	for pair in $limits; do
		sizes=$(for mode in ONCE LOOP TRAVEL PINGPONG CYCLE; do code_bytes "${pair%:*}" -DMODE=KB_$mode "$@"; done | sort -n)
		largest=$(echo "$sizes" | tail -n 1)
		echo "note: $title on ${pair%:*}: $(echo "$sizes" | head -n 1) to $largest bytes; $(code_bytes "${pair%:*}" "$@") with every mode"
		[ "$largest" -le "${pair#*:}" ] || fail "that is over ${pair#*:}"
	done
}

test_the_stepper_and_the_sampler_keep_to_their_sizes() {
	fits 'kb_step' 256 256 -DSTEPPER
	fits 'kb_sample_ms, deltas' 1536 1024
	fits 'kb_sample_ms, absolute' 1536 1024 -DCLIP=LEAF_SMALL_CLIP
	fits 'kb_sample_ms, curve' 1536 1024 -DCLIP=LEAF_CURVE_CLIP
}

test_kb_sample_keeps_to_its_size() {
	fits 'kb_sample, deltas' 6144 10240 -DFLOATS
	fits 'kb_sample, absolute' 6144 10240 -DFLOATS -DCLIP=LEAF_SMALL_CLIP
	fits 'kb_sample, curve' 6144 10240 -DFLOATS -DCLIP=LEAF_CURVE_CLIP
}

# on_avr CHIP SOURCE FLAG...: the numbers that the program prints, in decimal.
on_avr() {
	chip=$1
	shift
	avr-gcc -mmcu="$chip" -Os -Wall -Werror -I. -I"$ROOT/src/runtime" -I"$ROOT/tests/chips" "$@" -o avr.elf
	timeout 100 simavr -m "$chip" -f 16000000 avr.elf 2>&1 | grep -ao '=[0-9a-f]\{8\}' |
		while read -r word; do printf '%d ' "0x${word#=}"; done
}

# servos_take FLOOR AIM OPTION...
servos_take() {
	floor=$1 aim=$2
	shift 2
	keybake servos.csv --source-fps 50 --progmem -o servos.h "$@"
	for call in 'kb_sample_ms(&clip, move, ms, KB_LOOP, at)' 'kb_sample_frame(&clip, move, ms >> 4, KB_LOOP, at)' \
		'kb_sample(&clip, move, ms * 0.001, KB_LOOP, real)'; do
		on_avr atmega328p "$ROOT/tests/chips/cycles.c" -include servos.h -DCLIP=SERVOS_CLIP -DCALL="$call"
	done >cycles
	read -r by_ms by_frame in_floats <cycles || true
	echo "note: 6 channels on avr, $2: kb_sample_ms $by_ms cycles (floor $floor, aim $aim); kb_sample_frame $by_frame; kb_sample $in_floats"
	[ "$by_ms" -le "$floor" ] || fail "$by_ms cycles is over $floor"
}

test_six_servos_keep_to_their_cycles() {
	awk 'BEGIN {
		print "move,frame,a,b,c,d,e,f"
		for (m = 0; m < 5; m++) for (n = 0; n < 150; n++) {
			printf "m%d,%d", m, n
			for (c = 0; c < 6; c++) printf ",%.1f", 1400 + 600 * sin(n / (14 + 3 * c) + m + c)
			print ""
		}
	}' >servos.csv
	servos_take 5000 2500 -e absolute -t auto
	servos_take 7500 4000 -e delta -t auto
	servos_take 30000 12000 -e curve --tolerance 2
}

# console CHIP WAY: prints where 50 steps and 1000 steps led, and the cycles of the 1000. $cursor is
# the cursor's type.
console() {
	for steps in 50 1000; do
		if [ "$1" = 6502 ]; then
			cp "$ROOT"/tests/chips/console.c "$ROOT"/tests/chips/board.h .
			cl65 -t sim6502 -O -I"$ROOT/src/runtime" -DWAY="$2" -DCURSOR="$cursor" -DSTEPS=$steps console.c -o console
			timeout 100 sim65 -c console >said
		else
			game_boy "$ROOT/tests/chips/console.c" -DWAY="$2" -DCURSOR="$cursor" -DSTEPS=$steps >said
		fi
		printf '%s ' "$(grep -ao '=[0-9a-f]\{16\}' said)"
	done
	sed -n 's/^\([0-9]*\) cycles$/\1/p; s/^Simulated \([0-9]*\) ticks.*/\1/p' said
}

# where WAY: the same two places, from the host, which tests/runtime/step.c checks.
where() {
	for steps in 50 1000; do
		$CC -I. -I"$ROOT/src/runtime" -DWAY="$1" -DCURSOR="$cursor" -DSTEPS=$steps "$ROOT/tests/chips/console.c" -o host
		printf '%s ' "$(./host)"
	done
}

test_a_console_steps_within_a_fifth_of_a_hand_written_loop() {
	for table in uint8_t:15 uint16_t:60; do
		cursor=${table%:*}
		keybake "$ROOT/fixtures/leaf.txt" --fps "${table#*:}" -t int8 -o leaf_int8.h
		for chip in 6502 game_boy; do
			line=
			for way in IDLE BY_HAND TRAVEL LOOP PINGPONG ONCE FUNCTION; do
				result=$(console $chip $way)
				same "${result% *} " "$(where $way)"
				cycles=$(((${result##* } - ${idle:=${result##* }} + 500) / 1000))
				case $way in
				BY_HAND) by_hand=$cycles line="by hand $cycles" ;;
				TRAVEL | LOOP) line="$line; KB_STEP_$way $cycles" && [ $((5 * cycles)) -le $((6 * by_hand)) ] ;;
				PINGPONG) line="$line; KB_STEP_$way $cycles" && [ "$cycles" -le $((2 * by_hand)) ] ;;
				FUNCTION) line="$line; kb_step $cycles" ;;
				esac || fail "too slow on $chip: $line"
			done
			unset idle
			echo "note: cycles for a step of 2 channels on $chip, $cursor cursor: $line"
		done
	done
}

test_including_the_console_stepper_costs_no_code() {
	for header in keybake_int.h keybake_step.h; do
		printf '#include "%s"\nint nothing;\n' $header >a.c
		cl65 -t sim6502 -O -I"$ROOT/src/runtime" -c a.c 2>/dev/null
		on_6502=$(od65 -S a.o | awk '$1 == "CODE:" { print $2 }')
		sdcc -msm83 -I"$ROOT/src/runtime" -c a.c
		on_game_boy=$(printf %d "0x$(awk '$2 == "_CODE" { print $4 }' a.rel)")
		echo "note: including $header: $on_6502 bytes on 6502, $on_game_boy on game_boy"
	done
	same "$on_6502 $on_game_boy" '0 0'
}

test_the_console_stepper_refuses_a_narrow_cursor_and_avr() {
	set -- -I"$ROOT/src/runtime" -I"$BUILD/tests/tables" -DWAY=TRAVEL -DSTEPS=1 -c
	cp "$ROOT"/tests/chips/console.c "$ROOT"/tests/chips/board.h .
	fails 1 the_cursor_needs_a_wider_type gcc "$@" -DCURSOR=uint8_t console.c
	fails 1 on_avr_use_kb_step avr-gcc -mmcu=atmega328p "$@" -DCURSOR=uint16_t console.c
	if cl65 -t sim6502 "$@" -DCURSOR=uint8_t console.c || sdcc -msm83 "$@" -DCURSOR=uint8_t console.c; then
		fail 'a console compiler took the narrow cursor'
	fi
}

test_the_console_stepper_refuses_floats_and_a_table_past_a_16_bit_cursor() {
	cat >step.c <<-'EOF'
		#include "keybake_step.h"
		extern const TYPE table[];
		unsigned short cursor;
		int at[2];
		void step(void) { KB_STEP_PINGPONG(table, ROWS, 2, cursor, at); }
	EOF
	set -- -I"$ROOT/src/runtime" -c step.c
	gcc -DTYPE=short -DROWS=16383 "$@"
	fails 1 the_cursor_needs_a_wider_type gcc -DTYPE=short -DROWS=16384 "$@"
	fails 1 the_table_must_hold_integers gcc -DTYPE=float -DROWS=4 "$@"
}

test_the_console_stepper_takes_rows_that_vary() {
	cat >step.c <<-'EOF'
		#include "keybake_step.h"
		extern const signed char *table;
		unsigned short rows, cursor;
		int at[2];
		void step(void) { KB_STEP_PINGPONG(table, rows, 2, cursor, at); }
	EOF
	set -- -I"$ROOT/src/runtime" -c step.c
	for compiler in 'gcc -std=c89 -O2 -pedantic -Werror' 'g++ -O2 -pedantic -Werror' \
		'cl65 -t sim6502' 'sdcc -msm83'; do
		$compiler "$@"
	done
}

# Two arrays of 32,000 bytes fit in 64 KiB beside the table, and three do not.
test_a_mega_refuses_progmem_that_a_pointer_cannot_reach() {
	cat >mega.c <<-'EOF'
		#include "keybake.h"
		#include "keybake_int.h"
		#include "leaf_int8.h"
		#include "board.h"
		const char one[32000] PROGMEM = {1}, two[32000] PROGMEM = {2}, three[32000] THIRD = {3};
		static void put(int32_t value) { board_put('='); board_put_hex(value); board_put('\n'); }
		int main(void)
		{
			static const kb_clip clip = LEAF_INT8_CLIP;
			kb_stepper stepper = {0, 0};
			int32_t at[2] = {0, 0};
			float real[2];
			board_start();
			put(1 + kb_sample(&clip, 0, 1, KB_LOOP, real));
			put(1 + kb_step(&clip, &stepper, KB_LOOP, at));
			put(1 + kb_sample_ms(&clip, 0, 1, KB_LOOP, at));
			put(1 + kb_sample_frame(&clip, 0, 240, KB_ONCE, at));
			put(kb_whole(&clip, at[1]));
			board_stop();
		}
	EOF
	same "$(on_avr atmega2560 mega.c -I"$BUILD/tests/tables" -DTHIRD=PROGMEM)" '0 0 0 0 0 '
	same "$(on_avr atmega2560 mega.c -I"$BUILD/tests/tables" -DTHIRD='__attribute__((section(".fini7")))')" '2 2 2 1 500 '
}

test_a_few_samples_take_little_stack_on_avr() {
	cat >few.c <<-'EOF'
		#include "keybake_many.h"
		#include "leaf_int8.h"
		#include "board.h"
		int main(void)
		{
			static const kb_clip clip = LEAF_INT8_CLIP;
			static double seconds[64] = {0, 1, 2, 99};
			static float at[2 * 64];
			static volatile size_t count = 64;
			board_start();
			kb_sample_many(&clip, 0, seconds, count, KB_ONCE, at);
			board_put('='), board_put_hex(at[7]), board_put('\n');
			board_stop();
		}
	EOF
	same "$(on_avr atmega328p few.c -I"$BUILD/tests/tables" -Wextra)" '500 '
}

# 32,768 samples of 2 channels wrap a 16-bit count round to 0.
test_kb_unpack_does_not_overflow_on_avr() {
	printf 'frame,x,y\n0,0,0\n32767,100,50\n' >long.csv
	keybake long.csv --source-fps 60 --ease linear -e curve -o far.h
	cat >far.c <<-'EOF'
		#include "keybake_many.h"
		#include "far.h"
		#include "board.h"
		int main(void)
		{
			static const kb_clip clip = FAR_CLIP;
			board_start();
			board_put('='), board_put_hex(kb_unpack(&clip, 0, NULL, 0, NULL)), board_put('\n');
			board_stop();
		}
	EOF
	same "$(on_avr atmega328p far.c -Wextra)" '65535 '
}

test_kb_sample_many_keeps_its_large_buffer_out_of_its_callers() {
	printf '#include "keybake_many.h"\n%s\n' \
		'int few(const kb_clip *c, double *t, size_t n, float *at) { return kb_sample_many(c, 0, t, n, KB_LOOP, at); }' >few.c
	for level in -O0 -Os -O2; do
		gcc $level -I"$ROOT/src/runtime" -fstack-usage -c few.c
		same "$(awk '$1 ~ /:(few|kb_sample_many)/ && $2 > 512' few.su)" ''
	done
}

test_the_servo_sketch_plays_a_curve_in_microseconds() {
	keybake "$ROOT/fixtures/puppet.aep" --comp Idle --comp Greet --events -s '*/Rotation' \
		--map '*=0:180:500:2300' -e curve --tolerance 1 -o puppet.h
	c++ -DTOLERANCE_US=1 -I. -I"$ROOT/src/runtime" -I"$ROOT/tests/arduino" -I"$ROOT/src/examples/servo" \
		"$ROOT/tests/arduino/board.cpp" -o board
	./board
}

test_cmake_links_libm_on_bare_metal() {
	"$MAKE" -s -C "$ROOT" -o "$KEYBAKE" KEYBAKE="$KEYBAKE" PREFIX="$PWD/prefix" install
	cp "$ROOT/fixtures/hero.aep" .
	cat >CMakeLists.txt <<-'EOF'
		cmake_minimum_required(VERSION 3.10)
		project(game C)
		find_package(keybake REQUIRED)
		add_executable(game main.c)
		keybake_header(game hero.h INPUTS hero.aep OPTIONS --bones --comp Walk)
	EOF
	cat >main.c <<-'EOF'
		#include "hero.h"
		volatile double now;
		kb_sprite at[HERO_LAYERS];
		int main(void) { static const kb_rig rig = HERO_RIG; return kb_sample_rig(&rig, 0, now, KB_LOOP, at); }
	EOF
	cmake -S . -B build -DCMAKE_PREFIX_PATH="$PWD/prefix" -DCMAKE_SYSTEM_NAME=Generic \
		-DCMAKE_C_COMPILER=arm-none-eabi-gcc -DCMAKE_C_FLAGS=--specs=nosys.specs
	cmake --build build
}
