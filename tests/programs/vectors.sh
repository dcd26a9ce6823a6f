# shellcheck shell=sh
# The paths of keybake_many.h that `make test` does not reach on an x86-64 machine, under qemu-user.

compile_many() {
	"$@" -O2 -static -Wall -Wextra -Wpedantic -Wconversion -Werror -I"$ROOT/src/runtime" \
		-I"$BUILD/tests/tables" "$ROOT/tests/programs/many.c" -o many -lm
}

test_avx2_agrees_with_kb_sample() {
	compile_many gcc -mavx2 -mfma
	same "$(qemu-x86_64 -cpu max ./many)" 'AVX2 agrees with kb_sample'
}

test_neon_agrees_with_kb_sample() {
	compile_many aarch64-linux-gnu-gcc
	same "$(qemu-aarch64 ./many)" 'NEON agrees with kb_sample'
}
