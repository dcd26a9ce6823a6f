/* The C header, and the .c file that may take its definitions. */
#include "base/unicode.h"
#include "model/rig.h"
#include "write/writer.h"

#include <string.h>

enum { COMMENT_COLUMNS = 100, WORDS_A_LINE = 8 };

/* In C89, 2147483648 is no int32_t, so the lowest one has to be spelled as a difference. */
static const char lowest_int32[] = "(-2147483647 - 1)";

/* Writes a value so that it ends just before `end`, and returns where it starts. */
static inline char *format_back(char *end, double units, int decimals)
{
	if (decimals)
		*--end = 'f';
	else if (units == INT32_MIN)
		return memcpy(end - (sizeof lowest_int32 - 1), lowest_int32, sizeof lowest_int32 - 1);
	return number_format_back(end, units, decimals);
}

static size_t width_of(const Table *table, Range range)
{
	char text[NUMBER_MAX_CHARS], *end = text + sizeof text;
	char *low = format_back(end, range.low, table->decimals),
	     *high = format_back(end, range.high, table->decimals);
	return (size_t)(end - (low < high ? low : high));
}

void c_put_number(Buffer *out, const Table *table, double units)
{
	char text[NUMBER_MAX_CHARS], *end = text + sizeof text,
	                             *start = format_back(end, units, table->decimals);
	buffer_write(out, start, (size_t)(end - start));
}

/* The width of each column's numbers, without their suffix, and of a whole row. */
typedef struct {
	size_t *widths, size;
} RowShape;

static RowShape row_shape(const Writer *writer, const Range *ranges)
{
	const Table *table = writer->table;
	RowShape shape = {POOL_NEW(writer->pool, size_t, table->motion.channel_count), strlen("\n")};
	for (size_t c = 0; c < table->motion.channel_count; c++) {
		shape.widths[c] = width_of(table, ranges[c]) - (table->decimals > 0);
		shape.size += shape.widths[c] + strlen("\tf,");
	}
	return shape;
}

/* Writes `count` rows of a move: its deltas, or its samples, from `row` on in steps of `stride`. */
static void put_numbers(Buffer *out, const Table *table, const RowShape *shape, const Move *move,
                        bool as_deltas, size_t row, size_t stride, size_t count)
{
	int decimals = table->decimals;
	size_t suffix = decimals > 0, channels = table->motion.channel_count;
	const size_t *widths = shape->widths;
	double *const *columns = move->samples;
	for (; count--; row += stride) {
		char *text = memset(buffer_reserve(out, shape->size), ' ', shape->size);
		for (size_t c = 0; c < channels; c++) {
			double units = as_deltas ? columns[c][row + 1] - columns[c][row] : columns[c][row];
			*text = '\t';
			text += 1 + widths[c] + suffix;
			format_back(text, units, decimals);
			*text++ = ',';
		}
		*text++ = '\n';
		out->size = (size_t)(text - out->bytes);
	}
}

static void put_key(Buffer *out, const Curve *curve, size_t key)
{
	for (size_t i = 0; i < curve->key_bytes; i++)
		buffer_printf(out, "%c0x%02x,", i ? ' ' : '\t', curve->bytes[key * curve->key_bytes + i]);
	buffer_put(out, '\n');
}

static void put_rows(const Writer *writer, Buffer *out)
{
	const Table *table = writer->table;
	const Motion *motion = &table->motion;
	bool is_curve = table->encoding == ENCODE_CURVE;
	RowShape shape = is_curve ? (RowShape){0} : row_shape(writer, table->cells);
	for (size_t m = 0; m < motion->move_count; m++) {
		if (motion->move_count > 1)
			buffer_printf(out, "\t/* %s */\n", motion->moves[m].name);
		for (size_t key = 0; is_curve && key < table->moves[m].rows; key++)
			put_key(out, &table->curve, table->moves[m].first_row + key);
		if (!is_curve)
			put_numbers(out, table, &shape, &motion->moves[m], table->encoding == ENCODE_DELTA, 0,
			            1, table->moves[m].rows);
	}
}

