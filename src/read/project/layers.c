/* A composition's layers and markers, and those of its precomps, to a scene. */
#include "base/files.h"
#include "base/unicode.h"
#include "read/project/layer.h"

/* Where things are in an ldta chunk, which describes a layer. */
enum {
	ID = 0,
	STRETCH = 8,
	START = 12,
	IN_POINT = 20,
	OUT_POINT = 28,
	FLAGS = 37,
	BLEND_MODE = 99,
	MATTE = 107,
	STRETCH_DENOMINATOR = 108,
	TYPE = 128,
	PARENT = 132,
	LIGHT_TYPE = 139,
	MATTE_ID = 160
};

/* The bits of the three bytes of flags. */
enum {
	VISIBLE = 1 << 0,
	EFFECTS_ON = 1 << 2,
	COLLAPSED = 1 << 7,
	AUTO_ORIENT = 1 << 8,
	ADJUSTMENT = 1 << 9,
	THREE_D = 1 << 10,
	SOLO = 1 << 11,
	FACES_CAMERA = 1 << 13,
	TWO_NODE = 1 << 14,
	NULL_LAYER = 1 << 15,
	GUIDE = 1 << 17
};

/* Where things are in a composition's cdta, and in a marker's NmHd. */
enum { WORK_START = 28, WORK_END = 36, SWITCHES = 139, KEEPS_RATE_BIT = 5, RULER_START = 164 };
enum { MARKER_DURATION = 8 };
enum { POINT_LIGHT = 2 };
enum { NORMAL_MODE = 2, ADD_MODE = 4, MULTIPLY_MODE, SCREEN_MODE };

/* A reversed layer's time runs this far ahead of its bar in the timeline, so that its first frame
 * is its source's last, and not the blank one after that. */
#define REVERSE_SECONDS (1.0 / 3000)

static double ratio_at(Chunk chunk, size_t at)
{
	return chunk_ratio(chunk, at, at + 4);
}

static bool damaged(Project *project, const char *part, const char *owner, const char *name)
{
	return reader_error(project->reader, 0, "the %s of %s '%s' is damaged; save the project again",
	                    part, owner, name);
}

static bool read_clock(Project *project, const Item *holder, Chunk header, LayerClock *clock)
{
	*clock = (LayerClock){project->reader->pool, item_fps(holder), ratio_at(header, START),
	                      chunk_ratio(header, STRETCH, STRETCH_DENOMINATOR)};
	return isfinite(clock->start + clock->stretch) && clock->stretch != 0;
}

/* The times are the keys of one list, and the names and durations are in another. */
static bool read_markers(const LayerClock *clock, Chunk group, Marker **markers, size_t *count)
{
	Chunk list = chunk_member(group, "ADBE Marker"), details = chunk_find(list, "mrky"), detail;
	KeyRecords records;
	if (!project_records(chunk_find(list, "tdbs"), &records))
		return false;
	for (size_t i = 0; i < records.count; i++) {
		if (!chunk_next(&details, &detail))
			return false;
		Chunk header = chunk_find(detail, "NmHd");
		const char *name =
		    unicode_name(clock->pool, chunk_text(clock->pool, chunk_find(detail, "Utf8"), 0));
		double start = record_seconds(&records, i),
		       duration = chunk_signed(header, MARKER_DURATION) != 0
		                      ? ratio_at(header, MARKER_DURATION)
		                      : 0;
		if (!(duration >= 0))
			return false;
		POOL_APPEND(clock->pool, *markers, *count,
		            (Marker){.comment = name,
		                     .name = *name ? name : pool_printf(clock->pool, "marker %zu", i + 1),
		                     .first = frame_snap(clock_frame(clock, start)),
		                     .last = frame_snap(clock_frame(clock, start + duration))});
	}
	return true;
}

