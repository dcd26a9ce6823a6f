# shellcheck shell=sh
# A build either gives the right numbers or fails with the remedy.

# compile FILE MAKE-ARGUMENT...: one file of src/base, as the Makefile compiles it.
compile() {
	object=$PWD/build/src/base/$1.o
	shift
	rm -f "$object"
	"$MAKE" -s -C "$ROOT" BUILD="$PWD/build" CC="$CC" "$@" "$object"
}

test_32_bit_x86_rounds_right_and_x87_is_refused() {
	needs i686-linux-gnu-gcc qemu-i386
	cat >round.c <<-'EOF'
		#include "base/arith.h"
		#include <stdio.h>
		int main(void)
		{
			volatile double a = 2.5, b = 1.3;
			printf("%g %g %g\n", a + 0x1p52 - 0x1p52, round(a), b + 0x1p52 - 0x1p52);
		}
	EOF
	fails 1 '-msse2 -mfpmath=sse' i686-linux-gnu-gcc -I"$ROOT/src" round.c -lm
	# shellcheck disable=SC2016 # for make to expand
	printf 'round:\n\t$(CC) $(TOOL_FLAGS) -static -o $(HERE)/round $(HERE)/round.c -lm\n' >round.mk
	"$MAKE" -s -C "$ROOT" -f Makefile -f "$PWD/round.mk" CC=i686-linux-gnu-gcc CFLAGS=-O2 HERE="$PWD" round
	same "$(qemu-i386 ./round)" '2 3 1'
}

test_fast_math_is_refused() {
	for flag in -Ofast -ffast-math -ffinite-math-only; do
		fails 2 'without -Ofast' compile number CFLAGS="$flag"
	done
}

test_cjson_must_be_1_7_14_or_later() {
	for version in 1.7.13 1.7.14 1.8.0; do
		mkdir "$version"
		echo '#include_next <cJSON.h>' >"$version/cJSON.h"
		field=0
		for part in MAJOR MINOR PATCH; do
			field=$((field + 1))
			echo "#undef CJSON_VERSION_$part"
			echo "#define CJSON_VERSION_$part $(echo "$version" | cut -d. -f"$field")"
		done >>"$version/cJSON.h"
	done
	fails 2 'cJSON 1.7.14 or later' compile json CPPFLAGS="-I$PWD/1.7.13"
	compile json CPPFLAGS="-I$PWD/1.7.14"
	compile json CPPFLAGS="-I$PWD/1.8.0"
}
