/* The top of the picture: what was baked, from where, and into how many bytes. */
#include "model/rig.h"
#include "scene/scene.h"
#include "write/svg/svg.h"

/* In characters. */
enum { TITLE_LETTERS = 60, LINE_LETTERS = 140 };

static void add_once(NameList *list, Map *seen, const char *name)
{
	if (map_add(seen, list, name))
		names_add(list, name);
}

static void put_list(Buffer *line, const char *noun, const NameList *list)
{
	if (list->count)
		buffer_printf(line, ", %s%s %s", noun, plural(list->count),
		              names_text(line->pool, list, "'"));
}

/* The files, compositions and layers that the moves came from. */
static const char *origin_of(Pool *pool, const Motion *motion)
{
	NameList files = {0}, compositions = {0}, layers = {0};
	Map seen = {.pool = pool};
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		for (size_t c = 0; c < move->selection->count; c++) {
			const Track *track = move->selection->channels[c].track;
			add_once(&files, &seen, file_name(track->source->file));
			if (track->source->composition)
				add_once(&compositions, &seen, track->source->composition);
			if (track->instance && !motion->rig)
				add_once(&layers, &seen,
				         address_text(pool, track->instance->owner->path, WHOLE_ADDRESS));
		}
	}
	Buffer line = {.pool = pool};
	buffer_puts(&line, names_text(pool, &files, ""));
	put_list(&line, "composition", &compositions);
	put_list(&line, "layer", &layers);
	map_drop(&seen);
	return svg_escaped(pool, buffer_text(&line), LINE_LETTERS);
}

void svg_draw_title(const Writer *writer, Buffer *out, double left, size_t moves_drawn)
{
	Pool *pool = writer->pool;
	const Table *table = writer->table;
	const Motion *motion = &table->motion;
	const char *type = table->encoding == ENCODE_CURVE ? "integer" : number_types[table->type].name;
	size_t count = motion->rig ? motion->rig->count : motion->channel_count;
	svg_text(out, left, 44, "title", "%s", str_shorten(pool, writer->name, TITLE_LETTERS));
	svg_text(out, left, 68, "label", "%s", origin_of(pool, motion));
	svg_text(out, left, 88, "lead",
	         "%zu move%s, %zu %s%s, %.6g fps; %zu bytes as a%s %s %s table%s", motion->move_count,
	         plural(motion->move_count), count, motion->rig ? "layer" : "channel", plural(count),
	         rate_fps(motion->rate), table_bytes(table), *type == 'i' ? "n" : "", type,
	         encoding_names[table->encoding],
	         moves_drawn < motion->move_count
	             ? pool_printf(pool, "; only the first %zu moves are drawn", moves_drawn)
	             : "");
}