static Composition *use_composition(Project *project, Item *item)
{
	if (!item->composition) {
		Pool *pool = project->reader->pool;
		double ruler_start = ratio_at(item->header, RULER_START);
		if (!project->compositions)
			project->compositions = POOL_NEW(pool, Compositions, 1);
		item->composition = POOL_NEW(pool, Composition, 1);
		POOL_APPEND(pool, project->compositions->items, project->compositions->count,
		            item->composition);
		*item->composition =
		    (Composition){.name = item->path->name,
		                  .title = unicode_name(project->reader->pool, item->name),
		                  .all = project->compositions,
		                  .ruler_start = isfinite(ruler_start) ? ruler_start : 0,
		                  .fps = item_fps(item),
		                  .width = item->width,
		                  .height = item->height,
		                  .pixel_aspect = item->pixel_aspect,
		                  .frames = frame_snap(item_seconds(item) * item_fps(item)),
		                  .keeps_rate = chunk_bit(item->header, SWITCHES, KEEPS_RATE_BIT)};
		if (project->last_used)
			project->last_used->next = item;
		project->last_used = item;
	}
	return item->composition;
}

/* A precomp's stored out point may lie past the end of what it shows. */
static bool read_in_and_out(const StoredLayer *stored, const LayerClock *clock, Chunk header)
{
	Layer *layer = stored->layer;
	double in = ratio_at(header, IN_POINT), out = ratio_at(header, OUT_POINT);
	double early = min_of(in, out), late = max_of(in, out);
	if (layer->inside && !layer->is_remapped)
		late = min_of(late, item_seconds(stored->source));
	bool forwards = clock->stretch > 0;
	layer->in = frame_snap(clock_frame(clock, forwards ? early : late));
	layer->out = frame_snap(clock_frame(clock, forwards ? late : early));
	return isfinite(in + out);
}

static Blend blend_of(uint32_t mode)
{
	switch (mode) {
	case ADD_MODE:
		return BLEND_ADD;
	case MULTIPLY_MODE:
		return BLEND_MULTIPLY;
	case SCREEN_MODE:
		return BLEND_SCREEN;
	default:
		return mode > NORMAL_MODE ? BLEND_OTHER : BLEND_NORMAL;
	}
}

/* Every layer lists all the styles, and switches on those that it has. */
static bool has_style(const StoredLayer *stored)
{
	Chunk styles = chunk_member(stored->group, "ADBE Layer Styles");
	bool is_on = !inner_is_off(styles);
	for (Member style; is_on && chunk_next_member(&styles, &style);)
		if (str_ends(style.match, "/enabled") && !inner_is_off(style.value))
			return true;
	return false;
}

static LayerKind kind_of(const StoredLayer *stored)
{
	static const LayerKind sourceless[LAYER_TYPES + 1] = {
	    [TYPE_LIGHT] = LAYER_IS_LIGHT, [TYPE_CAMERA] = LAYER_IS_CAMERA,
	    [TYPE_TEXT] = LAYER_IS_TEXT,   [TYPE_SHAPE] = LAYER_IS_SHAPE,
	    [TYPE_MODEL] = LAYER_IS_MODEL, [LAYER_TYPES] = LAYER_IS_OTHER};
	if (!stored->source)
		return sourceless[stored->type];
	if (stored->layer->inside)
		return LAYER_IS_PRECOMP;
	if (!(stored->source->width > 0))
		return LAYER_IS_SOUND;
	return stored->source->file ? LAYER_IS_IMAGE : LAYER_IS_SOLID;
}

static void read_looks(const StoredLayer *stored, Chunk header)
{
	Layer *layer = stored->layer;
	const Item *source = stored->source;
	uint32_t flags = chunk_unsigned(header, FLAGS, 3);
	if (source) {
		layer->looks.width = source->width;
		layer->looks.height = source->height;
		layer->looks.source_name = source->title;
	}
	if (source && source->file) {
		layer->looks.image = source->image;
		layer->looks.footage = source->footage;
	} else if (source && !layer->inside) {
		layer->looks.has_colour = true;
		layer->looks.colour = source->colour;
	}
	layer->looks.adjusts = flags & ADJUSTMENT;
	layer->looks.kind = flags & NULL_LAYER ? LAYER_IS_NULL : kind_of(stored);
	Chunk masks = chunk_member(stored->group, "ADBE Mask Parade");
	layer->looks.has_mask = chunk_next_member(&masks, &(Member){0});
	layer->looks.has_matte = chunk_unsigned(header, MATTE, 1);
	layer->looks.blend = blend_of(chunk_unsigned(header, BLEND_MODE, 1));
}

