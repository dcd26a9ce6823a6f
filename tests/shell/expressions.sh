# shellcheck shell=sh
# A whole character under expressions, and scripts that try to use up the stack.

# Inverse kinematics, a drawn path and a camera. The other systems' suites compare these with the
# Linux build's.
bake_scenes() {
	for scene in climber.json route.aep parallax.aep; do
		"$1" - --bones --decimals 9 -f json <"$ROOT/fixtures/$scene" 2>/dev/null
	done
}

# linked COUNT EXPRESSION: a Lottie with this on the Rotation of every layer but the first.
linked() {
	printf '{"fr": 9, "ip": 0, "op": 2, "layers": [{}'
	LAYER=", {\"ty\": 1, \"ks\": {\"r\": {\"k\": 0, \"x\": \"$2\"}}}" \
		awk -v count="$1" 'BEGIN { while (--count) printf "%s", ENVIRON["LAYER"] }'
	printf ']}'
}

survive_deep_scripts() {
	before='thisComp.layer(index - 1)'
	linked 400 "$before.rotation + 1" >links.json
	linked 400 "$before.toComp([1, 2])[0]" >places.json
	linked 400 "[1].map(x => eval('$before.rotation.smooth(1, 1)'))[0]" >callbacks.json
	linked 2 'function f() { return f() + 1 } f()' >calls.json
	linked 2 "$(printf '%05000d' 0 | tr 0 '[')" >brackets.json
	for input in links places callbacks; do
		keybake "$input.json" -s 'Layer 400/Rotation' >table 2>/dev/null
	done
	for input in calls brackets; do
		fails 1 limit keybake "$input.json" --layers
	done
}

test_each_limb_reaches_its_goal_on_every_frame() {
	for limb in 'Left arm' 'Right arm' 'Left leg' 'Right leg'; do
		for part in tip goal; do
			keybake --strict "$ROOT/fixtures/climber.json" -s "$limb $part/World Position" -f csv >"$part"
		done
		same "$(paste -d , tip goal | awk -F , 'NR > 1 && ($3 - $7) ^ 2 + ($4 - $8) ^ 2 < 1e-8' | grep -c .)" 301
	done
}

test_deep_scripts_run_or_are_refused() {
	survive_deep_scripts
}

test_no_layer_is_blamed_for_the_budget_that_all_share() {
	linked 4 'new Array(1e9)' >few.json
	keybake few.json -s '*/Rotation' --ignore-expressions=refused >/dev/null 2>&1
	linked 40 'new Array(1e9)' >many.json
	fails 1 'limit of 64 MB' keybake many.json -s '*/Rotation'
	fails 1 'error: together the expressions' keybake many.json -s '*/Rotation' --ignore-expressions=refused
}

test_the_heros_lantern_hangs_level_in_every_action() {
	keybake "$ROOT/fixtures/hero.aep" --comp '*' --select 'Lantern/World Rotation' -o level.csv 2>/dev/null
	same "$(awk -F, 'NR > 1 { rows++; tilted += $4 * $4 > 1e-8 } END { print rows, tilted }' level.csv)" '154 0'
}
