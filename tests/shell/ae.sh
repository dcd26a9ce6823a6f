# shellcheck shell=sh
# Keyframe text has the headings, labels and sizes that After Effects expects, and it reads back.

# outline OPTION...: writes out.txt, and prints its sizes, headings and labels on one line.
outline() {
	rm -f out.txt
	keybake "$@" -o out.txt -o out.csv
	keybake out.txt -s '*' -f csv >back.csv
	grep -v -e '^	[0-9]' -e 'Keyframe Data' -e Units -e Aspect -e '^$' out.txt |
		sed 's/^	Source //; s/^	Frame	\(.*\)	$/(\1)/' | tr '\t\n' '/ '
}

same_numbers_read_back() {
	same "$(sed 1d back.csv)" "$(sed 1d out.csv)"
}

# text WIDTH HEIGHT BLOCKS
text() {
	printf 'Adobe After Effects 8.0 Keyframe Data\n\tUnits Per Second\t10\n'
	printf '\tSource Width\t%s\n\tSource Height\t%s\n%b\nEnd of Keyframe Data\n' "$@"
}

point='\tFrame\tX pixels\tY pixels\n\t0\t1\t2\n\t1\t3\t4\n'
pixels='(X pixels/Y pixels/Z pixels)'

keys() {
	echo "{\"a\": 1, \"k\": [{\"t\": 0, \"s\": [$1], \"h\": 1}, {\"t\": 1, \"s\": [$2]}]}"
}

write_scene() {
	cat >scene.json <<-EOF
		{"v": "5.7.0", "fr": 10, "ip": 0, "op": 1,
		 "assets": [{"id": "png", "w": 64, "h": 32, "p": "a.png"}, {"id": "inside", "layers": []}],
		 "layers": [
		  {"nm": "Solid", "ty": 1, "sw": 640, "sh": 480,
		   "ks": {"p": $(keys 1,2 3,4), "a": $(keys 5,6 7,8), "s": $(keys 50,60 70,80)},
		   "ef": [{"nm": "Aim", "ty": 5, "ef": [{"nm": "Point", "ty": 3, "v": $(keys 9,8 7,6)},
		                                        {"nm": "Slider", "ty": 0, "v": $(keys 1 2)}]}]},
		  {"nm": "Image", "ty": 2, "refId": "png", "ks": {"a": $(keys 1,1 2,2)}},
		  {"nm": "Film", "ty": 0, "refId": "inside", "w": 320, "h": 240, "tm": $(keys 0 0.5)},
		  {"nm": "Bird", "ty": 4, "shapes": [{"ty": "gr", "nm": "Wing", "it": [
		    {"ty": "fl", "nm": "Paint", "c": $(keys 1,0,0,1 0,0.2,1,1)},
		    {"ty": "tr", "p": $(keys 10,20 30,40)}]}]}]}
	EOF
}

test_the_size_is_that_of_the_layer() {
	text 1920 1080 "Transform\tAnchor Point\n$point" >in.txt
	same "$(outline in.txt)" "Width/1920 Height/1080 Transform/Anchor Point $pixels "
	write_scene
	same "$(outline scene.json -s Solid/Position)" "Width/640 Height/480 Transform/Position $pixels "
	same "$(outline scene.json -s 'Image/Anchor Point')" "Width/64 Height/32 Transform/Anchor Point $pixels "
}

test_a_size_that_is_needed_but_unknown_is_a_guess() {
	printf 'frame,anchor point x,anchor point y,x,y\n0,1,2,3,4\n1,5,6,7,8\n' >in.csv
	fails 1 'Source Width' keybake in.csv --source-fps 10 --strict -o out.txt
	same "$(keybake in.csv --source-fps 10 -s Position -o out.txt 2>&1)" ''
	write_scene
	same "$(keybake scene.json -s Aim/Point -s 'Bird/Anchor Point' -o both.txt 2>&1 | grep -c Width)" 0
	sed 's/"sw": 640,//' scene.json | keybake -s Aim/Point -o aim.txt 2>&1 | grep -q 'warning: .*Source Width'
}

test_each_layer_has_its_own_transform_and_size() {
	write_scene
	want="Width/640 Height/480 Layer Transform/Anchor Point $pixels Transform/Position $pixels \
Layer Width/64 Height/32 Transform/Anchor Point $pixels "
	same "$(outline scene.json -s 'Solid/Anchor Point' -s 'Image/Anchor Point' -s Solid/Position)" "$want"
	same "$(tail -n 1 back.csv | cut -d, -f3- | sed 's/\.0*//g')" 7,8,3,4,2,2
	mv out.txt layers.txt
	same "$(outline layers.txt -s '*')" "$want"
	cmp layers.txt out.txt
}

