#include "read/lottie.h"

#include "base/unicode.h"
#include "model/limits.h"
#include "read/lottie_keys.h"

#include <stdlib.h>
#include <string.h>

enum { PRECOMP_TYPE = 0, OWN_TRACKS = LAYER_OPACITY + 1, TRACKS_PER_LAYER = OWN_TRACKS + 4 };

/* The root, or an asset with layers. */
typedef struct Composition {
	const char *id;
	const cJSON *list;
	enum { UNSEEN, MEASURING, MEASURED } state;
	size_t count, depth;         /* its own layers; the levels of precomps below it */
	size_t tracks;               /* with those of its precomps */
	struct Composition **inside; /* for each layer, what it shows, or NULL */
	Layer *layers;
	Path *paths; /* for each layer; NULL until the layers are read */
} Composition;

typedef struct {
	Reader *reader;
	Pool scratch; /* the JSON tree, and all that points into it */
	Source *source;
	double fps;
	LottieKeys keys;
	Map asset_ids;
	Composition *assets;
} Lottie;

/* An id may be a string or a number. NULL for anything else. */
static const char *id_of(Lottie *lottie, const cJSON *object, const char *name)
{
	const cJSON *id = json_member(object, name);
	return json_is_number(id) ? pool_printf(&lottie->scratch, "%.17g", id->valuedouble)
	                          : cJSON_GetStringValue(id);
}

static const char *layer_name(Pool *pool, const cJSON *json, size_t index)
{
	const char *name = cJSON_GetStringValue(json_member(json, "nm"));
	name = name ? unicode_name(pool, name) : "";
	return *name ? name : pool_printf(pool, "Layer %zu", index + 1);
}

/* Leaves *value alone if the member is missing. */
static bool read_number(Lottie *lottie, const cJSON *object, const char *name, const char *owner,
                        double *value)
{
	const cJSON *member = json_member(object, name);
	if (json_is_number(member))
		*value = member->valuedouble;
	return !member || json_is_number(member) ||
	       reader_error(lottie->reader, 0, "'%s' of %s is not a number; export the file again",
	                    name, owner);
}

static bool index_assets(Lottie *lottie, const cJSON *root)
{
	const cJSON *assets = json_member(root, "assets");
	size_t count = 0;
	if (assets && !cJSON_IsArray(assets))
		return reader_error(lottie->reader, 0, "'assets' is not a list; export the file again");
	for (const cJSON *asset = assets ? assets->child : NULL; asset; asset = asset->next) {
		Composition composition = {.id = id_of(lottie, asset, "id"),
		                           .list = json_member(asset, "layers")};
		if (!composition.id || !composition.list ||
		    map_get(&lottie->asset_ids, NULL, composition.id))
			continue;
		POOL_APPEND(&lottie->scratch, lottie->assets, count, composition);
		*map_slot(&lottie->asset_ids, NULL, composition.id) = count;
	}
	return true;
}

static Composition *precomp_of(Lottie *lottie, const cJSON *layer, size_t index)
{
	const cJSON *type = json_member(layer, "ty");
	if (!json_is_number(type) || type->valuedouble != PRECOMP_TYPE)
		return NULL;
	const char *id = id_of(lottie, layer, "refId");
	size_t number = id ? map_get(&lottie->asset_ids, NULL, id) : 0;
	if (!number)
		reader_warn(lottie->reader, 0,
		            "precomp '%s' refers to an asset that is missing, so the layers "
		            "inside it are too; export the file again",
		            layer_name(&lottie->scratch, layer, index));
	return number ? &lottie->assets[number - 1] : NULL;
}

