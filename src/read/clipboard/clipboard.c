/* The keyframe text that After Effects, Mocha and scripts put on the clipboard. */
#include "base/pairs.h"
#include "base/unicode.h"
#include "read/clipboard/block.h"
#include "read/text/numeral.h"
#include "read/text/text.h"

#include <string.h>

enum { MAX_NUMERAL_CHARS = 40, LINES_TO_JUDGE = 200 };

typedef struct {
	Reader *reader;
	Pool scratch; /* emptied after each line that used it */
	size_t line;
	Block block;
	bool expects_title; /* lines before it are chat, not data */

	/* The document being read. */
	Source *source;
	bool has_top; /* it has a title or fields, so it should have its last line too */
	Address *first_layer;
	const Address *layer;
	size_t layers;
	bool has_labels; /* in some block so far */

	/* Free text, such as an expression: what it is called, and where it began. */
	const char *data_name;
	size_t data_line;
} Clipboard;

static const char *next_line(const char *line)
{
	return strchr(line, '\n') + 1;
}

/* Whether the text has the title, the fields or the headings of keyframe text. */
static bool is_document(const char *head)
{
	const char *above = "";
	for (int n = 0; *head && n < LINES_TO_JUDGE; head = next_line(head), n++) {
		LineKind kind = line_kind(head);
		if (kind == LINE_TITLE || kind == LINE_RATE || kind == LINE_END ||
		    (kind == LINE_DATA && line_after(head, "Expression")))
			return true;
		if (kind == LINE_LABELS && *head == '\t' && *above && !strchr(" \t", *above))
			return true;
		if (kind == LINE_LABELS &&
		    (line_after(above, "Transform") || line_after(above, "Effects")) &&
		    strchr(" \t,;", *head))
			return true;
		if (kind != LINE_BLANK)
			above = head;
	}
	return false;
}

/* Whether a line of labels is one that After Effects writes, and not the header of a table. */
static bool has_usual_unit(const char *labels)
{
	const char *unit = line_after(labels, "Frame");
	return line_after(unit, "X pixels") || line_after(unit, "X percent") ||
	       line_after(unit, "degrees") || line_after(unit, "percent");
}

/* Whether it is only rows copied out of such text, each with its leading tab. */
static bool is_rows(const char *head)
{
	size_t rows = 0, lines = 0;
	for (; *head && lines < LINES_TO_JUDGE; head = next_line(head)) {
		LineKind kind = line_kind(head);
		if (kind == LINE_BLANK)
			continue;
		lines++;
		if (lines == 1 && kind != LINE_ROW && !(kind == LINE_LABELS && has_usual_unit(head)))
			return false;
		/* A selection made with the mouse often starts just after the first tab. */
		if (lines > 1 && *head != '\t')
			return false;
		rows += kind == LINE_ROW && *head == '\t';
	}
	return rows > 0;
}

bool clipboard_recognise(Reader *reader)
{
	const char *head = text_head(reader);
	return is_document(head) ||
	       (!reader->options->columns && !reader->options->fix_count && is_rows(head));
}

static bool has_title(const char *head)
{
	for (int n = 0; *head && n < LINES_TO_JUDGE; head = next_line(head), n++) {
		LineKind kind = line_kind(head);
		if (kind == LINE_TITLE || kind == LINE_RATE || kind == LINE_END)
			return kind == LINE_TITLE;
	}
	return false;
}

/* The decimal marks that the rows at the head of the file prove. */
static unsigned find_marks(const char *head)
{
	unsigned marks = 0;
	if (!strchr(head, ','))
		return 0;
	for (; *head; head = next_line(head)) {
		LineKind kind = line_kind(head);
		for (size_t length; (kind == LINE_ROW || kind == LINE_RATE) && *head != '\n';
		     head += length) {
			char word[MAX_NUMERAL_CHARS + 1] = {0};
			head += strspn(head, " \t;\"");
			length = strcspn(head, " \t;\"\n");
			if (length > MAX_NUMERAL_CHARS || *head == ',')
				continue;
			memcpy(word, head, length);
			marks |= numeral_read(word, 0).mark & (kind == LINE_ROW ? ~0U : MARK_COMMA);
		}
	}
	return marks;
}

static bool close_block(Clipboard *text, const char *next_heading)
{
	bool ok = !text->source ||
	          block_finish(text->reader, &text->scratch, &text->block, text->source, text->layer);
	block_start(&text->block, next_heading, text->line);
	return ok;
}

