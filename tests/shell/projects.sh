# shellcheck shell=sh
# Saved projects on the command line.

leaf=$ROOT/fixtures/leaf.aep

test_the_made_up_projects_are_current() {
	for file in "$ROOT"/fixtures/*.aep; do
		"$BUILD/tests/fixtures" "$(basename "$file" .aep)" | cmp - "$file"
	done
}

test_a_project_is_known_by_its_content_and_listed_with_its_composition() {
	keybake --list <"$leaf" >list
	grep -q 'composition Falling leaf: 720 x 540' list
	grep -q 'Leaf/Position .* 5  0 to 240' list
	keybake --list "$ROOT/fixtures/puppet.aep" | grep -q 'comp Greet: 200 x 100, 50 fps, 2 s'
}

test_a_composition_from_each_of_several_projects_is_named_after_both() {
	cp "$leaf" oak.aep
	keybake "$leaf" oak.aep --comp 'falling leaf' --range keys -o fall.h
	grep -q 'FALL_MOVE_OAK_FALLING_LEAF_SIZE 240' fall.h
}

test_comp_needs_a_project() {
	fails 1 'no input is one' keybake --comp Main "$ROOT/fixtures/leaf.txt"
}