/* Counts each asset once, so that precomps that multiply are refused before any is expanded. */
static bool measure(Lottie *lottie, Composition *composition, size_t level)
{
	Reader *reader = lottie->reader;
	if (composition->state == MEASURING)
		return reader_error(
		    reader, 0, "precomp '%s' holds itself, in a circle of precomps; export the file again",
		    unicode_name(&lottie->scratch, composition->id));
	if (level + composition->depth > LIMIT_PRECOMP_DEPTH)
		return reader_error(reader, 0, "precomps nest deeper than the limit of %d; flatten some",
		                    LIMIT_PRECOMP_DEPTH);
	if (composition->state == MEASURED)
		return true;
	if (!cJSON_IsArray(composition->list))
		return reader_error(reader, 0, "'layers' is not a list; export the file again");
	composition->state = MEASURING;
	for (const cJSON *layer = composition->list->child; layer; layer = layer->next) {
		if (!cJSON_IsObject(layer))
			return reader_error(reader, 0, "layer %zu is not an object; export the file again",
			                    composition->count + 1);
		Composition *inside = precomp_of(lottie, layer, composition->count);
		POOL_APPEND(&lottie->scratch, composition->inside, composition->count, inside);
		if (inside && !measure(lottie, inside, level + 1))
			return false;
		if (inside && inside->depth >= composition->depth)
			composition->depth = inside->depth + 1;
		composition->tracks += TRACKS_PER_LAYER + (inside ? inside->tracks : 0);
		if (!reader_has_room(reader, composition->tracks, 0))
			return false;
	}
	composition->state = MEASURED;
	return true;
}

static bool read_layer(Lottie *lottie, const cJSON *json, size_t index, bool is_precomp,
                       Layer *layer)
{
	static const char *const members[LAYER_TIME_REMAP] = {"p",  "a",  "s",  "r",  "o",
	                                                      "sk", "sa", "rx", "ry", "or"};
	const cJSON *transform = json_member(json, "ks"),
	            *remap = is_precomp ? json_member(json, "tm") : NULL;
	*layer = (Layer){.name = layer_name(lottie->reader->pool, json, index),
	                 .in = -INFINITY,
	                 .out = INFINITY,
	                 .remap_fps = remap ? lottie->fps : 0,
	                 .auto_orient = json_flag(json, "ao"),
	                 .is_3d = json_member(transform, "rx"),
	                 .hidden = json_flag(json, "hd")};
	const char *owner = pool_printf(&lottie->scratch, "layer '%s'", layer->name);
	if (transform && !cJSON_IsObject(transform))
		return reader_error(lottie->reader, 0, "'ks' of %s is not an object; export the file again",
		                    owner);
	if (!read_number(lottie, json, "ip", owner, &layer->in) ||
	    !read_number(lottie, json, "op", owner, &layer->out) ||
	    !read_number(lottie, json, "st", owner, &layer->start) ||
	    !read_number(lottie, json, "sr", owner, &layer->stretch))
		return false;
	layer->in = frame_snap(layer->in);
	layer->out = frame_snap(layer->out);
	layer->start = frame_snap(layer->start);
	layer->stretch = layer->stretch != 0 ? layer->stretch : 1;
	for (LayerProperty which = 0; which < LAYER_TIME_REMAP; which++) {
		const char *member = which == LAYER_ROTATION && layer->is_3d ? "rz" : members[which];
		layer->properties[which] =
		    lottie_property(&lottie->keys, json_member(transform, member), which);
	}
	layer->properties[LAYER_TIME_REMAP] = lottie_property(&lottie->keys, remap, LAYER_TIME_REMAP);
	return true;
}

static bool check_parents(Lottie *lottie, const Layer *layer)
{
	const Layer *above = layer->parent, *half_way = layer;
	for (int depth = 0; above; above = above->parent, depth++) {
		if (above == half_way)
			return reader_error(lottie->reader, 0,
			                    "layer '%s' is its own parent, in a circle of parents; "
			                    "export the file again",
			                    above->name);
		if (depth == LIMIT_PARENT_DEPTH)
			return reader_error(lottie->reader, 0,
			                    "layer '%s' has more parents than the limit of %d, or "
			                    "they run in a circle",
			                    layer->name, LIMIT_PARENT_DEPTH);
		if (depth % 2)
			half_way = half_way->parent;
	}
	return true;
}

/* A parent is named by its `ind`, which is no index. */
static bool link_parents(Lottie *lottie, const Composition *composition)
{
	Map numbers = {.pool = &lottie->scratch};
	size_t i = 0;
	for (const cJSON *json = composition->list->child; json; json = json->next, i++) {
		const char *id = id_of(lottie, json, "ind");
		if (id && !map_get(&numbers, NULL, id))
			*map_slot(&numbers, NULL, id) = i + 1;
	}
	Layer *layer = composition->layers;
	for (const cJSON *json = composition->list->child; json; json = json->next, layer++) {
		const char *id = id_of(lottie, json, "parent");
		size_t number = id ? map_get(&numbers, NULL, id) : 0;
		layer->parent = number ? &composition->layers[number - 1] : NULL;
		layer->lost_parent = !number && json_member(json, "parent");
	}
	for (i = 0; i < composition->count; i++)
		if (!check_parents(lottie, &composition->layers[i]))
			return false;
	return true;
}

