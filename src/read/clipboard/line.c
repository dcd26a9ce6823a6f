#include "read/clipboard/line.h"

#include "read/text/numeral.h"

#include <string.h>

static const char padding[] = " \t,;\"";

const char *line_start(const char *line)
{
	return line + strspn(line, padding);
}

static bool at_end(const char *text)
{
	text = line_start(text);
	return !*text || *text == '\n';
}

const char *line_after(const char *line, const char *words)
{
	for (line = line_start(line); *words; words++) {
		if (*words == ' ' && isblank(*line))
			line = str_skip_blanks(line);
		else if (tolower(*line++) != tolower(*words))
			return NULL;
	}
	return isalpha(*line) ? NULL : line;
}

/* Whether the line has these words and nothing more. */
static bool is_only(const char *line, const char *words)
{
	const char *rest = line_after(line, words);
	return rest && at_end(rest);
}

static bool ends_with(const char *line, const char *words)
{
	for (; *line && *line != '\n'; line++)
		if (tolower(*line) == tolower(*words) && is_only(line, words))
			return true;
	return false;
}

/* One or two capitalised words and "Data", as in Expression Data; not Effects > Shape data. */
static bool opens_data(const char *start)
{
	for (int words = 0; words < 3 && isupper(*start); words++) {
		if (words && strncmp(start, "Data", 4) == 0)
			return at_end(start + 4);
		while (isalpha(*start))
			start++;
		start += *start == ' ';
	}
	return false;
}

LineKind line_kind(const char *line)
{
	const char *start = line_start(line);
	const char *digit = start + (*start == '-' || *start == '+');
	if (at_end(start))
		return LINE_BLANK;
	/* A heading such as "3D Point Control" starts with a digit too. */
	if (isdigit(digit[*digit == '.']) && !(start == line && tolower(digit[1]) == 'd'))
		return LINE_ROW;
	if (line_after(start, "End of Keyframe"))
		return LINE_END;
	if (*start != '#' && ends_with(start, "Keyframe Data") &&
	    (line_after(start, "Adobe") || line_after(start, "After Effects")))
		return LINE_TITLE;
	if (line_after(start, "End of") && ends_with(start, "Data"))
		return LINE_DATA_END;
	if (line_after(start, "Units Per Second"))
		return LINE_RATE;
	if (line_after(start, "Source Width") || line_after(start, "Source Height") ||
	    line_after(start, "Source Pixel") || line_after(start, "Comp Pixel"))
		return LINE_FIELD;
	const char *number = line_after(start, "Layer");
	if (number && at_end(number + strspn(number, " \t#0123456789")))
		return LINE_LAYER;
	if (line_after(start, "Frame"))
		return LINE_LABELS;
	if (opens_data(start) || is_only(start, "Expression Data"))
		return LINE_DATA;
	return LINE_OTHER;
}

static bool holds_any(Pool *scratch, const char *text, const char *list)
{
	size_t count;
	char **parts = str_split(scratch, list, '|', &count);
	for (size_t i = 0; i < count; i++)
		if (str_find(text, parts[i]))
			return true;
	return false;
}

static size_t count_axes(const char *labels)
{
	size_t axes = 0;
	for (const char *c = labels; *c; c++)
		axes += strchr(padding, *c) && c[1] == "XYZW"[axes % MAX_COMPONENTS] && !isalpha(c[2]);
	return axes;
}

static char separator_of(const char *line)
{
	if (strchr(line, '\t'))
		return 0;
	return line[strcspn(line, ",;")];
}

Labels line_labels(Pool *scratch, const char *line)
{
	const char *rest = line_after(line, "Frame");
	Labels labels = {.separator = separator_of(line), .indent = strspn(line, "\t")};
	labels.is_lost = strchr(rest, '?');
	labels.has_axes = count_axes(rest) > 0;
	labels.count = str_find(rest, "alpha") ? MAX_COMPONENTS : count_axes(rest);
	/* Orientation has the one label X degrees for its three values. */
	if (labels.count == 1)
		labels.count = 3;
	if (holds_any(scratch, rest, "pix|píx|ピクセル|像素|픽셀|пикс"))
		labels.unit = IN_PIXELS;
	else if (holds_any(scratch, rest, "%|cent|zent|パーセント|百分|퍼센트|проц"))
		labels.unit = IN_PERCENT;
	else if (holds_any(scratch, rest, "degr|grad|grau|°|度|도|град"))
		labels.unit = IN_DEGREES;
	else if (!at_end(rest))
		labels.unit = IN_UNKNOWN;
	return labels;
}

static void add_cell(Pool *scratch, Row *row, char *cell)
{
	POOL_APPEND(scratch, row->cells, row->count, cell);
}

static void drop_empty_cells(Row *row)
{
	size_t kept = 0;
	for (size_t c = 0; c < row->count; c++)
		if (*row->cells[c])
			row->cells[kept++] = row->cells[c];
	row->count = kept;
}

/* Returns the number of empty cells that it took from the front. */
static size_t trim_row(Row *row)
{
	size_t leading = 0;
	while (row->count && !*row->cells[row->count - 1])
		row->count--;
	for (; row->count && !*row->cells[0]; leading++, row->count--)
		row->cells++;
	return leading;
}

static Row split_at(Pool *scratch, const char *text, char separator)
{
	Row row = {0};
	row.cells = str_split(scratch, text, separator, &row.count);
	for (size_t c = 0; c < row.count; c++)
		row.cells[c] = str_trim(row.cells[c]);
	return row;
}

