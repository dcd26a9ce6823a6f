/* The layers and markers of a Lottie (Bodymovin) animation. */
#include "base/files.h"
#include "base/pairs.h"
#include "base/unicode.h"
#include "read/lottie/keys.h"
#include "read/text/text.h"
#include "scene/node.h"

#include <stdlib.h>
#include <string.h>

enum {
	PRECOMP_TYPE,
	SOLID_TYPE,
	IMAGE_TYPE,
	NULL_TYPE,
	SHAPE_TYPE,
	TEXT_TYPE,
	SOUND_TYPE,
	CAMERA_TYPE = 13,
	ELSEWHERE_TYPE = 99
};

enum { MULTIPLY_MODE = 1, SCREEN_MODE, ADD_MODE = 16 };

/* The root, or an asset with layers. Only those that are used are read. */
typedef struct Asset {
	const char *id, *title;
	const cJSON *list;
	const cJSON *json;
	bool keeps_rate;          /* one that differs from the root's */
	Footage sequence;         /* its images, if it stands for a sequence of them */
	Composition *composition; /* NULL until a layer uses it */
	struct Asset *next;       /* the next one in use */
} Asset;

typedef struct {
	Reader *reader;
	Pool scratch; /* the JSON tree, and all that points into it */
	Source *source;
	double fps;
	LottieKeys keys;
	Compositions *compositions;
	Map asset_ids, image_ids;
	const cJSON **images;
	Pairs copied_data;
	Asset top, *assets, *last_used;
	size_t asset_count, layers;
	bool is_split;
	NameList hollow; /* the visible precomps whose assets are missing */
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
	name = name ? unicode_name(pool, name_without_folders(name)) : "";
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

/* 0 unless it is a positive number. */
static double amount_of(const cJSON *object, const char *name)
{
	const cJSON *member = json_member(object, name);
	return json_is_number(member) ? max_of(member->valuedouble, 0) : 0;
}

/* The asset that an image layer shows, or NULL. */
static const cJSON *image_asset(Lottie *lottie, const cJSON *layer)
{
	const char *id = amount_of(layer, "ty") == IMAGE_TYPE ? id_of(lottie, layer, "refId") : NULL;
	size_t number = id ? map_get(&lottie->image_ids, NULL, id) : 0;
	return number ? lottie->images[number - 1] : NULL;
}

/* An image that the file holds itself is known by its id. The folders on an artist's machine are
 * private, and of no use to a game. */
static Image read_image(Lottie *lottie, const cJSON *layer)
{
	Pool *pool = lottie->reader->pool;
	const cJSON *asset = image_asset(lottie, layer);
	const char *folder = cJSON_GetStringValue(json_member(asset, "u")),
	           *file = cJSON_GetStringValue(json_member(asset, "p"));
	Image image = {0};
	if (file && !str_after(file, "data:")) {
		if (!folder || stored_path_is_absolute(file))
			folder = "";
		image.name = image.path = pool_printf(pool, "%s%s", folder, file);
		if (stored_path_is_absolute(image.path))
			image.name = pool_printf(pool, "%s",
			                         stored_path_is_absolute(file) ? stored_path_name(file) : file);
		return image;
	}
	const char *id = id_of(lottie, layer, "refId");
	image.name = id ? pool_printf(pool, "%s", name_without_folders(id)) : NULL;
	/* Many layers may show one large image. */
	if (file && !pairs_get(&lottie->copied_data, (uintptr_t)asset, 0))
		pairs_put(&lottie->copied_data, (uintptr_t)asset, 0, str_copy(pool, file, strlen(file)));
	image.data = pairs_get(&lottie->copied_data, (uintptr_t)asset, 0);
	return image;
}

/* Bodymovin writes a sequence as a precomp in which layer i shows image i from frame i on. */
static Footage read_sequence(Lottie *lottie, const cJSON *list)
{
	Image *images = NULL;
	size_t count = 0;
	for (const cJSON *layer = list->child; layer; layer = layer->next) {
		const char *mark = cJSON_GetStringValue(json_member(image_asset(lottie, layer), "t"));
		if (!mark || !str_same(mark, "seq") || amount_of(layer, "ip") != (double)count ||
		    (layer->next && amount_of(layer, "op") != (double)count + 1))
			return (Footage){0};
		POOL_APPEND(lottie->reader->pool, images, count, read_image(lottie, layer));
	}
	return (Footage){.count = count, .fps = lottie->fps, .plays = 1, .images = images};
}

static bool index_assets(Lottie *lottie, const cJSON *root)
{
	const cJSON *assets = json_member(root, "assets");
	size_t images = 0;
	if (assets && !cJSON_IsArray(assets))
		return reader_error(lottie->reader, 0, "'assets' is not a list; export the file again");
	for (const cJSON *asset = assets ? assets->child : NULL; asset; asset = asset->next) {
		Asset entry = {.id = id_of(lottie, asset, "id"),
		               .title = cJSON_GetStringValue(json_member(asset, "nm")),
		               .list = json_member(asset, "layers"),
		               .json = asset};
		const cJSON *fps = json_member(asset, "fr");
		entry.keeps_rate = json_flag(asset, "pfr") && json_is_number(fps) &&
		                   fabs(fps->valuedouble - lottie->fps) > 0.001;
		if (entry.id && !entry.list && !map_get(&lottie->image_ids, NULL, entry.id)) {
			POOL_APPEND(&lottie->scratch, lottie->images, images, asset);
			*map_slot(&lottie->image_ids, NULL, entry.id) = images;
		}
		if (!entry.id || !entry.list || map_get(&lottie->asset_ids, NULL, entry.id))
			continue;
		POOL_APPEND(&lottie->scratch, lottie->assets, lottie->asset_count, entry);
		*map_slot(&lottie->asset_ids, NULL, entry.id) = lottie->asset_count;
	}
	for (size_t i = 0; i < lottie->asset_count; i++)
		lottie->assets[i].sequence = read_sequence(lottie, lottie->assets[i].list);
	return true;
}

/* The animation itself, or a precomp's layer, gives the size and the length. */
static Composition *new_composition(Lottie *lottie, const char *title, const cJSON *json)
{
	Pool *pool = lottie->reader->pool;
	Composition *composition = POOL_NEW(pool, Composition, 1);
	*composition =
	    (Composition){.title = unicode_name(pool, title ? title : ""),
	                  .all = lottie->compositions,
	                  .is_export = true,
	                  .fps = lottie->fps,
	                  .width = amount_of(json, "w"),
	                  .height = amount_of(json, "h"),
	                  .pixel_aspect = 1,
	                  .frames = frame_snap(amount_of(json, "op") - amount_of(json, "st"))};
	POOL_APPEND(pool, lottie->compositions->items, lottie->compositions->count, composition);
	return composition;
}

/* An older export does not name a precomp, but its layer mostly has that name. */
static Composition *use_asset(Lottie *lottie, Asset *asset, const cJSON *layer, const char *name)
{
	if (!asset->composition) {
		Rate rate;
		asset->composition = new_composition(lottie, asset->title ? asset->title : name, layer);
		asset->composition->name = unicode_name(lottie->reader->pool, asset->id);
		if (rate_from_fps(amount_of(asset->json, "fr"), &rate))
			asset->composition->own_fps = rate_fps(rate);
		lottie->last_used->next = asset;
		lottie->last_used = asset;
	}
	return asset->composition;
}

static Asset *precomp_of(Lottie *lottie, const cJSON *layer, const char *name)
{
	const cJSON *type = json_member(layer, "ty");
	lottie->is_split |= json_is_number(type) && type->valuedouble == ELSEWHERE_TYPE;
	if (!json_is_number(type) || type->valuedouble != PRECOMP_TYPE)
		return NULL;
	const char *id = id_of(lottie, layer, "refId");
	size_t number = id ? map_get(&lottie->asset_ids, NULL, id) : 0;
	if (!number && !json_flag(layer, "hd"))
		names_add(&lottie->hollow, name);
	return number ? &lottie->assets[number - 1] : NULL;
}

/* "#rrggbb", perhaps with an alpha after it. */
static void read_colour(const char *text, Looks *looks)
{
	char digits[] = "rrggbb";
	looks->has_colour =
	    text && *text == '#' && strspn(text + 1, "0123456789abcdefABCDEF") >= strlen(digits);
	if (!looks->has_colour)
		return;
	memcpy(digits, text + 1, strlen(digits));
	looks->colour = (uint32_t)strtoul(digits, NULL, 16);
}

static Blend blend_of(double mode)
{
	if (mode == MULTIPLY_MODE)
		return BLEND_MULTIPLY;
	if (mode == SCREEN_MODE)
		return BLEND_SCREEN;
	if (mode == ADD_MODE)
		return BLEND_ADD;
	return mode > 0 ? BLEND_OTHER : BLEND_NORMAL;
}

static LayerKind kind_of(double type)
{
	static const LayerKind kinds[] = {
	    [PRECOMP_TYPE] = LAYER_IS_PRECOMP, [SOLID_TYPE] = LAYER_IS_SOLID,
	    [IMAGE_TYPE] = LAYER_IS_IMAGE,     [NULL_TYPE] = LAYER_IS_NULL,
	    [SHAPE_TYPE] = LAYER_IS_SHAPE,     [TEXT_TYPE] = LAYER_IS_TEXT,
	    [SOUND_TYPE] = LAYER_IS_SOUND};
	if (type == CAMERA_TYPE)
		return LAYER_IS_CAMERA;
	return type <= SOUND_TYPE ? kinds[(int)type] : LAYER_IS_OTHER;
}

static void read_looks(Lottie *lottie, const cJSON *json, const Asset *asset, Layer *layer)
{
	double type = amount_of(json, "ty");
	const cJSON *sized = json, *showing = json;
	if (asset && asset->sequence.count) {
		type = IMAGE_TYPE;
		showing = asset->list->child;
		layer->looks.footage = asset->sequence;
	}
	if (type == IMAGE_TYPE) {
		sized = image_asset(lottie, showing);
		layer->looks.image = read_image(lottie, showing);
	}
	if (type == SOLID_TYPE)
		read_colour(cJSON_GetStringValue(json_member(json, "sc")), &layer->looks);
	layer->looks.width = amount_of(sized, type == SOLID_TYPE ? "sw" : "w");
	layer->looks.height = amount_of(sized, type == SOLID_TYPE ? "sh" : "h");
	layer->looks.kind = kind_of(type);
	layer->looks.is_matte = json_flag(json, "td");
	layer->has_style = cJSON_GetArraySize(json_member(json, "sy")) > 0;
	layer->looks.has_mask = cJSON_GetArraySize(json_member(json, "masksProperties"));
	layer->looks.has_matte = amount_of(json, "tt") > 0;
	layer->looks.blend = blend_of(amount_of(json, "bm"));
}

/* A camera has a point of interest only if it aims at it. */
static void read_space(Lottie *lottie, const cJSON *json, Layer *layer)
{
	const cJSON *members = json_member(json, "ks"), *zoom = json_member(json, "pe");
	Transform *transform = &layer->transform;
	transform->is_eye = layer->looks.kind == LAYER_IS_CAMERA;
	transform->is_3d = transform->is_eye || json_flag(json, "ddd") || json_member(members, "rx");
	if (json_flag(json, "ao"))
		transform->auto_orient = transform->is_3d ? ORIENT_ALONG_PATH : ORIENT_LIKE_LOTTIE_WEB;
	else if (transform->is_eye && json_member(members, "a"))
		transform->auto_orient = ORIENT_AT_INTEREST;
	if (transform->is_eye)
		layer->zoom = lottie_number(&lottie->keys, zoom, PROPERTY_NUMBER, 1, KIND_PLAIN);
	lottie_transform(&lottie->keys, members, transform);
}

static bool read_layer(Lottie *lottie, const cJSON *json, size_t index, Layer *layer)
{
	if (!cJSON_IsObject(json))
		return reader_error(lottie->reader, 0, "layer %zu is not an object; export the file again",
		                    index + 1);
	const char *name = layer_name(lottie->reader->pool, json, index);
	Asset *asset = precomp_of(lottie, json, name);
	Composition *inside =
	    asset && !asset->sequence.count ? use_asset(lottie, asset, json, name) : NULL;
	const cJSON *transform = json_member(json, "ks"), *remap = json_member(json, "tm"),
	            *number = json_member(json, "ind");
	*layer = (Layer){.name = name,
	                 .number = json_is_number(number) ? number->valuedouble : (double)index + 1,
	                 .eye_is_on = !json_flag(json, "hd"),
	                 .inside = inside,
	                 .in = -INFINITY,
	                 .out = INFINITY,
	                 .is_remapped = remap != NULL,
	                 .is_collapsed = json_flag(json, "ct") || json_flag(json, "cp"),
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
	if (layer->stretch < 0 && layer->in > layer->out) {
		/* As in After Effects, a reversed layer's in point comes after its out point. */
		double late = layer->in;
		layer->in = layer->out;
		layer->out = late;
		layer->is_reversed = true;
	}
	/* An export does not give a precomp's length, but it is at least what any use of it shows. */
	if (inside && isfinite(layer->out))
		inside->frames =
		    max_of(inside->frames, frame_snap((layer->out - layer->start) / layer->stretch));
	lottie_inner(&lottie->keys, json, layer);
	read_looks(lottie, json, asset, layer);
	read_space(lottie, json, layer);
	layer->remap = lottie_remap(&lottie->keys, remap);
	if (asset && asset->keeps_rate)
		layer->remap.doubt =
		    "is smooth, as in lottie-web, but its precomp keeps its own frame rate, so After "
		    "Effects shows it in steps; the saved project (.aep) gives those";
	return true;
}

/* A parent, or the layer in an effect's menu, is named by its `ind`, which is no index. */
static void link_parents(Lottie *lottie, const cJSON *list, Layer *layers)
{
	Map numbers = {.pool = &lottie->scratch};
	size_t i = 0;
	for (const cJSON *json = list->child; json; json = json->next, i++) {
		const char *id = id_of(lottie, json, "ind");
		if (id && !map_get(&numbers, NULL, id))
			*map_slot(&numbers, NULL, id) = i + 1;
	}
	Layer *layer = layers;
	for (const cJSON *json = list->child; json; json = json->next, layer++) {
		const char *id = id_of(lottie, json, "parent");
		size_t number = id ? map_get(&numbers, NULL, id) : 0;
		if (number)
			layer->transform.parent = &layers[number - 1].transform;
		else if (json_member(json, "parent"))
			transform_lose_parent(lottie->reader->pool, &layer->transform);
		for (size_t n = 0; n < layer->node_count; n++) {
			Node *menu = layer->nodes[n];
			if (menu->type != NODE_LAYER || menu->target_id == 0)
				continue;
			number =
			    map_get(&numbers, NULL, pool_printf(&lottie->scratch, "%.17g", menu->target_id));
			menu->target = number ? &layers[number - 1] : NULL;
		}
	}
}

static bool read_layers(Lottie *lottie, const cJSON *list, Composition *composition)
{
	if (!cJSON_IsArray(list))
		return reader_error(lottie->reader, 0, "'layers' is not a list; export the file again");
	size_t count = (size_t)cJSON_GetArraySize(list);
	lottie->layers += count;
	if (!reader_has_room(lottie->reader, lottie->layers * TRACKS_PER_LAYER, 0))
		return false;
	composition->layers = POOL_NEW(lottie->reader->pool, Layer, count);
	for (const cJSON *json = list->child; json; json = json->next, composition->count++)
		if (!read_layer(lottie, json, composition->count, &composition->layers[composition->count]))
			return false;
	link_parents(lottie, list, composition->layers);
	return true;
}

static bool read_markers(Lottie *lottie, const cJSON *root)
{
	Reader *reader = lottie->reader;
	Source *source = lottie->source;
	Composition *top = lottie->top.composition;
	const cJSON *list = json_member(root, "markers");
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
		Marker marker = {.comment = unicode_name(reader->pool, name ? name : ""),
		                 .name = unicode_name(reader->pool, name && *name ? name : owner),
		                 .first = frame_snap(first),
		                 .last = frame_snap(first + duration)};
		POOL_APPEND(reader->pool, source->markers, source->marker_count, marker);
		POOL_APPEND(reader->pool, top->markers, top->marker_count, marker);
	}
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

/* What is missing may be the layer that moves, or a part of a rig. A track that needs it, as its
 * parent or in an expression, is refused for that. */
static void report_missing_layers(const Lottie *lottie)
{
	Reader *reader = lottie->reader;
	const NameList *hollow = &lottie->hollow;
	const char *message;
	if (lottie->is_split)
		message = "this is the first part of a Split export, and the layers in its other segments "
		          "are missing; export again with Split switched off";
	else if (hollow->count)
		message = pool_printf(reader->pool,
		                      "the layers inside precomp%s %s are missing; export the file again",
		                      plural(hollow->count), names_text(reader->pool, hollow, "'"));
	else
		return;
	if (reader->options->names_tracks || reader->options->lists)
		reader_note(reader, 0, "%s", message);
	else
		reader_differs(reader, 0, "%s", message);
}

/* An export also keeps the compositions that only expressions name. Damage there spoils only an
 * expression that asks for the composition, which is left unfinished. */
static void read_extras(Lottie *lottie)
{
	Reader *reader = lottie->reader;
	Diag *loud = reader->diag, quiet = {.pool = reader->pool};
	const Asset *last_read = lottie->last_used;
	for (size_t i = 0; i < lottie->asset_count; i++)
		if (json_flag(lottie->assets[i].json, "xt"))
			use_asset(lottie, &lottie->assets[i], lottie->assets[i].json, NULL);
	reader->diag = &quiet;
	for (const Asset *asset = last_read->next; asset; asset = asset->next)
		if (!read_layers(lottie, asset->list, asset->composition))
			asset->composition->state = FINISHING;
	reader->diag = loud;
	for (const Asset *asset = last_read->next; asset; asset = asset->next)
		scene_finish(reader->pool, asset->composition, lottie->source, &quiet);
}

static bool read_animation(Lottie *lottie, const cJSON *root)
{
	Reader *reader = lottie->reader;
	Asset *top = &lottie->top;
	*top = (Asset){.list = json_member(root, "layers")};
	lottie->last_used = top;
	lottie->compositions = POOL_NEW(reader->pool, Compositions, 1);
	if (!top->list && json_member(root, "keybake"))
		return reader_error(reader, 0,
		                    "this is a table that keybake wrote for a game, not a Lottie "
		                    "animation; to bake it again, start from its source or its csv");
	if (!top->list)
		return reader_error(
		    reader, 0,
		    "this JSON has no 'layers', so it is not a Lottie animation; export one "
		    "with Bodymovin");
	lottie->source = reader_add_source(reader, NULL, 0);
	if (!lottie->source || !read_timing(lottie, root) || !index_assets(lottie, root))
		return false;
	top->composition = new_composition(lottie, cJSON_GetStringValue(json_member(root, "nm")), root);
	lottie->keys = lottie_keys_start(reader, root);
	for (const Asset *asset = top; asset; asset = asset->next)
		if (!read_layers(lottie, asset->list, asset->composition))
			return false;
	report_missing_layers(lottie);
	if (!top->composition->count)
		return reader_error(reader, 0, "the animation has no layers; export it again");
	if (!read_markers(lottie, root) || !reader_add_scene(reader, lottie->source, top->composition))
		return false;
	read_extras(lottie);
	return true;
}

/* JSON has no comments, but a file that starts with some is still meant to be JSON. */
bool lottie_recognise(Reader *reader)
{
	static const char space[] = " \t\n";
	const char *c = text_head(reader);
	for (c += strspn(c, space); str_after(c, "//") || str_after(c, "/*"); c += strspn(c, space))
		c += strcspn(c, "\n");
	return *c == '{' || (*c == '[' && strchr("[{\"]", c[1 + strspn(c + 1, space)]));
}

bool lottie_read(Reader *reader)
{
	Lottie lottie = {.reader = reader, .scratch.exhausted = reader->pool->exhausted};
	lottie.asset_ids.pool = &lottie.scratch;
	lottie.image_ids.pool = &lottie.scratch;
	lottie.copied_data.pool = &lottie.scratch;
	const cJSON *root = json_parse(reader, &lottie.scratch);
	bool ok = root && read_animation(&lottie, root);
	pool_release(&lottie.scratch);
	return ok;
}