static bool read_layers(Lottie *lottie, Composition *composition)
{
	size_t i = 0;
	composition->layers = POOL_NEW(lottie->reader->pool, Layer, composition->count);
	for (const cJSON *json = composition->list->child; json; json = json->next, i++)
		if (!read_layer(lottie, json, i, composition->inside[i], &composition->layers[i]))
			return false;
	return link_parents(lottie, composition);
}

static void add_tracks(Lottie *lottie, Layer *layer, const Instance *instance, const Path *parent)
{
	static const struct {
		Path name;
		Track track;
		int on_screen; /* the row of its World track */
	} rows[TRACKS_PER_LAYER] = {
	    {{NULL, "Position", "position"}, {.kind = KIND_POINT, .letters = "xyz"}, 5},
	    {{NULL, "Anchor Point", "anchor point"}, {.kind = KIND_ANCHOR, .letters = "xyz"}, 0},
	    {{NULL, "Scale", "scale"}, {.kind = KIND_SCALE, .letters = "xyz"}, 7},
	    {{NULL, "Rotation", "rotation"}, {.kind = KIND_ROTATION}, 6},
	    {{NULL, "Opacity", "opacity"}, {.kind = KIND_PLAIN}, 8},
	    {{NULL, "World Position", "world position"},
	     {.kind = KIND_POINT, .letters = "xy", .world = WORLD_POSITION},
	     0},
	    {{NULL, "World Rotation", "world rotation"},
	     {.kind = KIND_ROTATION, .world = WORLD_ROTATION},
	     0},
	    {{NULL, "World Scale", "world scale"},
	     {.kind = KIND_SCALE, .letters = "xy", .world = WORLD_SCALE},
	     0},
	    {{NULL, "World Opacity", "world opacity"}, {.kind = KIND_PLAIN, .world = WORLD_OPACITY}, 0},
	};
	Path *paths = POOL_NEW(lottie->reader->pool, Path, TRACKS_PER_LAYER);
	Track *tracks[TRACKS_PER_LAYER];
	for (int i = 0; i < TRACKS_PER_LAYER; i++) {
		paths[i] = rows[i].name;
		paths[i].parent = parent;
		tracks[i] = reader_add_track(lottie->reader, lottie->source, rows[i].track);
		tracks[i]->path = &paths[i];
		tracks[i]->instance = instance;
		tracks[i]->derived = i >= OWN_TRACKS;
		tracks[i]->property = i < OWN_TRACKS ? &layer->properties[i] : NULL;
	}
	for (int i = 0; i < OWN_TRACKS; i++)
		tracks[i]->on_screen = rows[i].on_screen ? tracks[rows[i].on_screen] : NULL;
}

static bool expand(Lottie *lottie, Composition *composition, const Instance *precomp,
                   const Path *parent)
{
	Pool *pool = lottie->reader->pool;
	if (!composition->paths) {
		/* Every use of an asset shares its layers' names, however long they are. */
		if (!read_layers(lottie, composition))
			return false;
		const Path *scope = path_new(pool, NULL, NULL);
		composition->paths = POOL_NEW(&lottie->scratch, Path, composition->count);
		for (size_t i = 0; i < composition->count; i++)
			composition->paths[i] =
			    *path_unique(&lottie->reader->paths, scope, composition->layers[i].name);
	}
	for (size_t i = 0; i < composition->count; i++) {
		Instance *instance = POOL_NEW(pool, Instance, 1);
		Path *path = path_new(pool, NULL, NULL);
		*instance = (Instance){&composition->layers[i], precomp};
		*path = composition->paths[i];
		path->parent = parent;
		add_tracks(lottie, &composition->layers[i], instance, path);
		if (composition->inside[i] && !expand(lottie, composition->inside[i], instance, path))
			return false;
	}
	return true;
}

