/* Whether a file is a table that keybake wrote, in this release or any other. A file that only
 * starts like one, such as a game's source with a table pasted at its top, is somebody's work. */
#include "write/writer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PRINTF_DECIMALS = 6 };

static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
static const char digits[] = "0123456789";

static bool is_name(const char *text)
{
	return *text && !text[strspn(text, name_letters)];
}

/* What follows `pattern` at the start of `text`, or NULL. In the pattern, a space stands for any
 * white space or none, # for a whole number and @ for a name. */
static const char *after_pattern(const char *text, const char *pattern)
{
	for (; *pattern; pattern++) {
		size_t length = *text == *pattern;
		if (*pattern == ' ')
			length = strspn(text, " \t\n");
		else if (*pattern == '#')
			length = strspn(text, digits);
		else if (*pattern == '@')
			length = strspn(text, name_letters);
		if (!length && *pattern != ' ')
			return NULL;
		text += length;
	}
	return text;
}

/* The name that a line of C gives to a macro or a constant array, or NULL. */
static const char *declared_name(Pool *pool, const char *line)
{
	const char *start = str_after(line, "#define ");
	if (str_after(line, "const ") || str_after(line, "static const ") ||
	    str_after(line, "extern const ")) {
		start = line + strcspn(line, "[(=;");
		if (*start != '[')
			return NULL;
		while (strchr(name_letters, start[-1]))
			start--;
	}
	return start ? str_copy(pool, start, strspn(start, name_letters)) : NULL;
}

/* A comment, a row, or what stands around the declarations. */
static bool is_framework(const char *line)
{
	static const char *const starts[] = {"/*",
	                                     " *",
	                                     "#if",
	                                     "#el",
	                                     "#endif",
	                                     "#error",
	                                     "#define KEYBAKE_",
	                                     "#include \"keybake_rig.h\"",
	                                     "#include <stdint.h>",
	                                     "#include <avr/pgmspace.h>"};
	for (size_t i = 0; i < COUNT_OF(starts); i++)
		if (str_after(line, starts[i]))
			return true;
	if (isblank(*line))
		return !str_ends(line, ";") || str_ends(line, "};");
	return str_among(line, "|{|}|};|extern \"C\"|extern \"C\" {");
}

/* Every name that a table declares must start with the table's own, which is taken from
 * LEAF_FPS_NUM or else from the first array. A --size-define comes earlier, and is exempt. */
static bool is_own_c(Pool *pool, const char *text)
{
	if (!after_pattern(text, "/* Made by keybake from"))
		return false;
	size_t count;
	char **lines = str_split(pool, text, '\n', &count);
	const char *table = NULL;
	for (size_t i = 0; i < count; i++) {
		if (is_framework(lines[i]))
			continue;
		const char *name = declared_name(pool, lines[i]);
		if (!name || (table && !str_after(name, table)))
			return false;
		if (!table && str_ends(name, "_FPS_NUM"))
			table = str_copy(pool, name, strlen(name) - strlen("_FPS_NUM"));
		else if (!table && *lines[i] != '#')
			table = name;
	}
	return true;
}

/* How many decimals a cell has, or -1 if it is not a number as keybake writes one. */
static int decimals_of(const char *cell)
{
	const char *rest = after_pattern(cell + (*cell == '-'), "#");
	if (rest && !*rest)
		return 0;
	const char *end = rest ? after_pattern(rest, ".#") : NULL;
	return end && !*end ? (int)(end - rest - 1) : -1;
}

/* What the rows of a CSV have in common. */
typedef struct {
	int decimals;
	double step; /* in seconds; 0 until frame 1 shows it */
} Rows;

/* The cells are a frame, its time and the values. */
static bool is_own_row(char *const *cells, size_t count, Rows *rows)
{
	int time_decimals = decimals_of(cells[1]);
	if (decimals_of(cells[0]) != 0 ||
	    (time_decimals != CSV_TIME_DECIMALS && time_decimals != NUMBER_MAX_DECIMALS))
		return false;
	for (size_t c = 2; c < count; c++)
		if (decimals_of(cells[c]) != rows->decimals)
			return false;
	double frame = strtod(cells[0], NULL), time = strtod(cells[1], NULL);
	if (frame == 1 && rows->step == 0)
		rows->step = time;
	return fabs(time - frame * rows->step) <= frame * 1e-6;
}

/* A CSV has no room for a mark, so it is known by its strict form: frames from 0 at an even rate,
 * and one number of decimals in all values. Returns that number, or -1 if it is not in that form.
 */
static int own_csv_decimals(Pool *pool, const char *text)
{
	size_t first = after_pattern(text, "move,") ? 1 : 0, count, width;
	if (!after_pattern(text, first ? "move,frame,time,@" : "frame,time,@"))
		return -1;
	char **lines = str_split(pool, text, '\n', &count);
	char **names = str_split(pool, lines[0], ',', &width);
	for (size_t c = 0; c < width; c++)
		if (!is_name(names[c]))
			return -1;
	bool has_events = width > first + 3 && strcmp(names[width - 1], "event") == 0;
	Rows rows = {.decimals = -1};
	for (size_t i = 1; i < count; i++) {
		size_t cell_count;
		char **cells = str_split(pool, lines[i], ',', &cell_count);
		if (cell_count != width || !is_name(cells[0]) || (i == 1 && *cells[first] != '0'))
			return -1;
		if (i == 1)
			rows.decimals = decimals_of(cells[first + 2]);
		if (!is_own_row(cells + first, width - first - has_events, &rows))
			return -1;
	}
	return rows.decimals;
}

/* A game that logs its frames with printf's %f gets the very form of --decimals 6. */
static bool is_own_csv(Pool *pool, const char *text, const Table *successor)
{
	int decimals = own_csv_decimals(pool, text);
	if (decimals == PRINTF_DECIMALS)
		return successor && table_shown_decimals(successor) == decimals;
	return decimals >= 0;
}

bool write_may_be_log(Pool *pool, const char *text)
{
	return own_csv_decimals(pool, text) == PRINTF_DECIMALS;
}

static bool is_own_json(const char *text)
{
	return after_pattern(text, "{ \"keybake\" : # , \"name\" : \"@\" , \"encoding\" : \"@\" , "
	                           "\"type\" : \"@\" , \"frac_bits\" :");
}

/* An editor rewrites these opening tags, so a preview that somebody has edited does not match. */
static bool is_own_svg(const char *text)
{
	return after_pattern(text, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"#\" height=\"#\" "
	                           "viewBox=\"0 0 # #\"> <title>@, baked by keybake</title> <style>");
}

bool write_is_own(Pool *pool, const char *text, const Table *successor)
{
	Pool scratch = {.exhausted = pool->exhausted};
	bool is_own = is_own_c(&scratch, text) || is_own_csv(&scratch, text, successor) ||
	              is_own_json(text) || is_own_svg(text);
	pool_release(&scratch);
	return is_own;
}