static AutoOrient auto_orient_of(const StoredLayer *stored, Chunk header)
{
	const Transform *transform = &stored->layer->transform;
	uint32_t flags = chunk_unsigned(header, FLAGS, 3);
	bool is_point_light =
	    stored->type == TYPE_LIGHT && chunk_unsigned(header, LIGHT_TYPE, 1) >= POINT_LIGHT;
	if (flags & AUTO_ORIENT)
		return ORIENT_ALONG_PATH;
	if (transform->is_eye)
		return flags & TWO_NODE && !is_point_light ? ORIENT_AT_INTEREST : ORIENT_OFF;
	return transform->is_3d && flags & FACES_CAMERA ? ORIENT_AT_CAMERA : ORIENT_OFF;
}

/* Old versions leave the 3D switch of a camera or a light off. */
static void read_space(const StoredLayer *stored, Chunk header)
{
	Transform *transform = &stored->layer->transform;
	transform->is_eye = stored->type == TYPE_CAMERA || stored->type == TYPE_LIGHT;
	transform->is_3d = chunk_unsigned(header, FLAGS, 3) & THREE_D || transform->is_eye ||
	                   stored->type == TYPE_MODEL;
	transform->auto_orient = auto_orient_of(stored, header);
	stored->layer->has_style = has_style(stored);
	if (stored->source)
		transform->pixel_aspect = stored->source->pixel_aspect;
}

static bool read_layer(Project *project, const Item *holder, Chunk list, size_t index)
{
	Pool *pool = project->reader->pool;
	Chunk header = chunk_find(list, "ldta");
	uint32_t flags = chunk_unsigned(header, FLAGS, 3), type = chunk_unsigned(header, TYPE, 4);
	Layer *layer = &holder->composition->layers[index];
	StoredLayer stored = {.project = project,
	                      .holder = holder,
	                      .source =
	                          type == TYPE_WITH_SOURCE ? item_of_layer(project, header) : NULL,
	                      .type = type < LAYER_TYPES ? (LayerType)type : LAYER_TYPES,
	                      .group = chunk_find(list, "tdgp"),
	                      .layer = layer};
	const char *name = chunk_text(&project->scratch, chunk_find(list, "Utf8"), 0);
	name = unicode_name(pool, *name || !stored.source ? name : stored.source->name);
	*layer = (Layer){.name = *name ? name_without_folders(name)
	                               : pool_printf(pool, "Layer %zu", index + 1),
	                 .number = (double)index + 1,
	                 .composition = holder->composition,
	                 .eye_is_on = flags & VISIBLE,
	                 .is_solo = flags & SOLO,
	                 .effects_are_off = !(flags & EFFECTS_ON),
	                 .is_collapsed = flags & COLLAPSED,
	                 .hidden = !(flags & VISIBLE) || (flags & GUIDE)};
	if (!stored.group.is_list || (type == TYPE_WITH_SOURCE && !stored.source))
		return damaged(project, stored.group.is_list ? "source" : "list of properties", "layer",
		               layer->name);
	if (!read_clock(project, holder, header, &stored.clock))
		return damaged(project, "start or stretch", "layer", layer->name);
	if (stored.source && stored.source->path) {
		layer->inside = use_composition(project, stored.source);
		stored.source->is_nested = true;
	}
	LayerClock bar_clock = stored.clock;
	if (stored.clock.stretch < 0)
		stored.clock.start += stored.clock.stretch * REVERSE_SECONDS;
	layer->start = clock_frame(&stored.clock, 0);
	layer->stretch = stored.clock.stretch;
	read_looks(&stored, header);
	read_space(&stored, header);
	transform_read(&stored);
	inner_read(&stored);
	if (layer->inside)
		essential_read(&stored);
	if (layer->inside && layer->inside->keeps_rate && layer->inside->fps != stored.clock.fps)
		layer->remap.doubt =
		    "is rounded down to whole frames of its precomp, which keeps its own frame "
		    "rate" UNVERIFIED;
	if (!read_in_and_out(&stored, &bar_clock, header))
		return damaged(project, "in or out point", "layer", layer->name);
	return read_markers(&bar_clock, stored.group, &layer->markers, &layer->marker_count) ||
	       damaged(project, "list of markers", "layer", layer->name);
}

static Layer *layer_named_at(Project *project, const Item *item, Chunk header, size_t at)
{
	size_t number = map_get(&project->layer_ids, item, project_id(project, header, at));
	return number && chunk_unsigned(header, at, 4) ? &item->composition->layers[number - 1] : NULL;
}