/* Adds one Position track for each set of X Position, Y Position and maybe Z Position. */
static void join_axes(Reader *reader, Source *source)
{
	Pairs points = {.pool = reader->pool}; /* a group, to its latest point */
	for (size_t t = 0, count = source->track_count; t < count; t++) {
		Track *axis = source->tracks[t];
		if (axis->kind != KIND_POINT || axis->letters[1] || !axis->property->lane_count)
			continue;
		Track *point = pairs_get(&points, (uintptr_t)axis->path->parent, 0);
		if (!point || strchr(point->letters, axis->letters[0])) {
			const Address *path = address_unique(&reader->paths, axis->path->parent, "Position");
			point = source_add(
			    reader->pool, source,
			    (Track){.path = path, .line = axis->line, .kind = KIND_POINT, .derived = true});
			pairs_put(&points, (uintptr_t)axis->path->parent, 0, point);
		}
		Property *property = POOL_NEW(reader->pool, Property, 1);
		if (point->property)
			*property = *point->property;
		point->property = property;
		int at = property->lane_count++;
		for (; at > 0 && point->letters[at - 1] > axis->letters[0]; at--) {
			point->letters[at] = point->letters[at - 1];
			property->lanes[at] = property->lanes[at - 1];
		}
		point->letters[at] = axis->letters[0];
		property->lanes[at] = axis->property->lanes[0];
		axis->point = point;
	}
	pairs_drop(&points);
}

static bool close_document(Clipboard *text, bool has_last_line)
{
	Reader *reader = text->reader;
	if (!close_block(text, ""))
		return false;
	if (!text->source)
		return true;
	if (!text->source->track_count)
		return reader_error(reader, text->line,
		                    "this keyframe text holds no numbers; select the keyframes "
		                    "of a property such as Position, and copy again");
	if (text->has_top && !has_last_line)
		reader_differs(reader, text->line,
		               "the line 'End of Keyframe Data' is missing, so the text was cut short; "
		               "copy the keyframes again");
	if (text->layers > 1)
		address_rename(reader->pool, text->first_layer, "Layer 1");
	join_axes(reader, text->source);
	text->source = NULL;
	return true;
}

static bool open_document(Clipboard *text, bool has_top)
{
	if (!text->source) {
		text->source = reader_add_source(text->reader, NULL, text->line);
		if (!text->source)
			return false;
		text->layer = text->first_layer = address_new(text->reader->pool, text->source->root, NULL);
		text->layers = 0;
		text->block.width = text->block.height = 0;
		text->has_top = text->has_labels = text->expects_title = false;
	}
	text->has_top = text->has_top || has_top;
	return true;
}

/* A title or a rate below any block begins the next document. */
static bool take_top_line(Clipboard *text)
{
	if (!close_block(text, "") ||
	    (text->source && text->source->track_count && !close_document(text, false)))
		return false;
	return open_document(text, true);
}

static bool take_rate(Clipboard *text, const char *line)
{
	const char *value = line_after(line, "Units Per Second");
	value += strspn(value, " \t,;\":=");
	if (text->reader->options->source_rate.num || !*value)
		return true;
	double fps = 0, divisor = 1;
	const char *rest =
	    number_scan(value, value[strspn(value, "0123456789")] == ',' ? ',' : '.', &fps);
	if (rest && *rest == '/')
		rest = number_scan(rest + 1, '.', &divisor);
	if (rest && !strpbrk(rest, "0123456789") && divisor != 0 &&
	    rate_from_fps(fps / divisor, &text->source->rate))
		return true;
	return reader_error(
	    text->reader, text->line,
	    "Units Per Second is '%.40s', which is not a frame rate; correct it, or give --source-fps",
	    value);
}

/* No number depends on the size, so one that cannot be read is only left unknown. */
static void take_size(const char *value, double *size)
{
	if (value && !number_scan(value + strspn(value, " \t,;\":="), '.', size))
		*size = 0;
}

static bool take_layer(Clipboard *text)
{
	if (!close_block(text, ""))
		return false;
	if (++text->layers == 1 && text->source->track_count)
		text->layers++;
	if (text->layers > 1)
		text->layer = address_new(text->reader->pool, text->source->root,
		                          pool_printf(&text->scratch, "Layer %zu", text->layers));
	return true;
}

static bool take_labels(Clipboard *text, const char *line)
{
	if ((text->block.has_labels || block_has_rows(&text->block)) && !close_block(text, ""))
		return false;
	text->block.labels = line_labels(&text->scratch, line);
	const char *label = line_start(line_after(line, "Frame"));
	text->block.label =
	    unicode_name(text->reader->pool, str_copy(&text->scratch, label, strcspn(label, "\t,;\"")));
	text->has_labels = text->block.has_labels = true;
	return true;
}

