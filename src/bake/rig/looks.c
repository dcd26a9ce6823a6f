/* What a game needs to draw each layer of a rig. */
#include "bake/rig/rig.h"
#include "base/files.h"
#include "base/unicode.h"
#include "model/limits.h"
#include "scene/drawing.h"

#include <string.h>

enum { MOST_FOLDERS = 64 };

/* A layer with no blend mode of its own takes its precomp's, unless that is collapsed. */
static Blend blend_of(const Instance *instance)
{
	Blend blend = instance->layer->looks.blend;
	for (const Instance *level = instance->precomp; level && blend == BLEND_NORMAL;
	     level = level->precomp) {
		const Layer *precomp = level->layer;
		if (!precomp->is_collapsed || precomp->effects || precomp->looks.has_mask)
			blend = precomp->looks.blend;
	}
	return blend;
}

/* The last `count` folders on an image's path that its name lacks, each with a slash after it. A
 * drive loses its colon and a home folder its tilde, so that the result is never absolute. */
static const char *last_folders(Pool *pool, const Image *image, size_t count)
{
	const char *path = image->path, *folders = "";
	if (!path)
		return folders;
	size_t end =
	    strlen(path) - strlen(str_ends(path, image->name) ? image->name : stored_path_name(path));
	while (end > 0 && count > 0) {
		size_t length = 0;
		while (length < end && !strchr("/\\:~", path[end - length - 1]))
			length++;
		end -= length ? length : 1;
		if (length && strspn(path + end, ".") < length) {
			folders = pool_printf(pool, "%.*s/%s", (int)length, path + end, folders);
			count--;
		}
	}
	return folders;
}

/* Two files may come from two machines, so between those only an image's own folder counts. */
bool look_alike(Pool *pool, const Instance *one, const Instance *other)
{
	const Looks *a = &one->layer->looks, *b = &other->layer->looks;
	size_t folders = one->source->file == other->source->file ? MOST_FOLDERS : 1;
	if (a->kind != b->kind || a->colour != b->colour || a->footage.count != b->footage.count ||
	    blend_of(one) != blend_of(other))
		return false;
	return a->image.path == b->image.path ||
	       str_same(last_folders(pool, &a->image, folders), last_folders(pool, &b->image, folders));
}

/* Two images clash if they have the same key. Numbered sequences clash whatever their first
 * numbers. */
static const char *clash_key(Pool *pool, const Looks *looks, size_t folders)
{
	const Footage *footage = &looks->footage;
	const char *name = looks->image.name;
	if (footage->folder && footage->count)
		name = pool_printf(pool, "%s#%s", footage->prefix, footage->suffix);
	return unicode_key(pool,
	                   pool_printf(pool, "%s%s", last_folders(pool, &looks->image, folders), name));
}

static const Looks *looks_with_image(const RigLayer *layer)
{
	return layer->art && layer->art->layer->looks.image.name ? &layer->art->layer->looks : NULL;
}

/* For each layer, how many folders its image needs to differ from every other. */
static size_t *count_folders(Pool *pool, const Rig *rig)
{
	size_t *counts = POOL_NEW(pool, size_t, rig->count);
	const char **keys = POOL_NEW(pool, const char *, rig->count);
	for (size_t round = 0, clashes = 1; clashes && round < MOST_FOLDERS; round++) {
		Map images = {.pool = pool}, users = {.pool = pool};
		for (size_t i = 0; i < rig->count; i++) {
			const Looks *looks = looks_with_image(&rig->layers[i]);
			keys[i] = looks ? clash_key(pool, looks, counts[i]) : NULL;
			if (looks && map_add(&images, NULL, clash_key(pool, looks, MOST_FOLDERS)))
				map_add(&users, NULL, keys[i]);
		}
		clashes = 0;
		for (size_t i = 0; i < rig->count; i++) {
			bool clashing = keys[i] && map_get(&users, NULL, keys[i]) > 1;
			counts[i] += clashing;
			clashes += clashing;
		}
	}
	return counts;
}