/* A space separates two numbers, unless the tabs alone already give the row all of its cells. */
static Row split_spaces(Pool *scratch, Row tabbed, const Labels *labels)
{
	Row row = {0};
	if (tabbed.count == 1 + labels->count && tabbed.count > 1)
		return tabbed;
	for (size_t c = 0; c < tabbed.count; c++) {
		Row words = split_at(scratch, tabbed.cells[c], ' ');
		if (words.count > 1)
			drop_empty_cells(&words);
		if (c > 0 && !labels->count && tabbed.count == 2 && labels->unit != IN_NOTHING &&
		    numeral_read(tabbed.cells[c], 0).kind == NUMERAL_NUMBER)
			return tabbed;
		for (size_t w = 0; w < words.count; w++)
			add_cell(scratch, &row, words.cells[w]);
	}
	return row;
}

Row line_row(Pool *scratch, const char *line, const Labels *labels)
{
	char separator = labels->separator;
	if (strchr(line, '\t'))
		separator = 0;
	else if (*line == ',' || *line == ';')
		separator = *line;
	Row cells =
	    separator ? cells_split(scratch, line, SIZE_MAX, separator) : split_at(scratch, line, '\t');
	size_t leading = trim_row(&cells), indent = separator ? 1 : labels->indent;
	if (!separator)
		cells = split_spaces(scratch, cells, labels);

	/* Tabs that only line the columns up leave empty cells, but no value missing. */
	size_t filled = 0;
	for (size_t c = 0; c < cells.count; c++)
		filled += *cells.cells[c] != '\0';
	if (!separator && filled == 1 + (labels->count ? labels->count : 1))
		drop_empty_cells(&cells);

	/* An empty frame cell shows as one more leading tab or, if tabs were lost, as a short row. */
	bool is_short = cells.count == 1 || cells.count == labels->count;
	bool is_still = leading > indent ? is_short || !labels->count : is_short && leading == 0;
	if (!is_still)
		return cells;
	Row row = {0};
	add_cell(scratch, &row, str_copy(scratch, "", 0));
	for (size_t c = 0; c < cells.count; c++)
		add_cell(scratch, &row, cells.cells[c]);
	return row;
}

/* Where tabs became single spaces, a part ends after a group's known name or after its #number. */
static bool part_ends(const char *part, const char *space)
{
	static const char *const groups[] = {
	    "Transform",      "Effects",       "Masks",    "Motion Trackers",
	    "Camera Options", "Light Options", "Contents", "Material Options",
	    "Text",           "Audio",         "Mesh",     "Deform"};
	const char *c = space;
	while (c > part && isdigit(c[-1]))
		c--;
	if (space[1] == ' ' || (c < space && c > part && c[-1] == '#'))
		return true;
	for (size_t i = 0; space[1] != '#' && i < COUNT_OF(groups); i++)
		if (str_after(part, groups[i]) == space)
			return true;
	return false;
}

Row line_heading(Pool *scratch, const char *line, char separator)
{
	char *text = str_trim(str_copy(scratch, line, strlen(line)));
	bool has_tabs = strchr(text, '\t');
	Row row = separator && !has_tabs ? cells_split(scratch, text, SIZE_MAX, separator) : (Row){0};
	if (!row.count) {
		for (char *part = text, *c = text; !has_tabs && *c; c++) {
			if (*c == ' ' && (c == part || part_ends(part, c))) {
				*c = '\t';
				part = c + 1;
			}
		}
		row = split_at(scratch, text, '\t');
	}
	drop_empty_cells(&row);
	return row;
}

const char *labels_name(const Labels *labels, int components)
{
	if (labels->unit == IN_DEGREES)
		return components == 1 ? "Rotation" : "Orientation";
	if (components == 2 || components == 3)
		return labels->unit == IN_PERCENT ? "Scale" : "Position";
	return "Value";
}

static Kind vector_kind(const Labels *labels, const char *key)
{
	if (str_among(key, "anchor point|アンカーポイント|ankerpunkt|point d'ancrage|punto de anclaje|"
	                   "punto di ancoraggio|ponto de ancoragem|опорная точка|锚点|기준점"))
		return KIND_ANCHOR;
	if (labels->unit == IN_PERCENT || str_same(key, "scale"))
		return KIND_SCALE;
	if (labels->unit == IN_DEGREES || str_same(key, "orientation"))
		return KIND_ORIENTATION;
	if (labels->unit == IN_PIXELS || str_among(key, "position|位置|point of interest"))
		return KIND_POINT;
	return KIND_PLAIN;
}

static Kind scalar_kind(const Labels *labels, const char *key)
{
	bool has_axis = strchr("xyz", key[0]) && (key[1] == ' ' || key[1] == '-');
	if (has_axis && str_among(key + 2, "position|位置|위치"))
		return KIND_POINT;
	if (str_after(key, "checkbox") || str_after(key, "チェックボックス"))
		return KIND_SWITCH;
	if (str_among(key + (has_axis ? 2 : 0), "rotation|回転") || labels->unit == IN_DEGREES)
		return (has_axis && key[0] != 'z') || str_after(key, "skew") ? KIND_ANGLE : KIND_ROTATION;
	return str_after(key, "angle #") ? KIND_ANGLE : KIND_PLAIN;
}

void labels_describe(const Labels *labels, int components, Track *track)
{
	const char *key = track->path->key;
	if (components == 1) {
		track->kind = scalar_kind(labels, key);
		if (track->kind == KIND_POINT)
			track->letters[0] = key[0];
	} else if (components == MAX_COMPONENTS) {
		track->is_colour = !labels->has_axes;
		memcpy(track->letters, track->is_colour ? "argb" : "xyzw", MAX_COMPONENTS);
	} else {
		track->kind = vector_kind(labels, key);
		memcpy(track->letters, "xyz", (size_t)components);
	}
}
