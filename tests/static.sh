# shellcheck shell=sh
# The static Linux release, which is built on musl.

# shellcheck source=tests/shell/cases.sh
. "$ROOT/tests/shell/cases.sh"
# shellcheck source=tests/shell/expressions.sh
. "$ROOT/tests/shell/expressions.sh"

keybake() {
	"$BUILD/release/linux-$(uname -m)/keybake" "$@"
}

test_the_cases_on_musl() {
	run_cases_on_files
}

test_expressions_give_the_same_bytes_and_fit_a_stack_of_one_megabyte() {
	bake_scenes "$KEYBAKE" >want
	bake_scenes keybake | cmp - want
	# shellcheck disable=SC3045 # every shell on Linux has it
	ulimit -s 1024
	survive_deep_scripts
}

test_options_may_follow_standard_input() {
	"$KEYBAKE" --flip-y - <"$ROOT/fixtures/leaf.txt" >want
	keybake - --flip-y <"$ROOT/fixtures/leaf.txt" | cmp - want
}

test_utf16_needs_no_library_of_the_system() {
	keybake - <"$ROOT/fixtures/leaf.txt" >want
	for order in LE BE; do
		printf '\357\273\277' | cat - "$ROOT/fixtures/leaf.txt" | iconv -f UTF-8 -t "UTF-16$order" |
			keybake - | cmp - want
	done
}