/* A row whose frame cell is damaged must not pass for a heading, or for chat. */
static bool is_damaged_row(Clipboard *text, const char *line)
{
	const Block *block = &text->block;
	if (!block->has_labels && !block_has_rows(block))
		return false;
	if (strspn(line, "\t") > block->labels.indent && !block_has_rows(block))
		return true;
	Row row = line_row(&text->scratch, line, &block->labels);
	size_t numbers = 0;
	for (size_t c = 1; c < row.count; c++)
		numbers += numeral_has_digits(numeral_read(row.cells[c], 0));
	bool is_indented = line_start(line) > line;
	return numbers && (is_indented || numbers + 1 == row.count) &&
	       numeral_has_digits(numeral_read(row.cells[row.count - 1], 0)) &&
	       (!block->keys || numbers >= (size_t)block->keys->components || is_indented);
}

static bool take_line(Clipboard *text, const char *line)
{
	Reader *reader = text->reader;
	LineKind kind = line_kind(line);
	if (text->data_name) {
		if (kind == LINE_DATA_END && line_after(line_after(line, "End of"), text->data_name))
			text->data_name = NULL;
		else if (str_same(text->data_name, "Expression"))
			buffer_printf(&text->block.expression, "%s\n", line);
		return true;
	}
	if (kind == LINE_BLANK || kind == LINE_DATA_END)
		return true;
	if (kind == LINE_TITLE || kind == LINE_RATE)
		return take_top_line(text) && (kind == LINE_TITLE || take_rate(text, line));
	if (kind == LINE_END) {
		text->expects_title = true;
		return close_document(text, true);
	}
	if (text->expects_title)
		return (kind != LINE_LABELS && kind != LINE_ROW) || !strchr(" \t,;", *line) ||
		       reader_error(reader, text->line,
		                    "these keys are not between the title line and 'End of Keyframe Data'; "
		                    "move them there, or remove them");
	if (!open_document(text, kind == LINE_FIELD))
		return false;
	switch (kind) {
	case LINE_LAYER:
		return take_layer(text);
	case LINE_LABELS:
		return take_labels(text, line);
	case LINE_DATA:
		line = line_start(line);
		text->data_name = str_copy(reader->pool, line, strcspn(line, " \t"));
		text->data_line = text->line;
		text->block.has_expression |= str_same(text->data_name, "Expression");
		return true;
	case LINE_FIELD:
		take_size(line_after(line, "Source Width"), &text->block.width);
		take_size(line_after(line, "Source Height"), &text->block.height);
		return true;
	default:
		if (kind == LINE_OTHER && !is_damaged_row(text, line))
			return close_block(text, line);
		if (text->has_labels && !text->block.has_labels)
			return reader_error(
			    reader, text->block.line,
			    "this line breaks into the rows of a property, or is a heading with no Frame line "
			    "below it; remove it, or copy the keyframes again");
		return block_take_row(reader, &text->scratch, &text->block, line, text->line);
	}
}

static bool take_lines(Clipboard *text, char *line)
{
	for (;;) {
		if (!text->data_name)
			line = block_take_plain_rows(text->reader->pool, &text->block, line, &text->line);
		char *end = strchr(line, '\n');
		if (!end)
			return true;
		*end = '\0';
		text->line++;
		bool ok = take_line(text, line);
		pool_release(&text->scratch);
		if (!ok)
			return false;
		line = end + 1;
	}
}

bool clipboard_read(Reader *reader)
{
	const char *head = text_head(reader);
	unsigned forced = marks_forced(reader->options->decimal_mark);
	Clipboard text = {
	    .reader = reader,
	    .scratch.exhausted = reader->pool->exhausted,
	    .block = {.heading.pool = reader->pool,
	              .expression.pool = reader->pool,
	              .marks = forced ? forced : find_marks(head)},
	    .expects_title = has_title(head),
	};
	buffer_reserve(&text.block.heading, 0);
	block_start(&text.block, "", 1);
	bool ok = take_lines(&text, reader->bytes.bytes);
	if (ok && text.data_name)
		ok = reader_error(reader, text.data_line,
		                  "this has no 'End of %s Data'; was the copy cut short?", text.data_name);
	ok = ok && close_document(&text, false);
	if (ok && !reader->documents)
		ok = reader_error(reader, text.line,
		                  "only the last line of the keyframe text is here; copy it again");
	pool_release(&text.scratch);
	return ok;
}