test_joined_files_are_layers() {
	text 10 20 "Transform\tPosition\n$point" | tee a.txt >b.txt
	same "$(outline a.txt b.txt --join)" "Width/10 Height/20 Layer Transform/Position $pixels Layer Transform/Position $pixels "
	same_numbers_read_back
}

test_only_position_is_split_into_axes() {
	write_scene
	same "$(outline scene.json -s Solid/Position:y -s Solid/Scale:x -s 'Solid/Anchor Point:y' -s Aim/Point:x)" \
		'Width/640 Height/480 Transform/Y Position (pixels) Effects/Scale X (percent) Effects/Anchor Point Y (pixels) Effects/Aim/Point X (pixels) '
	same_numbers_read_back
	printf 'frame,scale\n0,1\n1,2\n' >in.csv
	same "$(outline in.csv)" 'Width/100 Height/100 Effects/scale () '
}

test_a_world_track_stands_in_for_a_keyed_one_that_is_not_there() {
	write_scene
	same "$(outline scene.json -s 'Solid/World Position')" "Width/640 Height/480 Transform/Position $pixels "
	same "$(outline scene.json -s 'Solid/World Position' -s Solid/Position)" \
		"Width/640 Height/480 Effects/World Position (X pixels/Y pixels) Transform/Position $pixels "
	same_numbers_read_back
}

test_tracks_inside_a_layer_keep_their_place() {
	write_scene
	same "$(outline scene.json -s Wing/Position -s Paint/Color)" \
		'Width/100 Height/100 Contents/Wing/Position (X pixels/Y pixels) Contents/Wing/Paint/Color (alpha /red /green /blue ) '
	cmp out.csv back.csv
	same "$(outline scene.json -s Aim/Point -s Aim/Slider)" \
		'Width/640 Height/480 Effects/Aim/Point (X pixels/Y pixels) Effects/Aim/Slider () '
	cmp out.csv back.csv
	same "$(outline scene.json -s Paint/Color:ar)" \
		'Width/100 Height/100 Contents/Wing/Paint/Color A () Contents/Wing/Paint/Color R () '
	cmp out.csv back.csv
}

test_a_heading_is_on_the_layer_of_its_point() {
	want="Width/640 Height/480 Transform/Position $pixels Effects/Heading (degrees) "
	write_scene
	same "$(outline scene.json -s Solid/Position --heading)" "$want"
	text 640 480 "Transform\tPosition\n$point" >in.txt
	same "$(outline in.txt --heading)" "$want"
	cmp out.csv back.csv
}

test_time_remap_and_other_numbers_keep_their_labels() {
	write_scene
	same "$(outline scene.json -s 'Time Remap')" 'Width/320 Height/240 Time Remap (seconds) '
	same "$(tail -n 1 back.csv | cut -d, -f3 | sed 's/0*$//')" 0.5
	text 5 5 'Time Remap\n\tFrame\tseconds\n\t0\t0\n\t1\t2\nCamera Options\tZoom\n\tFrame\tpixels\n\t0\t1\n\t1\t2\n' >in.txt
	same "$(outline in.txt -s '*')" 'Width/5 Height/5 Time Remap (seconds) Camera Options/Zoom (pixels) '
}

test_no_name_or_label_is_a_formula() {
	text 5 5 'Effects\t"=1+1"\t@a\tb,=2;"+3"\n\tFrame\t=4\n\t0\t0\n\t1\t2\n' >in.txt
	same "$(outline in.txt)" 'Width/5 Height/5 Effects/_"=1+1"/_@a/b,_=2;_"+3" (_=4) '
	same_numbers_read_back
}

test_each_move_has_its_own_layers_size() {
	write_scene
	sed 's/"sw": 640/"sw": 320/' scene.json >small.json
	same "$(keybake scene.json small.json -s 'Solid/Anchor Point' -f ae | awk '/Width/ { print $3 }' | xargs)" '640 320'
}

test_a_track_that_a_move_lacks_does_not_hide_the_size_of_its_layer() {
	write_scene
	sed 's/"Aim"/"Other"/; s/"sw": 640/"sw": 320/' scene.json >small.json
	keybake scene.json small.json -s Aim/Slider -s 'Solid/Anchor Point' -f ae >out.txt
	same "$(sed -n 's/^	Source Width	//p' out.txt | tr '\n' ' ')" '640 320 '
	keybake scene.json small.json -s Aim/Point -s Image/Position -f ae >out.txt
	same "$(sed -n 's/^	Source Width	//p' out.txt | tr '\n' ' ')" '640 64 640 64 '
}
