# shellcheck shell=sh
# The integer runtime gives the host's values on simulated chips, and keeps to its size.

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
	same "$(wc -l <want)" 186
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

test_the_game_boy_compiles() {
	sdcc -msm83 -I"$ROOT/src/runtime" -I"$BUILD/tests/tables" -c "$ROOT/tests/chips/play.c"
	[ -s play.rel ]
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
	fits 'kb_sample_ms, deltas' 1024 1024
	fits 'kb_sample_ms, absolute' 1024 1024 -DCLIP=LEAF_SMALL_CLIP
	# On AVR the curve decoder does not fit in 1 KiB; this keeps it from growing.
	fits 'kb_sample_ms, curve' 1216 1024 -DCLIP=LEAF_CURVE_CLIP
}