static void put_anchors(const Writer *writer, Buffer *out)
{
	const Motion *motion = &writer->table->motion;
	RowShape shape = row_shape(writer, writer->table->played);
	for (size_t m = 0; m < motion->move_count; m++) {
		const Move *move = &motion->moves[m];
		put_numbers(out, writer->table, &shape, move, false, 0, ANCHOR_STRIDE,
		            writer->table->moves[m].stops - 1);
		put_numbers(out, writer->table, &shape, move, false, move->steps, 1, 1);
	}
}

static void put_index(const Writer *writer, Buffer *out)
{
	const Table *table = writer->table;
	size_t steps = 0;
	for (size_t m = 0; m < table->motion.move_count; steps += table->motion.moves[m++].steps)
		buffer_printf(out, "\t%zu, %zu,\n", steps, table->moves[m].first_stop);
	buffer_printf(out, "\t%zu, %zu,\n", table->steps, table->stops);
}

static void put_extras(const Writer *writer, Buffer *out)
{
	const Table *table = writer->table;
	for (size_t i = 0; i < table->extra_count; i++)
		buffer_printf(out, "%c0x%lx,%s", i % WORDS_A_LINE ? ' ' : '\t',
		              (unsigned long)table->extras[i],
		              (i + 1) % WORDS_A_LINE && i + 1 < table->extra_count ? "" : "\n");
}

static void put_events(const Writer *writer, Buffer *out)
{
	const Motion *motion = &writer->table->motion;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++)
		for (size_t e = 0; e < move->event_count; e++)
			buffer_printf(out, "\t%zu, %zu, /* %s */\n", move->events[e].frame, move->events[e].id,
			              motion->event_names[move->events[e].id]);
	if (!writer->c.event_count)
		buffer_puts(out, "\t0, 0, /* no event, but C has no empty array */\n");
}

/* A console reads single bytes fastest, so the type is the narrowest that will do. */
static Array events_array(const Writer *writer)
{
	const Motion *motion = &writer->table->motion;
	size_t largest = 0, rows = writer->c.event_count ? writer->c.event_count : 1;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		for (size_t e = 0; e < move->event_count; e++) {
			largest = move->events[e].frame > largest ? move->events[e].frame : largest;
			largest = move->events[e].id > largest ? move->events[e].id : largest;
		}
	}
	const char *type = "uint32_t";
	if (largest <= UINT16_MAX)
		type = largest <= UINT8_MAX ? "uint8_t" : "uint16_t";
	return (Array){type, writer->c.events, pool_printf(writer->pool, "%zu * 2", rows), put_events,
	               "Each row is an event: its frame within its move, and its id."};
}

/* A declaration comes first, since C++ would otherwise keep a const array to its own file. */
static void put_array(const Writer *writer, Buffer *out, const Array *array)
{
	const char *space = writer->options->progmem ? " " : "",
	           *flash = writer->options->progmem ? writer->c.flash : "";
	if (array->comment)
		buffer_printf(out, "\n/* %s */\n", array->comment);
	if (writer->part != C_WHOLE)
		buffer_printf(out, "extern const %s %s[%s]%s%s;\n", array->type, array->name, array->size,
		              space, flash);
	if (writer->part == C_DECLARATIONS)
		return;
	buffer_printf(out, "%sconst %s %s[%s]%s%s = {\n", writer->part == C_WHOLE ? "static " : "",
	              array->type, array->name, array->size, space, flash);
	array->put_values(writer, out);
	buffer_puts(out, "};\n");
}

enum {
	TABLE,
	ANCHORS,
	INDEX,
	EXTRAS,
	EVENTS,
	LAYERS,
	RESTS,
	DRIVES,
	JOINTS,
	IMAGES,
	FRAMES,
	ARRAYS
};