/* Adds the layer's sequence to the rig's images, once. `lists` has where each sequence begins. */
static bool list_images(const Baker *baker, Rig *rig, RigLayer *layer, const char *folders,
                        Map *lists)
{
	Pool *pool = baker->pool;
	const Footage *footage = &layer->art->layer->looks.footage;
	size_t *first =
	    map_slot(lists, footage->images, pool_printf(pool, "%zu %s", footage->count, layer->image));
	if (!*first) {
		if (footage->count > LIMIT_IMAGES - rig->image_count)
			return diag_error(baker->diag, (Place){.file = layer->art->source->file},
			                  "more images than the limit of %d; choose fewer layers with --select",
			                  LIMIT_IMAGES);
		*first = rig->image_count + 1;
		for (size_t i = 0; i < footage->count; i++)
			POOL_APPEND(pool, rig->images, rig->image_count,
			            pool_printf(pool, "%s%s", folders, footage_image(pool, footage, i).name));
	}
	layer->look.first_image = *first;
	return true;
}

static LookKind kind_of(const Looks *looks)
{
	switch (looks->kind) {
	case LAYER_IS_SOLID:
		return LOOK_SOLID;
	case LAYER_IS_IMAGE:
		return LOOK_IMAGE;
	case LAYER_IS_SHAPE:
		return LOOK_SHAPE;
	case LAYER_IS_TEXT:
		return LOOK_TEXT;
	default:
		return LOOK_OTHER;
	}
}

static void describe(Evaluator *evaluator, RigLayer *layer)
{
	const Looks *looks = &layer->art->layer->looks;
	if (looks->width > 0 && looks->height > 0) {
		layer->width = looks->width;
		layer->height = looks->height;
	}
	layer->look = (RigLook){.kind = kind_of(looks),
	                        .blend = blend_of(layer->art),
	                        .colour = looks->colour,
	                        .width = layer->width,
	                        .height = layer->height,
	                        .image_count = looks->footage.count};
	if (looks->kind != LAYER_IS_SHAPE)
		return;
	double frame = instance_first_showing(evaluator, layer->art);
	Bounds bounds = drawing_of(evaluator, layer->art, frame, false, NULL).bounds;
	layer->look.left = bounds.x.low;
	layer->look.top = bounds.y.low;
	layer->look.width = bounds.x.high - bounds.x.low;
	layer->look.height = bounds.y.high - bounds.y.low;
}

bool give_looks(const Baker *baker, Rig *rig)
{
	Pool *pool = baker->pool;
	const size_t *folder_counts = count_folders(pool, rig);
	Map lists = {.pool = pool};
	for (size_t i = 0; i < rig->count; i++) {
		RigLayer *layer = &rig->layers[i];
		const Looks *looks = looks_with_image(layer);
		if (layer->art)
			describe(baker->evaluator, layer);
		if (!looks)
			continue;
		const char *folders = last_folders(pool, &looks->image, folder_counts[i]);
		layer->image = pool_printf(pool, "%s%s", folders, looks->image.name);
		if (footage_is_sequence(&looks->footage) &&
		    !list_images(baker, rig, layer, folders, &lists))
			return false;
	}
	return true;
}

void take_frames(const Baker *baker, Rig *rig)
{
	const Motion *motion = baker->motion;
	bool closes = baker->options->loop == LOOP_WRAP || baker->options->loop == LOOP_CLOSE;
	for (size_t m = 0; m < motion->move_count; m++)
		rig->frame_count += motion->moves[m].steps + 1;
	for (RigLayer *layer = rig->layers; layer < rig->layers + rig->count; layer++)
		if (layer->look.image_count)
			layer->look.frames = POOL_NEW(baker->pool, uint32_t, rig->frame_count);
	for (size_t m = 0, row = 0; m < motion->move_count; row += motion->moves[m++].steps + 1) {
		const Move *move = &motion->moves[m];
		const Part *parts = move->selection->parts;
		for (const Part *part = parts; part < parts + move->selection->part_count; part++) {
			uint32_t *frames = rig->layers[part->layer].look.frames;
			for (size_t n = 0; part->frame_channel && n <= move->steps; n++)
				frames[row + n] =
				    (uint32_t)move->samples[part->frame_channel][closes ? n % move->steps : n];
		}
	}
}
