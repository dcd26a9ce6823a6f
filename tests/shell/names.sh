# shellcheck shell=sh
# What a header is called and says of itself, and files that are joined at different rates.

write_log() {
	printf 'time,a\n0,1\n0.1,2\n' >"$1"
}

array_of() {
	sed -n 's/^static const float \([A-Za-z_0-9]*\)\[[A-Z].*/\1/p' "$@"
}

test_the_array_is_named_after_the_output_or_else_the_input() {
	write_log jaw.csv
	write_log '!.csv'
	keybake jaw.csv -o - -o lip.h >shown.h
	same "$(array_of shown.h) $(array_of lip.h)" 'lip lip'
	same "$(keybake jaw.csv | array_of)" jaw
	same "$(keybake - <jaw.csv | array_of)" motion
	same "$(keybake '!.csv' | array_of)" motion
}

test_a_files_name_that_c_has_taken_is_made_free() {
	write_log main.csv
	keybake main.csv -o float.h
	keybake main.csv -o kb_arm.h
	same "$(keybake main.csv | array_of) $(array_of float.h) $(array_of kb_arm.h)" 'main_motion float_motion motion_kb_arm'
	keybake main.csv -f json | grep -q '"name":.*"main"'
	fails 2 'already taken' keybake main.csv --name main
}

test_the_first_comment_is_filled_to_100_columns_with_plain_text() {
	long=$(printf '%069d' 0 | tr 0 a)
	write_log "$long.csv"
	write_log "${long}b.csv"
	write_log 'a?\b.csv'
	same "$(keybake "$long.csv" -n t | head -n 1)" "/* Made by keybake from $long.csv"
	same "$(keybake "${long}b.csv" -n t | head -n 1)" '/* Made by keybake from'
	keybake 'a?\b.csv' -n t | grep -q '^/\* Made by keybake from a__b.csv'
}

test_a_source_file_alone_has_the_defines_and_no_guard() {
	write_log jaw.csv
	keybake jaw.csv -o jaw.c
	same "$(grep -c -e 'define JAW_SIZE' -e 'define JAW_CLIP' jaw.c) $(grep -c KEYBAKE_DATA jaw.c)" '2 0'
	keybake jaw.csv -o jaw.c -o jaw.h
	same "$(grep -c -e 'define JAW_SIZE' -e 'define JAW_CLIP' jaw.c) $(grep -c KEYBAKE_DATA jaw.h)" '0 2'
}

# The anchors of int8 deltas take four bytes for every 16 rows, so the rows are the largest array.
test_only_one_array_at_a_time_counts_toward_avrs_limit() {
	printf 'frame,a\n0,0\n32000,32000\n' >line.csv
	set -- line.csv --source-fps 10 -t int8 -W
	same "$(keybake "$@" --progmem -o line.h 2>&1)" ''
	keybake "$@" --progmem --range 0:32800 -o line.h 2>said
	grep -q 'note: .*32800' said
	same "$(keybake "$@" --range 0:32800 -o line.h 2>&1)" ''
	same "$(keybake "$@" --progmem --range 0:32800 -o line.json 2>&1)" ''
}

test_a_joined_file_keeps_the_times_of_its_jumps_and_keys_at_another_rate() {
	printf 'time,a\n0,0\n0.05,1\n0.1,2\n0.15,3\n0.2,4\n0.25,5\n0.3,6\n' >arm.csv
	echo '{"fr": 10, "ip": 0, "op": 3, "layers": [{"ks": {"r": {"k": [
		{"t": 1, "s": 7, "h": 1}, {"t": 2, "s": 9}]}}}]}' >door.json
	for files in 'arm.csv door.json' 'door.json arm.csv'; do
		# shellcheck disable=SC2086 # two names
		keybake --join $files -r 20 -s a -s rotation -t int8 -f json | tr -d ' \t\n' >joined
		grep -qF '"jumps":[[],[3]],"rows":[[1,0],[1,0],[1,0],[1,2],[1,0],[1,0]]' joined || fail "$(cat joined)"
	done
	same "$(keybake --join arm.csv door.json -r 20 -s rotation --range keys -t int8 -f csv | cut -d, -f3 | xargs)" \
		'rotation 7 7 9'
}
