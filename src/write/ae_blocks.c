/* Sorts channels into layers and blocks, and gives each block its heading. */
#include "base/pairs.h"
#include "write/ae.h"

#include <stdlib.h>
#include <string.h>

/* Puts _ before whatever could start a formula. A spreadsheet ignores a quote before the sign, as
 * in "=1+1", and may start a new cell at a comma or semicolon. */
void ae_put_text(Buffer *out, const char *text)
{
	for (const char *c = text; *c; c++) {
		const char *sign = c == text || strchr(",;", c[-1]) ? c + strspn(c, " \"") : "";
		if (*sign &&
		    (*c == '"' || strchr("=+-@", *sign) || str_after(sign, "＝") || str_after(sign, "＠")))
			buffer_put(out, '_');
		buffer_put(out, *c);
	}
}

/* The part of a track's path that stands for its layer. A table is one layer. */
static const Address *layer_path(const Track *track)
{
	if (track->type == TRACK_HEADING)
		return layer_path(track->keyed);
	if (track->instance)
		return track->instance->owner->path;
	const Address *path = track->path;
	while (track->source->facts.has_headings && path->parent != track->source->root)
		path = path->parent;
	return track->source->facts.has_headings ? path : track->source->root;
}

/* Whether the track may be one of its layer's own properties, and not a group's or an effect's. */
static bool is_on_layer(const Track *track)
{
	const Address *parent = track->path->parent, *layer = layer_path(track);
	if (track->type == TRACK_HEADING || (!track->instance && !track->source->facts.has_headings))
		return true;
	return parent == layer ||
	       (!track->instance && parent->parent == layer && str_same(parent->key, "transform"));
}

/* Only Position and Rotation come as single axes, such as X Position and Y Rotation. */
static bool fits(const AeBlock *block, int property, char letter)
{
	if (property == TRANSFORM_SKEW || property == TRANSFORM_SKEW_AXIS ||
	    block->track->kind == KIND_RADIANS)
		return false;
	if (!block->is_whole)
		return (property == TRANSFORM_POSITION || property == TRANSFORM_ROTATION) &&
		       strchr("xyz", letter);
	size_t components =
	    property == AE_TIME_REMAP ? 1 : (size_t)transform_members[property].components;
	return block->count == components || (components == 3 && block->count == 2);
}

static const char *property_name(int property)
{
	return property == AE_TIME_REMAP ? "Time Remap" : transform_members[property].name;
}

static int property_of_slug(Pool *pool, const char *slug)
{
	int property = 0;
	while (property < AE_NO_PROPERTY && strcmp(slug, str_slug(pool, property_name(property))) != 0)
		property++;
	return property;
}

/* A World track takes the place of the keyed one, unless that is there too. `uses` counts the
 * tracks of each name on each layer. */
static int find_property(Pool *pool, const AeBlock *block, char letter, const Map *uses)
{
	const Address *layer = layer_path(block->track);
	const char *slug = str_slug(pool, block->track->path->name), *keyed = str_after(slug, "world_");
	if (!is_on_layer(block->track) || map_get(uses, layer, slug) > 1 ||
	    (keyed && map_get(uses, layer, keyed)))
		return AE_NO_PROPERTY;
	int property = property_of_slug(pool, keyed ? keyed : slug);
	return property < AE_NO_PROPERTY && fits(block, property, letter) ? property : AE_NO_PROPERTY;
}

static void put_parts(Buffer *out, const Address *path, const Address *layer)
{
	if (!path || path == layer)
		return;
	put_parts(out, path->parent, layer);
	if (path->name) {
		buffer_puts(out, out->size ? "\t" : "");
		ae_put_text(out, path->name);
	}
}

static void put_heading(AeBlock *block, const Channel *channel)
{
	Buffer *out = &block->heading;
	const Track *track = channel->track->point ? channel->track : block->track;
	char axis = (char)toupper(channel_letter(channel));
	if (block->property < AE_NO_PROPERTY) {
		buffer_puts(out, block->property == AE_TIME_REMAP ? "" : "Transform\t");
		if (!block->is_whole)
			buffer_printf(out, "%c ", axis);
		buffer_puts(out, property_name(block->property));
		return;
	}
	/* What has no place of its own on a layer goes among its effects, where no name can look like
	 * some other kind of line. */
	bool is_part = !block->is_whole && !track->point;
	if (is_on_layer(track) && (is_part || track->derived || !track->source->facts.has_headings)) {
		buffer_puts(out, "Effects");
		put_parts(out, track->path,
		          track->source->facts.has_headings ? track->path->parent : layer_path(track));
	} else {
		put_parts(out, track->path, layer_path(track));
	}
	if (is_part)
		buffer_printf(out, " %c", axis);
}

/* A colour or an Orientation cannot do without any of its components. */
static AeBlock block_at(Pool *pool, const Motion *motion, size_t first)
{
	const Channel *channels = motion->channels + first;
	const Track *track = channel_owner(channels);
	bool is_colour = track->is_colour;
	const char *order = is_colour ? "argb" : "xyzw";
	size_t run = 0, least = track->kind == KIND_ORIENTATION ? 3 : 2;
	if (is_colour)
		least = MAX_COMPONENTS;
	while (order[run] && first + run < motion->channel_count &&
	       channels[run].track == channels->track && channel_letter(&channels[run]) == order[run])
		run++;
	return (AeBlock){.track = track,
	                 .first = first,
	                 .count = run >= least ? run : 1,
	                 .is_whole = run >= least || !track->letters[0],
	                 .heading.pool = pool};
}

static int compare_blocks(const void *a, const void *b)
{
	const AeBlock *x = a, *y = b;
	if (x->layer != y->layer)
		return x->layer < y->layer ? -1 : 1;
	return (x->first > y->first) - (x->first < y->first);
}

AeBlock *ae_blocks(Pool *pool, const Motion *motion, size_t *count)
{
	AeBlock *blocks = POOL_NEW(pool, AeBlock, motion->channel_count);
	Map uses = {.pool = pool};
	Set seen = {.pairs.pool = pool};
	Pairs by_layer = {.pool = pool};
	*count = 0;
	for (size_t c = 0, layer_count = 0; c < motion->channel_count; *count += 1) {
		AeBlock *block = &blocks[*count];
		*block = block_at(pool, motion, c);
		c += block->count;
		const Address *layer = layer_path(block->track);
		const AeBlock *earlier = pairs_get(&by_layer, (uintptr_t)layer, 0);
		block->layer = earlier ? earlier->layer : layer_count++;
		pairs_put(&by_layer, (uintptr_t)layer, 0, block);
		if (is_on_layer(block->track) && set_add(&seen, block->track))
			map_add(&uses, layer, str_slug(pool, block->track->path->name));
	}
	for (AeBlock *block = blocks; block < blocks + *count; block++) {
		const Channel *channel = &motion->channels[block->first];
		block->property = find_property(pool, block, channel_letter(channel), &uses);
		put_heading(block, channel);
	}
	qsort(blocks, *count, sizeof *blocks, compare_blocks);
	return blocks;
}
