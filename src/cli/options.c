#include "cli/options.h"

#include "cli/values.h"

#include <string.h>

#define FLAG(member) NULL, NULL, offsetof(Job, member)
#define VALUE(name, take) name, take, 0

/* In the order of the stages, which is the order that a header records them in. */
/* clang-format off */
const Option option_table[] = {
	{"list", 'l', FLAG(read.lists), GROUP_COMMON, OPTION_NO_TRACE,
	 "show what moves and how it was read, and stop"},
	{"select", 's', VALUE("SPEC", take_select), GROUP_COMMON, OPTION_REPEATS,
	 "take this layer or track: Arm, 2, 'Pin*/Position:xy';\nrepeatable (default: what moves on screen)"},
	{"comp", 0, VALUE("NAME", take_comp), GROUP_COMMON, OPTION_REPEATS,
	 "take this composition as a move, or all with '*';\nrepeatable (default: the one that is not a precomp)"},
	{"layers", 0, FLAG(select.layers), GROUP_READ, 0,
	 "as --bones, but with no parents: each layer's place\non screen"},
	{"bones", 0, FLAG(select.bones), GROUP_COMMON, 0,
	 "store the whole picture, such as a cut-out character"},
	{"keep", 0, VALUE("LAYER", take_keep), GROUP_READ, OPTION_REPEATS,
	 "take this hidden or guide layer as though it were\nvisible; repeatable"},
	{"per-layer", 0, FLAG(select.per_layer), GROUP_READ, 0,
	 "each selected layer is a move, named after it"},
	{"join", 0, FLAG(read.join), GROUP_READ, 0,
	 "the files are one move, side by side"},
	{"columns", 0, VALUE("LIST", take_columns), GROUP_READ, 0,
	 "correct a CSV's columns, as in stamp=ms,3=-, or name\nthem all, as in frame,x,y,-. The roles are frame,\ntime, ms, id, move and - (skip). After an = they may\nalso be us, ns, event, plain or angle"},
	{"decimal-mark", 0, VALUE("MARK", take_decimal_mark), GROUP_READ, 0,
	 "point or comma: say which marks the decimals"},
	{"source-fps", 0, VALUE("R", take_source_fps), GROUP_READ, 0,
	 "the input's rate (default: its own, --fps or 60)"},
	{"ignore-expressions", 0, VALUE("refused", take_ignore_expressions), GROUP_READ, OPTION_VALUE_IS_OPTIONAL,
	 "use the keys under every expression, or with =refused\nonly under those that keybake cannot run"},

	{"fps", 'r', VALUE("R", take_fps), GROUP_BAKE, 0,
	 "the table's rate (default: the input's)"},
	{"range", 0, VALUE("[NAME=]A:B", take_range), GROUP_COMMON, OPTION_REPEATS,
	 "a move from frame A to B; repeatable. For the first\nkey to the last, write --range keys"},
	{"markers", 0, FLAG(bake.markers), GROUP_BAKE, 0,
	 "a move for each marker of the composition"},
	{"events", 0, FLAG(bake.events), GROUP_BAKE, 0,
	 "store markers, or a CSV's event column, as events"},
	{"hold", 0, VALUE("SPEC", take_hold), GROUP_BAKE, OPTION_REPEATS,
	 "this track keeps each key's value until the next;\nrepeatable"},
	{"ease", 0, VALUE("E", take_ease), GROUP_BAKE, 0,
	 "timing between keys: linear (default), easy,\nslow-start, slow-end, hold or X1,Y1,X2,Y2"},
	{"path", 0, VALUE("P", take_path), GROUP_BAKE, 0,
	 "way between keys: curved (default for clipboard\ntext) or straight (default for CSV)"},
	{"unwrap", 0, VALUE("SPEC", take_unwrap), GROUP_BAKE, OPTION_REPEATS,
	 "this angle wraps: go from 358 to 4 the short way;\nrepeatable"},

	{"from-origin", 0, FLAG(bake.from_origin), GROUP_EDIT, 0,
	 "shift each move so that its first point starts at 0"},
	{"scale", 0, VALUE("S[,SY[,SZ]]", take_scale), GROUP_COMMON, 0,
	 "multiply points; any number may be a ratio"},
	{"flip-x", 'x', FLAG(bake.flip_x), GROUP_EDIT, 0,
	 "negate the x of points, and Rotation"},
	{"flip-y", 'y', FLAG(bake.flip_y), GROUP_COMMON, 0,
	 "negate the y of points, and Rotation"},
	{"rotate", 0, VALUE("DEG", take_rotate), GROUP_EDIT, 0,
	 "turn about the origin, from +x toward +y"},
	{"offset", 0, VALUE("X,Y[,Z]", take_offset), GROUP_EDIT, 0,
	 "add to points"},
	{"map", 0, VALUE("SPEC=A:B:C:D", take_map), GROUP_EDIT, OPTION_REPEATS,
	 "map a track from A..B to C..D; repeatable"},
	{"loop", 0, VALUE("L", take_loop), GROUP_EDIT, 0,
	 "wrap: add a step back to the start; close: spread the\ngap; cycle: with --seam, blend a move into the next"},
	{"seam", 0, VALUE("N", take_seam), GROUP_EDIT, 0,
	 "blend the speed over N frames each side of the loop"},
	{"set", 0, VALUE("[MOVE:]FRAME:CHANNEL=V", take_set), GROUP_EDIT, OPTION_REPEATS,
	 "overwrite one sample, or nudge with +=; repeatable"},
	{"heading", 0, FLAG(bake.heading), GROUP_EDIT, 0,
	 "add a channel: the first point's direction of travel"},

	{"encode", 'e', VALUE("E", take_encode), GROUP_PACK, 0,
	 "delta (default), absolute or curve"},
	{"type", 't', VALUE("T", take_type), GROUP_PACK, 0,
	 "float (default), int8, int16, int32, uint8, uint16\nor auto, the narrowest that fits"},
	{"decimals", 0, VALUE("N", take_decimals), GROUP_PACK, 0,
	 "decimals of a float: 1 to 9 (default 5)"},
	{"frac-bits", 0, VALUE("N", take_frac_bits), GROUP_PACK, 0,
	 "fraction bits of an integer: 0 to 24 (default 0)"},
	{"tolerance", 0, VALUE("E", take_tolerance), GROUP_PACK, 0,
	 "a curve's largest error (default: up to 0.25)"},
	{"limit", 0, VALUE("SPEC=LO:HI", take_limit), GROUP_PACK, OPTION_REPEATS,
	 "fail if a track leaves this range; repeatable"},
	{"max-speed", 0, VALUE("SPEC=V", take_max_speed), GROUP_PACK, OPTION_REPEATS,
	 "fail if it moves over V a second; repeatable"},

	{"output", 'o', VALUE("FILE", take_output), GROUP_COMMON, OPTION_REPEATS | OPTION_NO_TRACE,
	 "write a .h, .c, .json, .csv or .txt file, or a .svg\npreview; repeatable (default: standard output)"},
	{"format", 'f', VALUE("F", take_format), GROUP_WRITE, OPTION_NO_TRACE,
	 "c, json, csv, ae or svg (default: by extension, or c)"},
	{"name", 'n', VALUE("NAME", take_name), GROUP_WRITE, 0,
	 "the array's name (default: from the file names)"},
	{"size-define", 0, VALUE("NAME", take_size_define), GROUP_WRITE, 0,
	 "the size define's name, to fit existing code"},
	{"bare", 0, FLAG(write.bare), GROUP_WRITE, 0,
	 "only the array, any events, and their defines"},
	{"progmem", 0, FLAG(write.progmem), GROUP_WRITE, 0,
	 "keep the arrays in AVR flash"},
	{"images", 0, VALUE("DIR", take_images), GROUP_WRITE, OPTION_NO_TRACE,
	 "the preview may take pictures from this folder too"},
	{"report", 0, FLAG(report), GROUP_WRITE, OPTION_NO_TRACE,
	 "print each move's bytes, error, speed and joins"},
	{"check", 0, FLAG(check), GROUP_WRITE, OPTION_NO_TRACE,
	 "write nothing; exit 1 if an output is out of date"},
	{"strict", 'W', FLAG(strict), GROUP_WRITE, OPTION_NO_TRACE,
	 "treat warnings as errors"},
	{"force", 0, FLAG(force), GROUP_WRITE, 0,
	 "accept a table that is known to differ from its\nsource; it never overwrites a file"},
	{"emit-runtime", 0, VALUE("DIR", take_emit_runtime), GROUP_WRITE, OPTION_NO_TRACE,
	 "write the runtime headers there"},
	{"help", 'h', FLAG(help), GROUP_WRITE, OPTION_NO_TRACE,
	 "print this text; -h prints only its first screen"},
	{"version", 'V', FLAG(version), GROUP_WRITE, OPTION_NO_TRACE,
	 "print the version"},
};
/* clang-format on */

const size_t option_count = COUNT_OF(option_table);

const Option *option_named(const char *name, size_t length)
{
	for (const Option *option = option_table; option < option_table + option_count; option++)
		if (strlen(option->name) == length && strncmp(option->name, name, length) == 0)
			return option;
	return NULL;
}

const Option *option_lettered(int letter)
{
	for (const Option *option = option_table; option < option_table + option_count; option++)
		if (letter && option->letter == letter)
			return option;
	return NULL;
}
