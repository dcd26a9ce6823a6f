# shellcheck shell=sh
# An install from the tarball works with the sources gone.

test_an_install_serves_pkg_config_and_cmake_and_uninstalls_whole() {
	needs cmake pkg-config
	"$MAKE" -s -C "$ROOT" BUILD="$PWD/dist" dist
	tar -xzf dist/keybake-*.tar.gz
	rm -r dist
	"$MAKE" -s -j2 -C keybake-*/ CFLAGS=-O0 DESTDIR="$PWD/stage" PREFIX="$PWD/my prefix" install
	# BUILD is in the environment here, and must not send a build into this checkout.
	ls keybake-*/build/keybake
	mv "stage$PWD/my prefix" .
	"$MAKE" -s -C keybake-*/ PREFIX="$PWD/other" install uninstall
	same "$(find other -type f -o -name keybake)" ''
	same "$(find 'my prefix/share/man' -name 'keybake.*' | sed 's/.*keybake//' | sort | tr -d '\n')" .1.3.5.7
	cmp 'my prefix/share/doc/keybake/changes.md' "$ROOT/man/changes.md"
	rm -r keybake-*/

	mkdir game
	cp "$ROOT/fixtures/leaf.aep" game/
	sed s/_CH_/_CH_WORLD_/g "$ROOT/src/examples/play.c" >game/main.c
	# shellcheck source=tests/shell/docs.sh
	. "$ROOT/tests/shell/docs.sh"
	recipe cmake >game/CMakeLists.txt
	cmake -S game -B game/build -DCMAKE_PREFIX_PATH="$PWD/my prefix"
	cmake --build game/build
	game/build/game | grep -q '360.0    80.0'

	# The prefix holds other headers, as /usr does. Two files share the one table in leaf.c.
	echo '#error the header of the host' >'my prefix/include/stdio.h'
	echo '#include "leaf.h"
		const float *other(void) { return leaf; }' >game/other.c
	sed 's/game leaf.h/game leaf.h leaf.c/; s/main.c/& other.c/' game/CMakeLists.txt >pair
	mv pair game/CMakeLists.txt
	cmake -S game -B game/pair -DCMAKE_PREFIX_PATH="$PWD/my prefix"
	cmake --build game/pair
	game/pair/game | grep -q '360.0    80.0'
	grep -q '^extern' game/pair/keybake/game/leaf.h

	export PKG_CONFIG_PATH="$PWD/my prefix/lib/pkgconfig"
	"my prefix/bin/keybake" game/leaf.aep -s 'World Position' -o game/leaf.h
	eval "$CC game/main.c $(pkg-config --cflags --libs keybake) -o play"
	./play | grep -q '360.0    80.0'
	rm 'my prefix/include/stdio.h'
	$CC -I'my prefix/include' -fsyntax-only game/main.c
}

# Installs the tool that is already built.
install_here() {
	"$MAKE" -s -C "$ROOT" -o "$KEYBAKE" KEYBAKE="$KEYBAKE" PREFIX="$PWD/prefix" install
}

test_man_finds_each_function_of_the_runtime() {
	needs man
	install_here
	for name in kb_sample kb_sample_ms kb_events kb_blend_bones kb_timeline_cut kb_pose_blend; do
		MANPATH=$PWD/prefix/share/man MANPAGER=cat man "$name" >page
		grep -q 'play the tables' page || fail "man $name shows another page"
	done
	[ ! -e prefix/share/man/man3/kb_clip.3 ]
}

test_cmake_keeps_to_both_bounds_of_a_version() {
	needs cmake
	install_here
	version=$(keybake --version | cut -d ' ' -f 2)
	{
		echo 'cmake_minimum_required(VERSION 3.19)'
		echo 'project(game NONE)'
		for wanted in 1.0 999 "$version EXACT" '1.0 EXACT' 1.0...1.0.9 "1.0...$version" \
			"1.0...<$version" "$version...<999" 998...999; do
			# shellcheck disable=SC2016 # for CMake to expand
			printf 'find_package(keybake %s QUIET)\nfile(APPEND found "${keybake_FOUND}")\n' "$wanted"
		done
	} >CMakeLists.txt
	cmake -S . -B build -DCMAKE_PREFIX_PATH="$PWD/prefix"
	same "$(cat found)" 101001010
}

test_a_missing_library_is_one_line_that_names_its_package() {
	fails 2 'install libcsv-dev' "$MAKE" -s -C "$ROOT" BUILD="$PWD/build" CFLAGS=-nostdinc LIBRARY_CFLAGS= CC="$CC"
}

