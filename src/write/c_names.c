/* The names and defines of a C header. */
#include "model/rig.h"
#include "write/writer.h"

#include <string.h>

/* Of C, C++ and Objective-C. */
static const char keywords[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t "
    "char16_t char32_t class co_await co_return co_yield compl concept const const_cast "
    "consteval constexpr constinit continue decltype default delete do double dynamic_cast else "
    "enum explicit export extern false float for friend goto id if inline int long mutable "
    "namespace new nil noexcept not not_eq nullptr operator or or_eq private protected public "
    "register reinterpret_cast requires restrict return self short signed sizeof static "
    "static_assert static_cast struct super switch template this thread_local throw true try "
    "typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while xor "
    "xor_eq ";

/* Of the C library, POSIX, Arduino and the compilers' own macros. */
static const char library_names[] =
    " abort abs accept access acos alarm asin assert atan atan2 atexit atof atoi bind bit boolean "
    "brk byte calloc cbrt ceil clock close complex connect constrain cos cosh creat daemon "
    "daylight degrees delay div dup erf errno exit exp exp2 fabs fclose floor fma fmax fmin fmod "
    "fopen fork fprintf free gamma getc getchar gets hypot index j0 j1 jn kill labs link linux "
    "listen log log10 log2 loop main malloc map max memcpy memset micros millis min nan nice "
    "open pause pipe poll pow printf putc putchar puts qsort radians raise rand random read "
    "realloc remainder remove rename rewind rindex rint round scanf select send setup shutdown "
    "signal sin sinh sleep socket sq sqrt srand stat std stderr stdin stdout strlen swab sync "
    "system tan tanh time times timezone tone trunc truncate unix wait word write y0 y1 yield yn "
    "BOOL Class EOF FILE HIGH IMP INPUT LOW NAN NO NULL OUTPUT PI SEL Serial Servo YES ";

static bool is_listed(const char *name, const char *list)
{
	size_t length = strlen(name);
	for (const char *at = strstr(list + 1, name); at; at = strstr(at + 1, name))
		if (at[-1] == ' ' && at[length] == ' ')
			return true;
	return false;
}

const char *write_name_fault(const char *name)
{
	if (!str_is_identifier(name))
		return "is not a name that C allows (letters, digits and underscores, with no digit first)";
	if (is_listed(name, keywords))
		return "is a keyword of C or C++";
	if (is_listed(name, library_names) ||
	    (str_ends(name, "_t") &&
	     (str_after(name, "int") || str_after(name, "uint") || str_same(name, "size_t"))))
		return "is already taken by a well-known library";
	if (str_after(name, "kb_") || str_after(name, "kbi_") || str_among(name, "kb|kbi") ||
	    (name[0] == '_' && (name[1] == '_' || isupper(name[1]))))
		return "is reserved for the runtime or the compiler";
	return NULL;
}

static const char *macro(const Writer *writer, const char *suffix)
{
	return pool_printf(writer->pool, "%s_%s", writer->c.prefix, suffix);
}

static const char *claim(CNames *names, const char *name)
{
	if (name && !map_add(&names->taken, NULL, name) && !names->twice)
		names->twice = name;
	return name;
}

static const char *side_array(Writer *writer, const char *suffix)
{
	return claim(&writer->c, pool_printf(writer->pool, "%s_%s", writer->name, suffix));
}

static void define(Writer *writer, const char *name, const char *value, const char *comment)
{
	POOL_APPEND(writer->pool, writer->c.defines, writer->c.define_count,
	            (Define){claim(&writer->c, name), value, comment});
}

static void define_count(Writer *writer, const char *name, size_t value, const char *comment)
{
	define(writer, name, pool_printf(writer->pool, "%zu", value), comment);
}

static void define_start(Writer *writer, const char *name, const Move *move)
{
	enum { VALUES_A_LINE = 6 };
	Buffer list = {.pool = writer->pool};
	buffer_puts(&list, "{ ");
	for (size_t c = 0; c < writer->table->motion.channel_count; c++) {
		if (c > 0)
			buffer_puts(&list, c % VALUES_A_LINE ? ", " : ", \\\n\t");
		c_put_number(&list, writer->table, move->samples[c][0]);
	}
	buffer_puts(&list, " }");
	define(writer, name, buffer_text(&list), NULL);
}

static const char *size_comment(const Writer *writer)
{
	const Table *table = writer->table;
	if (table->encoding == ENCODE_CURVE)
		return "rows: keys that only the runtime reads";
	if (table->encoding != ENCODE_DELTA)
		return "rows of absolute values";
	if (table->motion.move_count > 1)
		return "rows of deltas";
	return pool_printf(writer->pool, "rows: wrap when i >= %s", writer->c.size);
}

static void define_table(Writer *writer)
{
	const Table *table = writer->table;
	const Motion *motion = &table->motion;
	CNames *names = &writer->c;
	bool is_curve = table->encoding == ENCODE_CURVE;
	define_count(writer, names->size, table->rows, size_comment(writer));
	define_count(writer, macro(writer, "CHANNELS"), motion->channel_count,
	             is_curve ? "values in a sample" : "values in a row");
	if (is_curve)
		define_count(writer, names->row_width, table->curve.key_bytes, NULL);
	define_count(writer, macro(writer, "MOVES"), motion->move_count, NULL);
	define_count(writer, macro(writer, "FPS_NUM"), motion->rate.num, NULL);
	define_count(writer, macro(writer, "FPS_DEN"), motion->rate.den, NULL);
	if (table->type != TYPE_FLOAT)
		define_count(writer, macro(writer, "FRAC_BITS"), (size_t)table->frac_bits,
		             table->frac_bits
		                 ? pool_printf(writer->pool, "%.0f stored units make 1", table->scale)
		                 : NULL);
	if (names->events)
		define_count(writer, macro(writer, "EVENTS"), names->event_count, "rows of events");
	if (!motion->rig)
		define_start(writer, macro(writer, "START"), motion->moves);
}

static void define_index(Writer *writer, const char *kind, const char *name, size_t index)
{
	if (index == 0)
		define(writer, NULL, NULL, NULL);
	define_count(
	    writer,
	    macro(writer, pool_printf(writer->pool, "%s_%s", kind, str_upper(writer->pool, name))),
	    index, NULL);
}

static void define_indexes(Writer *writer)
{
	const Motion *motion = &writer->table->motion;
	const Rig *rig = motion->rig;
	if (rig) {
		define(writer, macro(writer, "WIDTH"), pool_printf(writer->pool, "%.9g", rig->width), NULL);
		define(writer, macro(writer, "HEIGHT"), pool_printf(writer->pool, "%.9g", rig->height),
		       NULL);
		define_count(writer, macro(writer, "LAYERS"), rig->count, NULL);
	}
	for (size_t i = 0; i < (rig ? rig->count : motion->channel_count); i++)
		define_index(writer, rig ? "LAYER" : "CH",
		             rig ? rig->layers[i].id : motion->channels[i].name, i);
	for (size_t id = 0; id < motion->event_name_count; id++)
		define_index(writer, "EVENT", motion->event_names[id], id);
	for (size_t m = 0; rig && motion->named && m < motion->move_count; m++)
		define_index(writer, "MOVE", motion->moves[m].name, m);
}

static void define_move(Writer *writer, size_t m, size_t first_event)
{
	Pool *pool = writer->pool;
	const Move *move = &writer->table->motion.moves[m];
	const char *name = macro(writer, pool_printf(pool, "MOVE_%s", str_upper(pool, move->name)));
	define(writer, NULL, NULL, NULL);
	define_count(writer, name, m, NULL);
	define_count(writer, pool_printf(pool, "%s_FIRST", name), writer->table->moves[m].first_row,
	             NULL);
	define_count(writer, pool_printf(pool, "%s_SIZE", name), writer->table->moves[m].rows, NULL);
	define_start(writer, pool_printf(pool, "%s_START", name), move);
	if (!writer->c.events)
		return;
	define_count(writer, pool_printf(pool, "%s_FIRST_EVENT", name), first_event, NULL);
	define_count(writer, pool_printf(pool, "%s_EVENTS", name), move->event_count, NULL);
}

/* C has no empty array, so a list of no texts has a null pointer. */
static void define_texts(Writer *writer, const char *suffix, const char *const *texts, size_t count)
{
	Buffer list = {.pool = writer->pool};
	buffer_puts(&list, count ? "{" : "{ 0");
	for (size_t i = 0; i < count; i++) {
		buffer_puts(&list, i ? ", \\\n\t" : " \\\n\t");
		c_put_string(&list, texts[i]);
	}
	buffer_puts(&list, " }");
	define(writer, macro(writer, suffix), buffer_text(&list), NULL);
}

static void define_titles(Writer *writer)
{
	const Motion *motion = &writer->table->motion;
	if (writer->options->bare || !(motion->named || motion->rig || writer->options->events))
		return;
	const char **titles = POOL_NEW(writer->pool, const char *, motion->move_count);
	for (size_t m = 0; m < motion->move_count; m++)
		titles[m] = motion->moves[m].title;
	define(writer, NULL, NULL, NULL);
	define_texts(writer, "NAMES_OF_MOVES", titles, motion->move_count);
	define_texts(writer, "NAMES_OF_EVENTS", motion->event_titles, motion->event_name_count);
}

bool c_names(Writer *writer, Diag *diag)
{
	Pool *pool = writer->pool;
	const Motion *motion = &writer->table->motion;
	CNames *names = &writer->c;
	names->taken.pool = pool;
	names->prefix = str_upper(pool, claim(names, writer->name));
	names->guard = claim(names, pool_printf(pool, "KEYBAKE_DATA_%s_H", names->prefix));
	names->size =
	    writer->options->size_define ? writer->options->size_define : macro(writer, "SIZE");
	names->row_width =
	    macro(writer, writer->table->encoding == ENCODE_CURVE ? "KEY_BYTES" : "CHANNELS");
	names->flash = claim(names, macro(writer, "FLASH"));
	names->clip = claim(names, macro(writer, "CLIP"));
	names->anchors = side_array(writer, "anchors");
	names->index = side_array(writer, "index");
	if (writer->table->extra_count && !writer->options->bare)
		names->extras = side_array(writer, "extras");
	if (writer->options->bare && writer->options->events) {
		names->events = side_array(writer, "events");
		for (size_t m = 0; m < motion->move_count; m++)
			names->event_count += motion->moves[m].event_count;
	}
	if (motion->rig) {
		names->rig = claim(names, macro(writer, "RIG"));
		names->layers = side_array(writer, "layers");
		names->rests = side_array(writer, "rests");
		names->drives = side_array(writer, "drives");
		if (rig_has_bones(motion->rig))
			names->joints = side_array(writer, "joints");
		names->looks = claim(names, macro(writer, "LOOKS"));
		if (motion->rig->image_count)
			names->images = side_array(writer, "images");
		if (rig_film_count(motion->rig))
			names->frames = side_array(writer, "frames");
	}
	define_table(writer);
	define_indexes(writer);
	for (size_t m = 0, events = 0; motion->named && !motion->rig && m < motion->move_count; m++) {
		define_move(writer, m, events);
		events += motion->moves[m].event_count;
	}
	define_titles(writer);
	return !names->twice ||
	       diag_error(
	           diag, NOWHERE,
	           "the header would define %s twice; rename a move, or change --name or --size-define",
	           names->twice);
}
