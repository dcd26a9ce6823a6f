#include "read/clipboard/block.h"

#include "read/clipboard/idiom.h"
#include "read/text/numeral.h"

#include <string.h>

enum { MAX_PATH_PARTS = 64 };

void block_start(Block *block, const char *heading, size_t line)
{
	*block = (Block){.heading = block->heading,
	                 .expression = block->expression,
	                 .line = line,
	                 .labels = {.indent = 1, .separator = block->labels.separator},
	                 .width = block->width,
	                 .height = block->height,
	                 .marks = block->marks,
	                 .guessed_mark = block->guessed_mark};
	block->heading.size = block->expression.size = 0;
	buffer_puts(&block->heading, heading);
}

bool block_has_rows(const Block *block)
{
	return block->keys || block->odd_line;
}

char *block_take_plain_rows(Pool *pool, Block *block, char *text, size_t *line)
{
	Keys *keys = block->keys;
	char mark = (block->marks & (MARK_POINT | MARK_COMMA)) == MARK_COMMA ? ',' : '.';
	if (!keys || keys->still)
		return text;
	for (;; ++*line) {
		double row[1 + MAX_COMPONENTS] = {0};
		const char *c = text;
		for (int i = 0; i <= keys->components; i++) {
			c = *c == '\t' ? number_scan(c + 1, mark, &row[i]) : NULL;
			if (!c)
				return text;
		}
		c += *c == '\t';
		double frame = frame_snap(row[0]);
		if (*c != '\n' || frame <= block->last_frame)
			return text;
		keys_push(pool, keys, frame, row + 1);
		block->last_frame = frame;
		text += c + 1 - text;
	}
}

static const char *block_name(Pool *scratch, const Block *block)
{
	if (!block->heading.size)
		return "the block";
	Row parts = line_heading(scratch, str_copy(scratch, block->heading.bytes, block->heading.size),
	                         block->labels.separator);
	return parts.count ? parts.cells[parts.count - 1] : "the block";
}

/* Returns NULL, or what is wrong with the cell. */
static const char *read_cell(Reader *reader, Pool *scratch, Block *block, const char *cell,
                             size_t line, double *value)
{
	Numeral numeral = numeral_read(cell, block->marks);
	*value = numeral.value;
	if (!*cell)
		return "a value is missing from this row; copy the keyframes again";
	/* After Effects never groups thousands, so the comma is likelier a decimal one. */
	if (numeral.kind == NUMERAL_AMBIGUOUS && !block->marks) {
		if (!block->guessed_mark)
			reader_warn(
			    reader, line,
			    "reading '%s' with a decimal comma, not a thousands separator; settle it with "
			    "--decimal-mark comma or --decimal-mark point",
			    cell);
		block->guessed_mark = true;
		return NULL;
	}
	if (numeral.kind == NUMERAL_NUMBER && !numeral.unit)
		return NULL;
	if (numeral.kind != NUMERAL_AMBIGUOUS && numeral.kind != NUMERAL_TOO_LARGE)
		numeral.kind = NUMERAL_TEXT;
	return pool_printf(scratch, "'%.40s' %s", cell, numeral_fault(numeral));
}

/* Mocha's shapes and the like have text, or a long list, where a track has its values. */
static bool take_odd_row(Reader *reader, Pool *scratch, Block *block, Row row, size_t line)
{
	const char *first = row.cells[1];
	bool is_text = !isdigit(first[strspn(first, "+-.#")]) &&
	               numeral_read(first, 0).kind == NUMERAL_TEXT && !str_after(first, "inf") &&
	               *first != '#' && block->labels.unit == IN_NOTHING;
	bool is_wide = !is_text && row.count > 1 + MAX_COMPONENTS && !block->labels.count;
	if (block->keys || (!is_text && !is_wide))
		return false;
	if (!block->odd_line) {
		block->odd_line = line;
		block->is_wide = is_wide;
		block->odd_fault =
		    is_wide
		        ? pool_printf(reader->pool, "%s has %zu values here, and a track has at most %d",
		                      block_name(scratch, block), row.count - 1, MAX_COMPONENTS)
		        : pool_printf(reader->pool, "'%.40s' is not a number", first);
	}
	return true;
}

static bool check_count(Reader *reader, Pool *scratch, const Block *block, const char *text,
                        size_t count, size_t line)
{
	size_t above = block->keys ? (size_t)block->keys->components : count;
	if (count != above)
		return reader_error(reader, line, "%s has %zu value%s here and %zu above; %s",
		                    block_name(scratch, block), count, plural(count), above,
		                    count < above ? "was the copy cut short?"
		                                  : "have two rows run together?");
	/* Where commas or spaces separate the cells, too many cells means that a number was split. */
	size_t most = block->labels.count && !strchr(text, '\t') ? block->labels.count : MAX_COMPONENTS;
	if (count == 0 || count > most || count > MAX_COMPONENTS)
		return reader_error(reader, line,
		                    "%s has %zu values here, which its labels do not allow; copy the "
		                    "keyframes again",
		                    block_name(scratch, block), count);
	return true;
}