static void list_arrays(const Writer *writer, Array *arrays)
{
	Pool *pool = writer->pool;
	const Table *table = writer->table;
	const CNames *names = &writer->c;
	const char *type = number_types[table->type].c_name;
	size_t channels = table->motion.channel_count,
	       width = table->encoding == ENCODE_CURVE ? table->curve.key_bytes : channels;
	const char *size = writer->part == C_DEFINITIONS
	                       ? pool_printf(pool, "%zu * %zu", table->rows, width)
	                       : pool_printf(pool, "%s * %s", names->size, names->row_width);
	arrays[TABLE] = (Array){type, writer->name, size, put_rows, NULL};
	if (names->events)
		arrays[EVENTS] = events_array(writer);
	if (writer->options->bare)
		return;
	if (table->encoding == ENCODE_DELTA)
		arrays[ANCHORS] = (Array){
		    table->type == TYPE_FLOAT ? type : "int32_t", names->anchors,
		    pool_printf(pool, "%zu * %zu", table->stops, channels), put_anchors,
		    pool_printf(
		        pool,
		        "For the runtime: the absolute values at every %dth row, and at each move's end.",
		        ANCHOR_STRIDE)};
	if (table->motion.move_count > 1)
		arrays[INDEX] = (Array){"uint32_t", names->index,
		                        pool_printf(pool, "%zu * 2", table->motion.move_count + 1),
		                        put_index, "For the runtime: where each move begins."};
	if (table->extra_count)
		arrays[EXTRAS] =
		    (Array){"uint32_t", names->extras, pool_printf(pool, "%zu", table->extra_count),
		            put_extras, "For the runtime: jumps and events."};
	if (table->motion.rig)
		c_rig_arrays(writer, arrays + LAYERS);
}

