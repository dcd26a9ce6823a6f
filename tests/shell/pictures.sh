# shellcheck shell=sh
# Which pictures a preview takes, and what the outputs say of the artist's folders.

# picture FILE TAG [SIZE]: the start of a PNG, of 64 by 32 unless SIZE gives its eight bytes. A tag of
# four letters sets it apart in a preview.
picture() {
	mkdir -p "$(dirname "$1")"
	printf '\211PNG\r\n\032\n\0\0\0\rIHDR%b%s' "${3-\\0\\0\\0@\\0\\0\\0 }" "$2" >"$1"
}

# lottie FOLDER FILE [LAYER]
lottie() {
	mkdir -p job
	printf '{"fr": 9, "ip": 0, "op": 2, "assets": [{"id": "i", "w": 64, "h": 32, "u": "%s", "p": "%s"}],
		"layers": [{"ty": 2, "nm": "%s", "refId": "i", "ks": {"r": {"k": [{"t": 0, "s": 0}, {"t": 2, "s": 9}]}}}]}' \
		"$1" "$2" "${3-Arm}" >job/in
}

# Its picture is art/leaf.png, of 64 by 32.
project() {
	mkdir -p job
	cp "$ROOT/fixtures/leaf.aep" job/in
}

# The tag of the picture that job/in shows, if any.
tag() {
	keybake job/in --bones -f svg "$@" 2>said | sed -n 's/.*base64,\([^"]*\)".*/\1/p' | base64 -d | tail -c 4
}

# shown PATH [OPTION]...: the same, for a Lottie with this stored path.
shown() {
	lottie '' "$1"
	shift
	tag "$@"
}

test_the_stored_place_counts_at_any_size_but_only_inside_the_folder() {
	picture job/b/arm.png near '\0\0\0\01\0\0\0\01'
	picture job2/arm.png away
	same "$(shown 'b\\arm.png') $(shown ../job/b/arm.png) $(shown "$(pwd -P)/job/b/arm.png")$(cat said)" 'near near near'
	same "$(cd job && keybake in --bones -f svg | grep -c '<image')" 1
	same "$(shown ../job2/arm.png)$(shown b/../../job2/arm.png)$(shown "$PWD/job2/arm.png")" ''
	same "$(cat said)" 'note: the preview lacks 1 picture (arm.png); name the folder to look in with --images'
}

test_links_are_followed_before_a_place_is_judged() {
	picture private/leaf.png away
	picture job/real/a.png here
	ln -s ../private job/out
	ln -s ../private/leaf.png job/leaf.png
	ln -s real job/inside
	ln -s . job/loop
	mkfifo job/pipe.png
	same "$(shown out/leaf.png)$(shown leaf.png)$(shown pipe.png)$(shown loop)" ''
	same "$(shown inside/a.png) $(shown out/leaf.png --images private)" 'here away'
	project
	same "$(tag)" ''
	mv job moved
	ln -s moved job
	same "$(shown real/a.png)" here
}

test_a_projects_picture_is_found_by_name_and_size() {
	project
	picture job/.hidden/leaf.png dots
	picture job/a/leaf.png wide '\0\0\0A\0\0\0 '
	picture job/b/leaf.png tall '\0\0\0@\0\0\0!'
	echo 'no picture' >job/leaf.png
	same "$(tag)" ''
	picture job/c/LEAF.png case
	same "$(tag)" case
	picture job/d/art/leaf.png best
	picture job/e/f/leaf.png last
	picture other/g/leaf.png told
	same "$(tag) $(tag --images other)" 'best told'
}

# A comment, a table whose kind lies among those of frames, and a progressive frame.
test_a_jpeg_is_measured_too() {
	project
	mkdir job/a job/b
	start='\0377\0330\0377\0376\0\04hi\0377\0304\0\02\0377\0377\0302\0\021\010'
	printf '%b' "$start" '\0@\0 side' >job/a/leaf.png
	printf '%b' "$start" '\0 \0@jpeg' >job/b/leaf.png
	same "$(tag)" jpeg
}

test_a_lotties_picture_is_not_searched_for() {
	picture job/scans/img_0.png scan
	picture job/img_0.png here
	picture export/images/img_0.png told
	picture small/img_0.png tiny '\0\0\0\01\0\0\0\01'
	lottie images/ img_0.png
	same "$(tag)$(tag --images .)$(tag --images small)" ''
	same "$(tag --images export) $(tag --images export/images/)" 'told told'
	lottie '' 'C:\\Hero\\images\\img_0.png'
	same "$(tag)$(tag --images export)" told
	fails 1 'no such folder' keybake job/in --bones --images nowhere -o a.svg
}

test_standard_input_has_no_folder() {
	picture job/arm.png here
	lottie '' arm.png
	cd job || exit
	same "$(keybake --bones -f svg <in 2>said | grep -c '<image')" 0
	same "$(keybake --bones -f svg /dev/stdin <in 2>said | grep -c '<image')" 0
	same "$(keybake --bones -f svg --images . <in | grep -c '<image')" 1
}

test_one_note_counts_the_missing_pictures_and_only_for_a_preview() {
	cp "$ROOT/fixtures/hero.aep" .
	keybake hero.aep --bones --comp Walk --strict -o a.svg -o b.svg 2>said
	same "$(grep -c note: said) $(grep -c '12 pictures' said)" '1 1'
	same "$(keybake hero.aep --bones --comp Walk -o a.h 2>&1)" ''
	same "$(shown hero.psd)$(cat said)" ''
}

test_the_pictures_have_a_total_size() {
	for name in a b c; do
		picture $name.png $name
	done
	dd if=/dev/null of=a.png bs=1048576 seek=33
	dd if=/dev/null of=b.png bs=1048576 seek=32
	printf '{"fr": 9, "ip": 0, "op": 2, "assets": [%s{}], "layers": [%s{}]}' \
		"$(printf '{"id": "%s", "w": 5, "h": 5, "p": "%s.png"},' a a b b c c)" \
		"$(printf '{"ty": 2, "refId": "%s"},' c b a)" >in.json
	same "$(keybake in.json --bones -f svg 2>said | grep -c '<image')" 2
	grep -q 'note: .*64 MiB.* b.png$' said
	same "$(grep -c note: said)" 1
}

# image_for FOLDER FILE [LAYER]: the image's name for the game, once no output is seen to tell more.
image_for() {
	lottie "$@"
	mkdir -p someone
	keybake "$PWD/job/in" --bones --images "$PWD/someone" -o a.h -o a.json -o a.svg 2>said
	! grep -il -e someone -e "$PWD" a.h a.json a.svg || fail "$* is in the game"
	sed -n 's/.*"image":.*"\(.*\)".*/\1/p' a.json
}

# shellcheck disable=SC1003,SC2088 # these paths are meant as they stand
test_no_output_holds_an_absolute_path() {
	for folder in /Users/someone/ 'C:\\someone\\' c:/someone/ '\\\\someone\\art\\' //someone/art/ \
		file:///Users/someone/ smb://someone/ '~/someone/' '~someone/'; do
		same "$(image_for "$folder" a.png) $(image_for '' "${folder}a.png" "${folder}a.png")" 'a.png a.png'
		same "$(image_for images/ "${folder}a.png")" a.png
	done
	same "$(image_for /Users/someone far/a.png)" far/a.png
	same "$(image_for images/ '~a:b.png')" 'images/~a:b.png'
	same "$(image_for https://example.invalid/ a.png '/ left')" https://example.invalid/a.png
	grep -q '"/ left"' a.json
}