static void link_menus(Project *project, const Item *item, const Layer *layer)
{
	for (size_t n = 0; n < layer->node_count; n++) {
		Node *node = layer->nodes[n];
		if (node->type != NODE_LAYER || node->target_id == 0)
			continue;
		size_t number = map_get(&project->layer_ids, item,
		                        pool_printf(&project->scratch, "%.0f", node->target_id));
		node->target = number ? &item->composition->layers[number - 1] : NULL;
	}
}

/* A matte is in use though its eye is off; with it on, it draws too, like any layer. Before version
 * 23 it is the layer above. */
static void link_layers(Project *project, const Item *item, const Chunk *lists)
{
	Layer *layers = item->composition->layers;
	for (size_t i = 0; i < item->composition->count; i++)
		*map_slot(&project->layer_ids, item,
		          project_id(project, chunk_find(lists[i], "ldta"), ID)) = i + 1;
	for (size_t i = 0; i < item->composition->count; i++) {
		link_menus(project, item, &layers[i]);
		Chunk header = chunk_find(lists[i], "ldta");
		Layer *matte = layer_named_at(project, item, header, MATTE_ID);
		const Layer *parent = layer_named_at(project, item, header, PARENT);
		if (parent)
			layers[i].transform.parent = &parent->transform;
		else if (chunk_unsigned(header, PARENT, 4))
			transform_lose_parent(project->reader->pool, &layers[i].transform);
		if (!matte && i > 0 && header.size <= MATTE_ID)
			matte = &layers[i - 1];
		if (matte && matte->hidden && layers[i].looks.has_matte) {
			matte->hidden = false;
			matte->looks.is_matte = true;
		}
	}
}

/* The file keeps a composition's markers on a hidden layer of their own. */
static bool read_composition_markers(Project *project, const Item *item, Marker **markers,
                                     size_t *count)
{
	LayerClock clock = {project->reader->pool, item_fps(item), 0, 1};
	return read_markers(&clock, chunk_find(chunk_find(item->list, "SecL"), "tdgp"), markers, count);
}

static bool read_composition(Project *project, const Item *item)
{
	Composition *composition = item->composition;
	Chunk *lists = NULL;
	for (Chunk rest = item->list, list; chunk_next(&rest, &list);)
		if (chunk_is(list, "Layr"))
			POOL_APPEND(&project->scratch, lists, composition->count, list);
	project->layers += composition->count;
	if (!reader_has_room(project->reader, project->layers * TRACKS_PER_LAYER, 0))
		return false;
	composition->layers = POOL_NEW(project->reader->pool, Layer, composition->count);
	for (size_t i = 0; lists && i < composition->count; i++)
		if (!read_layer(project, item, lists[i], i))
			return false;
	if (lists)
		link_layers(project, item, lists);
	/* Damaged markers matter only if the composition is a move, and read_timeline checks that. */
	read_composition_markers(project, item, &composition->markers, &composition->marker_count);
	return true;
}

static bool read_timeline(Project *project, Item *item, Source *source)
{
	double fps = item_fps(item);
	bool to_the_end = chunk_signed(item->header, WORK_END) == -1;
	source->first = frame_snap(ratio_at(item->header, WORK_START) * fps);
	source->last =
	    frame_snap((to_the_end ? item_seconds(item) : ratio_at(item->header, WORK_END)) * fps);
	item->work_end = source->last;
	if (!source->rate.num)
		rate_from_fps(fps, &source->rate);
	if (!(source->first <= source->last))
		return damaged(project, "work area", "composition", item->path->name);
	return read_composition_markers(project, item, &source->markers, &source->marker_count) ||
	       damaged(project, "list of markers", "composition", item->path->name);
}

bool layers_read_with_precomps(Project *project, Item *item)
{
	project->last_used = NULL;
	project->layers = 0;
	const Item *unread = item->composition ? NULL : item;
	use_composition(project, item);
	for (; unread; unread = unread->next)
		if (!read_composition(project, unread))
			return false;
	return true;
}

bool layers_read(Project *project, Item *item, Source *source)
{
	return read_timeline(project, item, source) && layers_read_with_precomps(project, item) &&
	       overrides_apply(project, item->composition, source) &&
	       reader_add_scene(project->reader, source, item->composition);
}
