#compdef keybake

_arguments -s -S \
	{-l,--list}'[print the tracks, and stop]' \
	'*'{-s+,--select=}'[take this track]:track: ' \
	'*--comp=[take this composition of a project]:name: ' \
	'*--keep=[take this hidden or guide layer]:layer: ' \
	'--per-layer[each selected layer is a move]' \
	'--join[the files are one move, side by side]' \
	'*--columns=[name or correct the columns of a CSV]:names: ' \
	'--decimal-mark=[settle numbers such as 1,200]:mark:(point comma)' \
	'--source-fps=[the rate of the input]:rate: ' \
	'--ignore-expressions=-[use the keys under expressions]::which:(refused)' \
	{-r+,--fps=}'[the rate of the table]:rate: ' \
	'*--range=[a move between two source frames, or its first and last keys]:[NAME=]A\:B: ' \
	'--markers[a move for each marker]' \
	'--ease=[timing between keys]:ease:(linear easy slow-start slow-end hold)' \
	'--path=[way between keys]:path:(curved straight)' \
	'--bones[store the whole picture as a rig]' \
	'--layers[store it as a rig with no parents]' \
	'--events[store markers as events]' \
	'--heading[add the direction of travel]' \
	'*--hold=[keep the value of each key until the next]:track: ' \
	'*--unwrap=[take the short way between the keys of an angle]:track: ' \
	'--from-origin[start each move at 0]' \
	'--scale=[multiply points]:S[,SY[,SZ]]: ' \
	{-x,--flip-x}'[negate x]' \
	{-y,--flip-y}'[negate y]' \
	'--rotate=[turn about the origin]:degrees: ' \
	'--offset=[add to points]:X,Y[,Z]: ' \
	'*--map=[map a track from one range to another]:SPEC=A\:B\:C\:D: ' \
	'--loop=[make the move a loop]:how:(wrap close cycle)' \
	'--seam=[blend the speed across the loop point]:frames: ' \
	'*--set=[overwrite or nudge one sample]:[MOVE\:]FRAME\:CHANNEL=V: ' \
	{-e+,--encode=}'[how the table is stored]:encoding:(delta absolute curve)' \
	{-t+,--type=}'[the type of its numbers]:type:(float int8 int16 int32 uint8 uint16 auto)' \
	'--decimals=[decimals of a float]:1 to 9: ' \
	'--frac-bits=[fraction bits of an integer]:0 to 24: ' \
	'--tolerance=[the largest error of a curve]:error: ' \
	'*--limit=[fail if a track leaves a range]:SPEC=LO\:HI: ' \
	'*--max-speed=[fail if a track moves too fast]:SPEC=V: ' \
	'*'{-o+,--output=}'[write this file]:file:_files' \
	{-f+,--format=}'[the format of the outputs]:format:(c json csv ae svg)' \
	{-n+,--name=}'[the name of the array]:name: ' \
	'--size-define=[the name of the size define]:name: ' \
	'--bare[only the array and its defines]' \
	'--progmem[keep the arrays in AVR flash]' \
	'--images=[a folder of pictures for the preview]:folder:_files -/' \
	'--report[print bytes, error, speed and seam]' \
	'--check[fail if an output is out of date]' \
	{-W,--strict}'[treat warnings as errors]' \
	'--force[accept a table that is known to differ from its source]' \
	'--emit-runtime=[write the runtime headers]:folder:_files -/' \
	'(- *)'{-h,--help}'[print the help]' \
	'(- *)'{-V,--version}'[print the version]' \
	'*:input:_files'
