# shellcheck shell=sh
# The command cases. Each folder of tests/cases has `flags`, as a shell would split them, its inputs
# (in*), and what is expected: `stdout`, `stderr` and `status`, each empty or 0 if it is not there.

# compare FOLDER STATUS: holds the files got.out and got.err to the case.
compare() {
	for pair in stdout:got.out stderr:got.err; do
		want=$1/${pair%:*}
		[ -f "$want" ] || want=/dev/null
		diff -u "$want" "${pair#*:}" || fail "${1##*/}: ${pair%:*} differs"
	done
	same "${1##*/}: exit $2" "${1##*/}: exit $(cat "$1/status" 2>/dev/null || echo 0)"
}

run_cases_on_files() {
	for folder in "$ROOT"/tests/cases/*; do
		status=0
		(cd "$folder" && eval "keybake $(cat flags) in*") >got.out 2>got.err || status=$?
		compare "$folder" "$status"
	done
}

run_cases_through_a_pipe() {
	for folder in "$ROOT"/tests/cases/*; do
		set -- "$folder"/in*
		[ $# = 1 ] || continue
		status=0
		# shellcheck disable=SC2002 # a pipe, unlike a redirection, cannot be measured or rewound
		cat "$1" | eval "keybake $(cat "$folder/flags")" >piped.out 2>piped.err || status=$?
		sed "s/<stdin>/${1##*/}/; s/standard input/${1##*/}/" piped.out >got.out
		sed "s/<stdin>/${1##*/}/; s/^motion:/in:/" piped.err >got.err
		compare "$folder" "$status"
	done
}

test_every_case_from_its_files() {
	run_cases_on_files
}

test_every_case_through_a_pipe() {
	run_cases_through_a_pipe
}