/* A marker with no duration lasts to the next one in time, or to the end. */
static void end_markers(Lottie *lottie)
{
	Source *source = lottie->source;
	size_t count = source->marker_count;
	double *starts = POOL_NEW(&lottie->scratch, double, count);
	for (size_t m = 0; m < count; m++)
		starts[m] = source->markers[m].first;
	qsort(starts, count, sizeof *starts, number_compare);
	for (Marker *marker = source->markers; marker && marker < source->markers + count; marker++) {
		size_t low = 0, high = count;
		while (low < high) {
			size_t middle = low + (high - low) / 2;
			if (starts[middle] > marker->first)
				high = middle;
			else
				low = middle + 1;
		}
		if (marker->last <= marker->first)
			marker->last = low < count ? starts[low] : max_of(source->last, marker->first);
	}
}

static bool read_markers(Lottie *lottie, const cJSON *root)
{
	Reader *reader = lottie->reader;
	Source *source = lottie->source;
	const cJSON *list = json_member(root, "markers");
	const Path *scope = path_new(reader->pool, NULL, NULL);
	for (const cJSON *json = list && cJSON_IsArray(list) ? list->child : NULL; json;
	     json = json->next) {
		const char *name = cJSON_GetStringValue(json_member(json, "cm"));
		const char *owner = pool_printf(&lottie->scratch, "marker %zu", source->marker_count + 1);
		double first = NAN, duration = 0;
		if (!read_number(lottie, json, "tm", owner, &first) ||
		    !read_number(lottie, json, "dr", owner, &duration))
			return false;
		if (isnan(first))
			return reader_error(reader, 0, "%s has no frame ('tm'); export the file again", owner);
		Marker marker = {path_unique(&reader->paths, scope, name && *name ? name : owner)->name,
		                 frame_snap(first), frame_snap(first + duration)};
		POOL_APPEND(reader->pool, source->markers, source->marker_count, marker);
	}
	end_markers(lottie);
	return true;
}

static bool read_timing(Lottie *lottie, const cJSON *root)
{
	Source *source = lottie->source;
	const char *owner = "the animation";
	double fps = NAN, first = NAN, last = NAN;
	Rate rate = source->rate;
	if (!read_number(lottie, root, "fr", owner, &fps) ||
	    !read_number(lottie, root, "ip", owner, &first) ||
	    !read_number(lottie, root, "op", owner, &last))
		return false;
	if (!rate_from_fps(fps, &rate) && !source->rate.num)
		return reader_error(lottie->reader, 0,
		                    "the animation has no usable frame rate ('fr'); export it "
		                    "again, or give --source-fps");
	if (!(first <= last))
		return reader_error(lottie->reader, 0,
		                    "the animation needs a first frame ('ip') and, not before it, "
		                    "a last ('op'); export it again");
	lottie->fps = rate_fps(rate);
	source->rate = source->rate.num ? source->rate : rate;
	source->first = frame_snap(first);
	source->last = frame_snap(last);
	return true;
}

static bool read_animation(Lottie *lottie, const cJSON *root)
{
	Reader *reader = lottie->reader;
	Composition top = {.list = json_member(root, "layers")};
	if (!top.list && json_member(root, "keybake"))
		return reader_error(reader, 0,
		                    "this is a table that keybake wrote for a game, not a Lottie "
		                    "animation; to bake it again, start from its source or its csv");
	if (!top.list)
		return reader_error(reader, 0,
		                    "this JSON has no 'layers', so it is no Lottie animation; export one "
		                    "with Bodymovin");
	lottie->source = reader_add_source(reader, FROM_LOTTIE, NULL, 0);
	lottie->keys = lottie_keys_start(reader->pool, root);
	if (!lottie->source || !read_timing(lottie, root) || !index_assets(lottie, root) ||
	    !measure(lottie, &top, 0))
		return false;
	if (!top.count)
		return reader_error(reader, 0, "the animation has no layers; export it again");
	return expand(lottie, &top, NULL, lottie->source->root) && read_markers(lottie, root);
}

bool lottie_read(Reader *reader)
{
	Lottie lottie = {.reader = reader, .scratch.exhausted = reader->pool->exhausted};
	lottie.asset_ids.pool = &lottie.scratch;
	const cJSON *root = json_parse(reader, &lottie.scratch);
	bool ok = root && read_animation(&lottie, root);
	pool_release(&lottie.scratch);
	return ok;
}