static void put_arrays(const Writer *writer, Buffer *out, const Array *arrays)
{
	if (writer->part != C_WHOLE)
		buffer_puts(out, "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
	for (const Array *array = arrays; array < arrays + IMAGES; array++)
		if (array->put_values)
			put_array(writer, out, array);
	if (writer->part != C_WHOLE)
		buffer_puts(out, "\n#ifdef __cplusplus\n}\n#endif\n");
}

/* The arrays of the looks stay in the header even beside a .c file, so that a game which does not
 * use them does not link them. */
static void put_looks(const Writer *writer, Buffer *out, const Array *arrays)
{
	Writer whole = *writer;
	if (writer->part == C_DECLARATIONS)
		whole.part = C_WHOLE;
	for (const Array *array = arrays + IMAGES; array < arrays + ARRAYS; array++)
		if (array->put_values)
			put_array(&whole, out, array);
	c_put_looks(writer, out);
}

/* Pointers of two types cannot be subtracted. sdcc cannot spell this one, so it compares sizes. */
static const char own_array[] =
    "\n/* The array itself. This fails to compile where a local variable hides its name. */\n"
    "#if !defined(KEYBAKE_ARRAY) && defined(__SDCC)\n"
    "#define KEYBAKE_ARRAY(a, type, n) (a + 0 * sizeof(char[sizeof a == n * sizeof(type) ? 1 : "
    "-1]))\n"
    "#elif !defined(KEYBAKE_ARRAY)\n"
    "#define KEYBAKE_ARRAY(a, type, n) (a + 0 * sizeof(&a - (const type (*)[n])a))\n"
    "#endif\n";

/* Where put_runtime_check cannot help, gcc and clang still quote this line in their errors. */
static const char clip_v2[] =
    "KB_CLIP_V2( /* if this is unknown, the keybake runtime is too old */";

/* An array as a macro's argument, on a line of its own. */
static void put_argument(Buffer *out, const Array *array, const char *after)
{
	if (array->put_values)
		buffer_printf(out, " \\\n\tKEYBAKE_ARRAY(%s, %s, %s)%s", array->name, array->type,
		              array->size, after);
	else
		buffer_printf(out, " NULL%s", after);
}

static void put_clip(const Writer *writer, Buffer *out, const Array *arrays)
{
	const Table *table = writer->table;
	const Motion *motion = &table->motion;
	const Curve *curve = &table->curve;
	const CNames *names = &writer->c;
	buffer_puts(out, own_array);
	buffer_printf(out, "\n/* For the runtime: static const kb_clip clip = %s; */\n", names->clip);
	buffer_printf(out, "#define %s %s", names->clip, table->extra_count ? clip_v2 : "KB_CLIP_V1(");
	for (int i = TABLE; i <= INDEX; i++)
		put_argument(out, &arrays[i], ",");
	buffer_printf(out, " \\\n\t%zu, %zu, %lu, %lu, %zu, %zu, ", table->steps, table->stops,
	              (unsigned long)motion->rate.num, (unsigned long)motion->rate.den,
	              motion->move_count, motion->channel_count);
	buffer_printf(out, "KB_%s, KB_%s, %d, %d, %d, %d, %d, %d, %d, %d, %zu, %ld%c",
	              str_upper(writer->pool, encoding_names[table->encoding]),
	              str_upper(writer->pool, number_types[table->type].name), table->frac_bits,
	              arrays[ANCHORS].put_values ? ANCHOR_SHIFT : 0, writer->options->progmem,
	              curve->frame_bits, curve->value_bits, curve->value_shift, curve->tangent_bits,
	              curve->tangent_shift, curve->key_bytes, (long)curve->value_base,
	              table->extra_count ? ',' : ')');
	if (table->extra_count)
		put_argument(out, &arrays[EXTRAS], ")");
	buffer_put(out, '\n');
	if (!motion->rig)
		return;
	buffer_printf(out, "\n/* For the runtime: static const kb_rig rig = %s; */\n", names->rig);
	bool has_bones = rig_has_bones(motion->rig);
	buffer_printf(out, "#define %s KB_RIG_V%d(%s, %zu,", names->rig, has_bones ? 2 : 1, names->clip,
	              motion->rig->count);
	for (int i = LAYERS, last = has_bones ? JOINTS : DRIVES; i <= last; i++)
		put_argument(out, &arrays[i], i < last ? "," : ")\n");
}

/* Without this, a runtime that lacks the stored format fails with "invalid initializer". A clip's
 * header does not include the runtime, so it can only check one that came before it. */
static void put_runtime_check(const Writer *writer, Buffer *out)
{
	const Rig *rig = writer->table->motion.rig;
	if (rig && rig_has_bones(rig))
		buffer_puts(out, "#ifndef KB_RIG_V2\n");
	else if (writer->table->extra_count && !writer->options->bare)
		buffer_puts(out, "#if defined(KB_CLIP_V1) && !defined(KB_CLIP_V2)\n");
	else
		return;
	buffer_puts(out, "#error \"The keybake runtime is too old for this table; "
	                 "update it with keybake --emit-runtime FOLDER\"\n#endif\n\n");
}

/* Neighbouring comments line up. */
static void put_defines(const CNames *names, Buffer *out)
{
	size_t column = 0;
	for (const Define *define = names->defines; define < names->defines + names->define_count;
	     define++) {
		if (define->comment && strlen(define->name) + strlen(define->value) > column)
			column = strlen(define->name) + strlen(define->value);
	}
	for (const Define *define = names->defines; define < names->defines + names->define_count;
	     define++) {
		if (define->name)
			buffer_printf(out, "#define %s %s", define->name, define->value);
		if (define->name && define->comment)
			buffer_printf(out, "%*s /* %s */",
			              (int)(column - strlen(define->name) - strlen(define->value)), "",
			              define->comment);
		buffer_put(out, '\n');
	}
	buffer_put(out, '\n');
}

/* Fills a comment's lines with words. */
typedef struct {
	Buffer *out;
	size_t column;
} Comment;

static void put_word(Comment *comment, const char *word)
{
	size_t width = strlen(" ") + utf8_length(word);
	if (comment->column + width > COMMENT_COLUMNS - strlen(" */")) {
		buffer_puts(comment->out, "\n *");
		comment->column = strlen(" *");
	}
	buffer_printf(comment->out, " %s", word);
	comment->column += width;
}

/* A file's name in plain ASCII, with nothing that could form a trigraph or join two lines. */
static void put_plain_name(Buffer *out, const char *name)
{
	while (*name) {
		uint32_t character = utf8_read(&name);
		bool is_plain =
		    character >= ' ' && character <= '~' && character != '?' && character != '\\';
		buffer_put(out, (char)(is_plain ? character : '_'));
	}
}

/* A word for a shell that cannot end a comment, start another or form a trigraph. Such pairs of
 * characters are always inside quotes, where two more quotes part them and mean nothing. */
static const char *comment_safe_word(Pool *pool, const char *value)
{
	Buffer word = {.pool = pool};
	for (const char *c = str_shell_word(pool, value); *c; c++) {
		buffer_put(&word, *c);
		if (str_after(c, "*/") || str_after(c, "/*") || str_after(c, "??"))
			buffer_puts(&word, "''");
	}
	return buffer_text(&word);
}

static void put_origin(const Writer *writer, Buffer *out)
{
	Pool *pool = writer->pool;
	const WriteOptions *options = writer->options;
	Buffer text = {.pool = pool};
	buffer_puts(&text, "Made by keybake from ");
	for (size_t i = 0; i < options->input_count; i++) {
		const char *input = options->inputs[i];
		buffer_puts(&text, i ? ", " : "");
		put_plain_name(&text, file_is_replaceable(input) ? file_name(input) : "standard input");
	}
	buffer_puts(&text, options->recipe.count ? " with" : ".");
	size_t count;
	char **words = str_split(pool, buffer_text(&text), ' ', &count);
	Comment comment = {out, strlen("/*")};
	buffer_puts(out, "/*");
	for (size_t i = 0; i < count; i++)
		put_word(&comment, words[i]);
	for (size_t i = 0; i < options->recipe.count; i++) {
		const Argument *argument = &options->recipe.arguments[i];
		const char *stop = i + 1 == options->recipe.count ? "." : "";
		const char *value = argument->value ? comment_safe_word(pool, argument->value) : "";
		if (str_ends(argument->lead, " ")) {
			put_word(&comment, pool_printf(pool, "--%s", argument->option));
			put_word(&comment, pool_printf(pool, "%s%s", value, stop));
		} else {
			put_word(&comment, pool_printf(pool, "%s%s%s", argument->lead, value, stop));
		}
	}
	put_word(&comment, "Do");
	put_word(&comment, "not");
	put_word(&comment, "edit.");
	buffer_puts(out, " */\n");
}

void write_c(const void *context, Buffer *out)
{
	const Writer *writer = context;
	const CNames *names = &writer->c;
	bool is_header = writer->part == C_WHOLE || writer->part == C_DECLARATIONS;
	Array arrays[ARRAYS] = {0};
	list_arrays(writer, arrays);
	put_origin(writer, out);
	if (is_header)
		buffer_printf(out, "#ifndef %s\n#define %s\n", names->guard, names->guard);
	buffer_put(out, '\n');
	if (writer->table->motion.rig)
		buffer_puts(out, "#include \"keybake_rig.h\"\n\n");
	else if (writer->table->type != TYPE_FLOAT || arrays[INDEX].put_values ||
	         arrays[EXTRAS].put_values || arrays[EVENTS].put_values)
		buffer_puts(out, "#include <stdint.h>\n\n");
	put_runtime_check(writer, out);
	if (writer->options->progmem)
		buffer_printf(out,
		              "#ifdef __AVR__\n#include <avr/pgmspace.h>\n#define %s "
		              "PROGMEM\n#else\n#define %s\n#endif\n\n",
		              names->flash, names->flash);
	if (writer->part != C_DEFINITIONS)
		put_defines(names, out);
	put_arrays(writer, out, arrays);
	if (writer->part != C_DEFINITIONS && !writer->options->bare)
		put_clip(writer, out, arrays);
	if (writer->part != C_DEFINITIONS && writer->table->motion.rig)
		put_looks(writer, out, arrays);
	if (is_header)
		buffer_puts(out, "\n#endif\n");
}