test_quickstart_says_what_it_installs_with_each_package_manager() {
	mkdir bin
	for tool in dirname id env; do
		ln -s "$(command -v "$tool")" bin/
	done
	# A compiler that lacks only libcsv, and a make that does nothing.
	# shellcheck disable=SC2016 # for the stand-in to expand
	printf '#!/bin/sh\nread -r line; [ "$line" != "#include <csv.h>" ]\n' >bin/cc
	printf '#!/bin/sh\n' | tee bin/make bin/pkg-config bin/sudo >manager
	chmod +x manager bin/cc bin/make bin/pkg-config bin/sudo
	for pair in apt-get:libcsv-dev brew:libcsv dnf:libcsv-devel pacman:libcsv; do
		cp manager "bin/${pair%:*}"
		PATH=$PWD/bin CC=cc "$ROOT/scripts/quickstart" test >said
		grep -q "^+ .*${pair%:*} .* ${pair#*:}\$" said || fail "$(cat said)"
		rm "bin/${pair%:*}"
	done
}

test_the_arduino_library_has_the_runtime_and_a_sketch_that_runs() {
	needs zip unzip c++
	fails 2 https:// env ARDUINO_URL=example.org "$ROOT/scripts/release" arduino
	ARDUINO_URL='' "$ROOT/scripts/release" arduino 2>said
	grep -q 'note: .*ARDUINO_URL' said
	unzip -q "$(ARDUINO_URL='https://example.org/?a=1&b=2' "$ROOT/scripts/release" arduino 2>said)"
	same "$(cat said)$(grep url= keybake/library.properties)" 'url=https://example.org/?a=1&b=2'
	diff -r keybake/src "$ROOT/src/runtime"
	same "$(cd keybake/examples && files_here)" './servo ./servo/puppet.h ./servo/servo.ino '
	grep -qx "version=$(keybake --version | cut -d ' ' -f 2)" keybake/library.properties
	c++ -Ikeybake/src -Ikeybake/examples/servo -I"$ROOT/tests/arduino" "$ROOT/tests/arduino/board.cpp" -o board
	./board
}

test_a_markdown_page_that_is_stale_or_missing_is_found() {
	needs mandoc
	for name in Makefile src scripts tests; do
		ln -s "$ROOT/$name" .
	done
	mkdir man
	cp "$ROOT"/man/*.[1-9] man/
	fails 2 'keybake.1.md is out of date' "$MAKE" -s check-manual
	"$MAKE" -s manual
	"$MAKE" -s check-manual
	grep -qx '# NAME' man/keybake.7.md
	echo 'One more sentence.' >>man/keybake.5
	fails 2 'keybake.5.md is out of date' "$MAKE" -s check-manual
}

test_a_markdown_page_has_contents_and_links_but_none_in_code() {
	needs mandoc
	cat >made-up.5 <<-'EOF'
		.Dd January 2, 2026
		.Dt MADE-UP 5
		.Os
		.Sh NAME
		.Nm made-up
		.Nd a page
		.Sh CSV, AE AND 50 HZ
		See
		.Sx Rigs ,
		.Em Bones
		and
		.Xr keybake 3 .
		.Bd -literal
		keybake(7)
		# a comment
		.Ed
		.Sh RIGS
		.Ss Rigs
		.Bl -tag -width Ds
		.It word
		.Pq Xr keybake 1
		.Sq Li code
		.Bl -column KB_PINGPONG
		.It KB_ONCE Ta stays there
		.El
		.El
	EOF
	sh "$ROOT/scripts/render-page" made-up.5 >page.md
	same "$(grep -e '- \[' page.md | tr '\n' ' ')" \
		'- [CSV, AE AND 50 HZ](#csv-ae-and-50-hz) - [RIGS](#rigs)   - [Rigs](#rigs-1) '
	for line in '[Rigs](#rigs-1),' '*Bones*' '[keybake(3)](keybake.3.md).' '	keybake(7)' \
		'> ([keybake(1)](keybake.1.md))' "> \`code\`" '> > KB\_ONCE: stays there'; do
		grep -qxF -e "$line" page.md || fail "there is no line $line"
	done
	same "$(sed '/^# CSV/q' page.md | grep -o 'keybake\.[0-9]\.md' | sort | xargs)" \
		"$(cd "$ROOT/man" && echo keybake.*.md)"
}
