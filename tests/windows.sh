# shellcheck shell=sh
# keybake.exe, under Wine, gives the bytes that the Linux build gives.

# shellcheck source=tests/shell/cases.sh
. "$ROOT/tests/shell/cases.sh"
# shellcheck source=tests/shell/expressions.sh
. "$ROOT/tests/shell/expressions.sh"

export WINEPREFIX="$BUILD/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8

keybake() {
	wine "$BUILD/release/windows-x86_64/keybake.exe" "$@"
}

# Wine talks on its first run. Its server is kept up between commands, and stopped afterwards.
start_wine() {
	mkdir -p "$WINEPREFIX"
	wineserver -w
	wineserver -p
	trap 'wineserver -k' EXIT
	wineboot >/dev/null 2>&1
	keybake --version >/dev/null 2>&1
}

test_the_cases_under_wine() {
	start_wine
	run_cases_on_files
	run_cases_through_a_pipe
}

test_every_format_has_the_same_bytes() {
	start_wine
	cp "$ROOT"/fixtures/*.txt "$ROOT"/fixtures/*.json "$ROOT"/fixtures/*.csv "$ROOT"/fixtures/*.aep .
	mkdir linux windows
	while read -r words; do
		rm -f linux/a.txt windows/a.txt
		for system in linux:"$KEYBAKE" windows:keybake; do
			eval "'${system#*:}' $words --report $(printf -- "-o ${system%%:*}/a.%s " h c csv json txt svg)" \
				2>"${system%%:*}/said" </dev/null
		done
		diff -r linux windows || fail "they differ for $words"
	done <<-'EOF'
		swoop.txt --ease 0.1,-0.4,0.9,1.3 --rotate 33.3 -r 30000/1001 --decimals 9 --seam 4
		leaf.aep --decimals 9
		leaf.txt --scale 1e30 -e absolute
		leaf.txt -e curve --tolerance 0.01
		spinner.json --markers -s 'Ball/World*' --decimals 9
		walk.csv cheer.csv --source-fps 10 --loop wrap -t int32 --frac-bits 22
	EOF
}

test_expressions_give_the_same_bytes_and_fit_the_stack() {
	start_wine
	bake_scenes "$KEYBAKE" >want
	bake_scenes keybake | cmp - want
	survive_deep_scripts
}

test_names_in_any_script_and_files_that_exist() {
	start_wine
	cp "$ROOT/fixtures/leaf.txt" 'é葉.txt'
	echo mine >'葉 leaf.h'
	fails 1 'will not replace' keybake 'é葉.txt' -o '葉 leaf.h'
	keybake 'é葉.txt' -x >'葉 leaf.h'
	keybake 'é葉.txt' -o '葉 leaf.h' --emit-runtime 'ж/lib'
	"$KEYBAKE" 'é葉.txt' --check -o '葉 leaf.h' --emit-runtime 'ж/lib'
	rm -r 'ж'
	fails 1 'also an input' keybake 'é葉.txt' -o '.\é葉.txt'
	fails 1 nowhere keybake 'é葉.txt' -y -o '葉 leaf.h' -o 'nowhere\a.svg'
	keybake 'é葉.txt' --check -o '葉 leaf.h'
	same "$(find . -type f | wc -l)" 2
}

test_utf16_survives_standard_input() {
	start_wine
	"$KEYBAKE" <"$ROOT/fixtures/leaf.txt" >want
	for form in UTF-16LE UTF-16BE; do
		printf '\357\273\277' | cat - "$ROOT/fixtures/leaf.txt" | iconv -f UTF-8 -t "$form" | keybake | cmp - want
	done
}

test_wildcards_are_expanded_in_inputs_and_nowhere_else() {
	start_wine
	mkdir art art/folder.txt
	cp "$ROOT/fixtures/wave.txt" art/Wave.txt
	cp "$ROOT/fixtures/nod.txt" art/nod.txt
	# The short names of the last two end in .TXT, and Windows matches those as well.
	echo junk | tee art/._nod.txt art/nod.txt2 >art/Wave.txtx
	"$KEYBAKE" art/Wave.txt art/nod.txt --ease easy -s '*' >want
	keybake 'art\*.txt' --ease easy -s '*' | cmp - want
	keybake 'art/W???.txt' 'art/n*t' --ease easy -s '*' | cmp - want
	keybake 'art/w*E.TXT' 'art/NOD*.txt' --ease easy -s '*' | cmp - want
	fails 1 '*~*' keybake 'art\*~*'
	fails 1 '*.csv' keybake 'art\*.csv'
	fails 1 'also an input' keybake 'art\*.txt' --ease easy -o art/nod.txt
}

test_the_preview_keeps_to_its_folders() {
	start_wine
	mkdir job job2
	cp "$ROOT/fixtures/hero.aep" job
	cp -R "$ROOT/fixtures/art" job2/ж
	"$KEYBAKE" job/hero.aep --bones --comp Walk --images job2 -f svg >want
	same "$(grep -c '<image' want)" 12
	keybake 'job\hero.aep' --bones --comp Walk --images '.\JOB2' -f svg | cmp - want
	printf '{"fr": 9, "ip": 0, "op": 2, "layers": [{"ty": 2, "refId": "i"}], %s}' \
		'"assets": [{"id": "i", "w": 8, "h": 12, "p": "..\\job2\\ж\\eye.png"}]' >job/eye.json
	same "$(keybake 'job\eye.json' --bones -f svg 2>said | grep -c '<image')" 0
	same "$(keybake 'job\eye.json' --bones --images job2 -f svg | grep -c '<image')" 1
	mv job2/ж job
	keybake 'job\hero.aep' --bones --comp Walk -f svg | cmp - want
}

test_a_drive_is_not_made_as_a_folder() {
	start_wine
	rm -rf "$WINEPREFIX/drive_c/game"
	fails 1 nowhere keybake --emit-runtime 'C:\game\lib' -o 'nowhere\a.h' - <"$ROOT/fixtures/leaf.txt"
	[ ! -e "$WINEPREFIX/drive_c/game" ]
	keybake --emit-runtime 'C:\game\lib'
	diff -r "$WINEPREFIX/drive_c/game/lib" "$ROOT/src/runtime"
	same "$(files_here)" ''
}

test_names_that_differ_only_in_case_are_one_file() {
	start_wine
	cp "$ROOT/fixtures/leaf.txt" .
	fails 1 'same file as b.h' keybake leaf.txt -o b.h -o B.H
	fails 1 'same file as é.csv' keybake leaf.txt -o é.csv -o É.csv
	fails 1 'same file as NEW/Keybake.h' keybake leaf.txt -n leaf -o NEW/Keybake.h --emit-runtime new
	same "$(files_here)" './leaf.txt '
	echo old >b.h
	fails 1 twice keybake leaf.txt -o b.h -o B.H
	same "$(cat b.h)" old
}
