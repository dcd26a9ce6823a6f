/* The motion as it will play, as keyframe text: one document for each move. */
#include "scene/scene.h"
#include "write/writer.h"

#include <string.h>

/* The text must have a size for the layer, though keybake does not know it. */
enum { LAYER_PIXELS = 100 };

/* Channels that go into one block: a track's components in their order, or one of them alone. */
typedef struct {
	const Track *track;
	size_t first, count;
	bool is_whole;
	Buffer heading;
} Block;

/* The property that a track can be pasted onto, or NULL. */
static const char *transform_name(Pool *pool, const Track *track)
{
	const char *slug = str_slug(pool, track->path->name), *plain = str_after(slug, "world_");
	for (LayerProperty p = 0; p < LAYER_PROPERTIES; p++)
		if ((p <= LAYER_OPACITY || p == LAYER_ORIENTATION) &&
		    str_same(plain ? plain : slug, str_slug(pool, layer_properties[p].name)))
			return layer_properties[p].name;
	return NULL;
}

/* A part that starts like a formula would run as one if the text were pasted into a spreadsheet. */
static void put_parts(Buffer *out, const Path *path)
{
	const Path *up = path_up(path);
	if (up)
		put_parts(out, up);
	buffer_printf(out, "%s%s%s", out->size ? "\t" : "", strchr("=+-@", path->name[0]) ? "_" : "",
	              path->name);
}

static void name_block(const Writer *writer, Block *block, Map *uses)
{
	const Track *track = block->track;
	const char *name = transform_name(writer->pool, track);
	const Path *top = track->path;
	while (path_up(top))
		top = path_up(top);
	Buffer *heading = &block->heading;
	char letter = channel_letter(&writer->table->motion.channels[block->first]);
	const char *axis = block->is_whole ? "" : str_upper(writer->pool, (char[]){letter, ' ', '\0'});
	bool is_foreign = !track->source->facts.has_headings;
	bool is_transform =
	    is_foreign || !path_up(track->path) || str_same(path_up(track->path)->key, "transform");
	if (name && is_transform && map_get(uses, NULL, name) == 1) {
		buffer_printf(heading, "Transform\t%s%s", axis, name);
		return;
	}
	/* Only a heading from After Effects is sure not to look like some other kind of line. */
	if (is_foreign || top == track->source->root || str_after(top->name, "Layer "))
		buffer_puts(heading, "Effects");
	if (!block->is_whole && name && track->kind == KIND_POINT) {
		if (path_up(track->path))
			put_parts(heading, path_up(track->path));
		buffer_printf(heading, "\t%s%s", axis, name);
		return;
	}
	put_parts(heading, track->path);
	if (!block->is_whole)
		buffer_printf(heading, " %c", *axis);
}

static Block *find_blocks(const Writer *writer, size_t *count)
{
	const Motion *motion = &writer->table->motion;
	Block *blocks = NULL;
	Map uses = {.pool = writer->pool}, seen = {.pool = writer->pool};
	*count = 0;
	for (size_t c = 0; c < motion->channel_count; c += blocks[*count - 1].count) {
		const Track *track = channel_owner(&motion->channels[c]);
		const char *order = track->letters[0] == 'a' ? "argb" : "xyzw",
		           *name = transform_name(writer->pool, track);
		size_t run = 0;
		while (order[run] && c + run < motion->channel_count &&
		       motion->channels[c + run].track == motion->channels[c].track &&
		       channel_letter(&motion->channels[c + run]) == order[run])
			run++;
		Block block = {
		    track, c, run > 1 ? run : 1, run > 1 || !track->letters[0], {.pool = writer->pool}};
		POOL_APPEND(writer->pool, blocks, *count, block);
		if (name && (*map_slot(&seen, track, ""))++ == 0)
			++*map_slot(&uses, NULL, name);
	}
	for (size_t b = 0; b < *count; b++)
		name_block(writer, &blocks[b], &uses);
	return blocks;
}

static void put_labels(Buffer *out, const Block *block, size_t columns)
{
	Kind kind = block->track->kind;
	const char *unit = kind_is_point(kind) ? "pixels" : kind_is_angle(kind) ? "degrees" : "";
	if (kind == KIND_SCALE || str_ends(block->track->path->key, "opacity"))
		unit = "percent";
	buffer_puts(out, "\tFrame\t");
	if (block->track->letters[0] == 'a' && columns == MAX_COMPONENTS)
		buffer_puts(out, "alpha \tred \tgreen \tblue \t");
	else if (columns == 1)
		buffer_printf(out, "%s\t", unit);
	else
		for (size_t c = 0; c < (kind == KIND_ORIENTATION && columns == 3 ? 1 : columns); c++)
			buffer_printf(out, "%c%s%s\t", "XYZW"[c], *unit ? " " : "", unit);
	buffer_put(out, '\n');
}

/* A layer's Transform has three values even in 2D. */
static void put_block(Buffer *out, const Table *table, const Move *move, Block *block)
{
	const char *heading = buffer_text(&block->heading);
	bool is_scale = block->track->kind == KIND_SCALE;
	bool adds_z = block->count == 2 && str_after(heading, "Transform\t") &&
	              (is_scale || kind_is_point(block->track->kind));
	buffer_printf(out, "%s\n", heading);
	put_labels(out, block, block->count + adds_z);
	for (size_t n = 0; n <= move->steps; n++) {
		buffer_put(out, '\t');
		number_put(out, (double)n, 0);
		for (size_t c = block->first; c < block->first + block->count; c++) {
			buffer_put(out, '\t');
			number_put_short(out, table_played(table, move, n, c), table_shown_decimals(table));
		}
		buffer_puts(out, !adds_z ? "\t\n" : is_scale ? "\t100\t\n" : "\t0\t\n");
	}
	buffer_put(out, '\n');
}

void write_ae(const void *context, Buffer *out)
{
	const Writer *writer = context;
	const Motion *motion = &writer->table->motion;
	size_t count;
	Block *blocks = find_blocks(writer, &count);
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		buffer_puts(out, "Adobe After Effects 8.0 Keyframe Data\n\n\tUnits Per Second\t");
		number_put_short(out, rate_fps(motion->rate), NUMBER_MAX_DECIMALS);
		buffer_printf(out,
		              "\n\tSource Width\t%d\n\tSource Height\t%d\n\tSource Pixel Aspect Ratio\t1\n"
		              "\tComp Pixel Aspect Ratio\t1\n\n",
		              LAYER_PIXELS, LAYER_PIXELS);
		for (size_t b = 0; b < count; b++)
			put_block(out, writer->table, move, &blocks[b]);
		buffer_puts(out, "\nEnd of Keyframe Data\n");
	}
}