bool block_take_row(Reader *reader, Pool *scratch, Block *block, const char *text, size_t line)
{
	Row row = line_row(scratch, text, &block->labels);
	double values[1 + MAX_COMPONENTS] = {0};
	if (!row.count)
		return reader_error(reader, line,
		                    "a quote opens in this row and does not close; remove it");
	if (row.count > 1 && take_odd_row(reader, scratch, block, row, line))
		return true;
	if (block->odd_line)
		return reader_error(reader, block->odd_line, "%s; correct it", block->odd_fault);
	bool is_still = !*row.cells[0];
	if (block->keys && (is_still || block->keys->still))
		return reader_error(reader, is_still ? line : block->last_line,
		                    "%s has a row that lacks its frame or a value; was the copy cut short?",
		                    block_name(scratch, block));
	if (!check_count(reader, scratch, block, text, row.count - 1, line))
		return false;
	for (size_t c = is_still; c < row.count; c++) {
		const char *fault = read_cell(reader, scratch, block, row.cells[c], line, &values[c]);
		if (fault)
			return reader_error(reader, line, "%s", fault);
	}
	double frame = frame_snap(values[0]);
	if (block->keys && frame <= block->last_frame)
		return reader_error(
		    reader, line,
		    "%s has a key at frame %.10g after one at frame %.10g; frames must rise, so "
		    "remove or move one of the rows",
		    block_name(scratch, block), frame, block->last_frame);
	if (!block->keys)
		block->keys = keys_new(reader->pool, (int)row.count - 1);
	keys_push(reader->pool, block->keys, frame, values + 1);
	block->keys->still = is_still;
	block->last_frame = frame;
	block->last_line = line;
	return true;
}

/* The text does not say whether an expression is switched on. A loop over sparse keys is taken to
 * be, since baking it would have left a key on every frame. */
static void read_expression(Reader *reader, const Block *block)
{
	Keys *keys = block->keys;
	const char *text = str_copy(reader->pool, block->expression.bytes, block->expression.size);
	Idiom idiom = idiom_of(text);
	bool loops =
	    idiom.form == IDIOM_LOOP && keys_are_sparse(keys) && !reader->options->ignore_expressions;
	keys->expression = idiom.form == IDIOM_BLANK ? NULL : text;
	keys->is_understood = loops || idiom.form == IDIOM_VALUE;
	if (loops)
		keys->repeat = idiom.repeat;
}

bool block_finish(Reader *reader, Pool *scratch, const Block *block, Source *source,
                  const Address *parent)
{
	if (block->is_wide)
		reader_note(reader, block->odd_line, "%s; it is left out", block->odd_fault);
	if (block->odd_line || (!block->keys && !block->has_labels && !block->has_expression))
		return true;
	int components = block->keys ? block->keys->components : 1;
	if (!block->keys && block->labels.count && block->labels.count <= MAX_COMPONENTS)
		components = (int)block->labels.count;
	Row parts = line_heading(scratch, str_copy(scratch, block->heading.bytes, block->heading.size),
	                         block->labels.separator);
	if (parts.count > MAX_PATH_PARTS)
		return reader_error(reader, block->line,
		                    "this heading has more parts than the limit of %d; "
		                    "have its line ends been lost?",
		                    MAX_PATH_PARTS);
	if (!reader_has_room(reader, 1, block->line))
		return false;
	for (size_t i = 0; i + 1 < parts.count; i++)
		parent = address_group(&reader->paths, parent, parts.cells[i]);
	const char *name =
	    parts.count ? parts.cells[parts.count - 1] : labels_name(&block->labels, components);

	Property *property = POOL_NEW(reader->pool, Property, 1);
	if (block->keys)
		*property = property_of(block->keys);
	if (block->keys && block->expression.size)
		read_expression(reader, block);
	property->has_bare_expression = block->has_expression && !block->keys;
	/* The kind goes by the name as it was written, before a repeat adds its number. */
	Track track = {.path = address_new(scratch, NULL, name),
	               .line = block->line,
	               .property = property,
	               .rows = block->keys,
	               .layer_width = block->width,
	               .layer_height = block->height,
	               .label = components == 1 ? block->label : NULL};
	labels_describe(&block->labels, components, &track);
	/* After Effects keeps Orientation between 0 and 360, and turns it by the shorter way. */
	for (int c = 0; block->keys && track.kind == KIND_ORIENTATION && c < components; c++)
		keys_unwrap(reader->pool, block->keys, c, 360);
	if (track.kind == KIND_PLAIN && (block->labels.is_lost || strstr(name, "??")))
		track.kind_doubt = "has question marks for its labels, so its kind is unknown and no edit "
		                   "touches it; the text has lost its encoding, so in PowerShell first run "
		                   "$OutputEncoding = [Text.Encoding]::UTF8";
	track.path = address_unique(&reader->paths, parent, name);
	reader_add_track(reader, source, track);
	return true;
}
