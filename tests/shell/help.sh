# shellcheck shell=sh
# --help and --version.

# The long options that standard input describes, one a line.
described() {
	sed -n 's/^  \(-., \)\{0,1\} *--\([a-z][a-z0-9-]*\).*/\2/p'
}

test_help_and_version_print_and_do_nothing_else() {
	for option in --help -h --version -V; do
		keybake "$option" >alone 2>said
		keybake missing.csv missing.h -o a.h "$option" >among 2>>said
		[ -s alone ]
		cmp alone among
		same "$(files_here)$(cat said)" './alone ./among ./said '
	done
}

test_h_fits_one_screen_and_points_to_help() {
	keybake -h >brief
	[ "$(wc -l <brief)" -le 24 ]
	same "$(awk 'length > 80' brief)" ''
	described <brief | grep -qx select
	tail -n 1 brief | grep -q -e --help
}

test_help_describes_each_option_of_the_man_page_once() {
	grep -o 'Fl -[a-z][a-z0-9-]*' "$ROOT/man/keybake.1" | cut -c 5- | sort -u | grep . >want
	keybake --help | described | sort | diff want -
}

test_help_gives_the_usage_and_then_the_common_options() {
	keybake --help >help
	head -n 1 help | grep -q '^Usage: keybake '
	awk '/^  -/ { begun = 1 } begun && !NF { exit } { print }' help | described >first
	for option in list select output; do
		grep -qx "$option" first || fail "--$option is not in the first group"
	done
	[ "$(wc -l <first)" -le 10 ] || fail 'the first group is too long to take in at a glance'
}

test_the_version_is_the_name_and_three_numbers() {
	same "$(keybake --version | sed 's/[0-9][0-9]*/N/g')" 'keybake N.N.N'
}
