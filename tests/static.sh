# shellcheck shell=sh
# The static Linux release, which is built on musl.

# shellcheck source=tests/shell/cases.sh
. "$ROOT/tests/shell/cases.sh"

keybake() {
	"$BUILD/release/linux-$(uname -m)/keybake" "$@"
}

test_the_cases_on_musl() {
	run_cases_on_files
}

test_utf16_needs_no_library_of_the_system() {
	keybake - <"$ROOT/fixtures/leaf.txt" >want
	for order in LE BE; do
		iconv -t "UTF-16$order" "$ROOT/fixtures/leaf.txt" | keybake - | cmp - want
	done
}
