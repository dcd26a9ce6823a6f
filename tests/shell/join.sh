# shellcheck shell=sh
# --join puts files side by side, by their times.

# The channels of the joined table, with a space after each row.
joined() {
	keybake --join -f csv -t int8 "$@" >table.csv
	sed '1d; s/^[^.]*\.[0-9]*,//' table.csv | tr '\n' ' '
}

test_a_join_runs_from_the_earliest_time_to_the_latest_whatever_the_rates() {
	printf 'time,a\n0.2,10\n0.3,20\n' >slow.csv
	printf 'time,b\n0.1,1\n0.15,2\n0.2,3\n' >fast.csv
	same "$(joined -r 20 slow.csv fast.csv)" '10,1 10,2 10,3 15,3 20,3 '
	same "$(joined -r 20 fast.csv slow.csv)" '1,10 2,10 3,10 3,15 3,20 '
}

test_a_marker_over_every_frame_leaves_a_joined_files_keys_for_the_next() {
	echo '{"fr": 10, "ip": 0, "op": 2, "layers": [{}],
		"markers": [{"tm": 0, "dr": 2}, {"tm": 1, "dr": 1}]}' >cues.json
	printf 'time,a\n0,1\n0.1,2\n0.2,4\n' >arm.csv
	same "$(joined --markers -s a cues.json arm.csv)" '1 2 4 2 4 '
}

test_markers_keep_their_times_when_their_file_is_joined_at_another_rate() {
	echo '{"fr": 10, "ip": 0, "op": 2, "layers": [{}], "markers": [{"tm": 1, "dr": 1}]}' >cues.json
	printf 'time,a\n0,0\n0.05,1\n0.1,2\n0.15,3\n0.2,4\n' >arm.csv
	same "$(joined --markers -r 20 -s a arm.csv cues.json)" '2 3 4 '
}

test_a_join_keeps_the_events_of_every_file_and_a_shared_one_once() {
	printf 'time,a,event\n0,0,step\n0.1,1,\n0.2,2,land\n' >a.csv
	printf 'time,b,event\n0,0,\n0.05,1,\n0.1,2,hit\n0.15,3,\n0.2,4,land\n' >b.csv
	same "$(keybake --join --events -r 10 -f csv a.csv b.csv | sed '1d; s/.*,//' | tr '\n' ' ')" 'step hit land '
}

test_a_later_files_markers_cut_no_move_and_that_is_said() {
	echo '{"fr": 10, "ip": 0, "op": 2, "layers": [{}], "markers": [{"cm": "in", "tm": 0, "dr": 1}]}' >cues.json
	sed 's/"in", "tm": 0/"out", "tm": 1/' cues.json >more.json
	printf 'time,a\n0,1\n0.1,2\n0.2,4\n' >arm.csv
	same "$(joined --markers -s a cues.json more.json arm.csv 2>said)" '1 2 '
	grep -q "note.*'out'" said
}
