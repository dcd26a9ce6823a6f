/* The compositions and footage in a project's folders. */
#include "base/files.h"
#include "base/json.h"
#include "base/unicode.h"
#include "read/project/project.h"

enum { FOLDER = 1, COMPOSITION = 4 };

/* Where things are in the idta, cdta, sspc, opti and ldta chunks. */
enum { ITEM_TYPE = 0, ITEM_ID = 16 };
enum {
	TICKS_PER_FRAME = 4,
	TICKS_PER_SECOND = 8,
	DURATION = 44,
	WIDTH = 140,
	HEIGHT = 142,
	PIXEL_ASPECT = 144
};
enum { FOOTAGE_DURATION = 38, FOOTAGE_RATE = 58, PLAYS = 126, FOOTAGE_ASPECT = 136 };
enum { PULLDOWN = 144, CONFORMED_RATE = 148 };
enum { SEQUENCE_KIND = 168, FIRST_NUMBER = 172, NUMBER_DIGITS = 180, IS_PADDED = 184 };

enum { SINGLE_FILE, ALPHABETICAL, NUMBERED };
enum { MOST_DIGITS = 12 };
enum {
	FOOTAGE_WIDTH = 32,
	FOOTAGE_HEIGHT = 36,
	SOLID_RED = 14,
	SOLID_NAME = 26,
	LAYER_SOURCE = 40
};

const char *project_id(Project *project, Chunk chunk, size_t at)
{
	return pool_printf(&project->scratch, "%lu", (unsigned long)chunk_unsigned(chunk, at, 4));
}

Item *item_of_layer(Project *project, Chunk layer_header)
{
	if (chunk_unsigned(layer_header, LAYER_SOURCE, 4) == 0)
		return NULL;
	size_t number = map_get(&project->ids, NULL, project_id(project, layer_header, LAYER_SOURCE));
	return number ? &project->items[number - 1] : NULL;
}

double item_fps(const Item *item)
{
	return chunk_ratio(item->header, TICKS_PER_SECOND, TICKS_PER_FRAME);
}

double item_seconds(const Item *item)
{
	return chunk_ratio(item->header, DURATION, DURATION + 4);
}

/* Versions before 12 store the path in a form that is not known, so it is empty. */
static const char *path_of(Project *project, Chunk footage)
{
	json_use_pool(&project->scratch);
	const cJSON *link = cJSON_Parse(
	    chunk_text(&project->scratch, chunk_find(chunk_find(footage, "Als2"), "alas"), 0));
	json_use_pool(NULL);
	const char *path = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(link, "fullpath"));
	return path ? path : "";
}

static uint32_t solid_colour(Chunk options)
{
	uint32_t colour = 0;
	for (size_t c = 0; c < 3; c++) {
		double level = chunk_float(options, SOLID_RED + 4 * c);
		colour = colour << 8 | (uint32_t)(level > 0 ? round(min_of(level, 1) * 255) : 0);
	}
	return colour;
}

static double aspect_at(Chunk chunk, size_t at)
{
	double aspect = chunk_ratio(chunk, at, at + 4);
	return aspect > 0 ? aspect : 1;
}

static double rate_at(Chunk settings, size_t at)
{
	return chunk_unsigned(settings, at, 4) / 65536.0;
}

/* Removing pulldown leaves four pictures of five. A still has no duration. */
static Footage read_timing(Chunk settings)
{
	double fps =
	    rate_at(settings, FOOTAGE_RATE) * (chunk_unsigned(settings, PULLDOWN, 4) ? 0.8 : 1);
	double count = round(chunk_ratio(settings, FOOTAGE_DURATION, FOOTAGE_DURATION + 4) * fps);
	double conformed = rate_at(settings, CONFORMED_RATE);
	return (Footage){.count = count >= 1 && count <= INT32_MAX ? (size_t)count : 0,
	                 .fps = conformed > 0 ? conformed : fps,
	                 .plays = max_of(1, chunk_unsigned(settings, PLAYS, 4))};
}

static void list_files(Pool *pool, Item *item, Chunk list)
{
	Image *images = NULL;
	size_t count = 0;
	for (Chunk chunk; chunk_next(&list, &chunk);) {
		if (!chunk_is(chunk, "Utf8"))
			continue;
		const char *name = stored_path_name(chunk_text(pool, chunk, 0));
		POOL_APPEND(pool, images, count,
		            (Image){name, pool_printf(pool, "%s/%s", item->image.path, name), NULL});
	}
	if (!images)
		return;
	item->footage.images = images;
	item->footage.count = count < item->footage.count ? count : item->footage.count;
	item->image = images[0];
}

static void number_files(Pool *pool, Item *item, Chunk settings)
{
	Footage *footage = &item->footage;
	uint32_t digits = chunk_unsigned(settings, NUMBER_DIGITS, 4);
	footage->folder = item->image.path ? item->image.path : ".";
	footage->first_number = chunk_unsigned(settings, FIRST_NUMBER, 4);
	if (chunk_unsigned(settings, IS_PADDED, 1) && digits <= MOST_DIGITS)
		footage->digits = (int)digits;
	item->image = footage_image(pool, footage, 0);
}

/* The text before the path names a layer of a Photoshop or Illustrator file. The path of an image
 * sequence is its folder, and the texts after it stand on either side of the frame's number. An
 * empty prefix is left out. */
static void name_image(Project *project, Item *item, Chunk footage)
{
	Pool *pool = project->reader->pool;
	Chunk settings = chunk_find(footage, "sspc"), rest = footage;
	const char *layer = "", *path = path_of(project, footage);
	bool is_past_path = false;
	item->footage.prefix = item->footage.suffix = "";
	for (Chunk chunk; chunk_next(&rest, &chunk) && !chunk_is(chunk, "opti");) {
		is_past_path = is_past_path || chunk_is(chunk, "Als2");
		if (chunk_is(chunk, "Utf8") && !is_past_path) {
			layer = chunk_text(&project->scratch, chunk, 0);
		} else if (chunk_is(chunk, "Utf8")) {
			item->footage.prefix = item->footage.suffix;
			item->footage.suffix = chunk_text(pool, chunk, 0);
		}
	}
	item->file = stored_path_name(path);
	item->image.name =
	    pool_printf(pool, "%s", *item->file ? item->file : name_without_folders(item->name));
	item->image.path = *item->file ? pool_printf(pool, "%s", path) : NULL;
	uint32_t kind = chunk_unsigned(settings, SEQUENCE_KIND, 4);
	if (kind == NUMBERED && *item->footage.suffix) {
		number_files(pool, item, settings);
	} else if (kind == ALPHABETICAL && *item->file) {
		list_files(pool, item, chunk_find(footage, "StVc"));
	} else if (*layer && *item->file) {
		item->image.name = pool_printf(pool, "%s/%s", layer, item->file);
		if (!*item->name)
			item->name = item->image.name;
	}
}

static void read_footage(Project *project, Item *item)
{
	Chunk footage = chunk_find(item->list, "Pin "), settings = chunk_find(footage, "sspc"),
	      options = chunk_find(footage, "opti");
	bool is_solid = options.size > SOLID_NAME && memcmp(options.data, "Soli", 4) == 0;
	item->width = chunk_unsigned(settings, FOOTAGE_WIDTH, 2);
	item->height = chunk_unsigned(settings, FOOTAGE_HEIGHT, 2);
	item->pixel_aspect = aspect_at(settings, FOOTAGE_ASPECT);
	if (is_solid) {
		item->colour = solid_colour(options);
	} else {
		if (item->width > 0)
			item->footage = read_timing(settings);
		name_image(project, item, footage);
	}
	bool has_title = *item->name || !footage_is_sequence(&item->footage);
	if (!*item->name)
		item->name = item->file ? item->file : chunk_text(&project->scratch, options, SOLID_NAME);
	if (has_title)
		item->title = unicode_name(project->reader->pool, item->name);
}

static bool read_composition(Project *project, Item *item)
{
	Rate rate;
	item->header = chunk_find(item->list, "cdta");
	item->width = chunk_unsigned(item->header, WIDTH, 2);
	item->height = chunk_unsigned(item->header, HEIGHT, 2);
	item->pixel_aspect = aspect_at(item->header, PIXEL_ASPECT);
	item->path = address_unique(&project->reader->paths, NULL, item->name);
	return (rate_from_fps(item_fps(item), &rate) && item_seconds(item) >= 0) ||
	       reader_error(
	           project->reader, 0,
	           "the frame rate or length of composition '%s' is damaged; save the project again",
	           item->path->name);
}

static bool read_folder(Project *project, Chunk folder)
{
	for (Chunk list; folder.is_list && chunk_next(&folder, &list);) {
		if (!chunk_is(list, "Item"))
			continue;
		Chunk info = chunk_find(list, "idta");
		uint32_t type = chunk_unsigned(info, ITEM_TYPE, 2);
		Item item = {.name = chunk_text(&project->scratch, chunk_find(list, "Utf8"), 0),
		             .list = list};
		if (!info.name || (type == COMPOSITION) != (chunk_find(list, "cdta").name != NULL))
			return reader_error(project->reader, 0,
			                    "the item '%s' is damaged; save the project again",
			                    unicode_name(&project->scratch, item.name));
		if (type == FOLDER) {
			if (!read_folder(project, chunk_find(list, "Sfdr")))
				return false;
			continue;
		}
		if (type != COMPOSITION)
			read_footage(project, &item);
		else if (!read_composition(project, &item))
			return false;
		POOL_APPEND(&project->scratch, project->items, project->item_count, item);
		*map_slot(&project->ids, NULL, project_id(project, info, ITEM_ID)) = project->item_count;
		if (item.path)
			*map_slot(&project->names, NULL, item.path->key) = project->item_count;
	}
	return true;
}

bool items_read(Project *project)
{
	Chunk top = chunk_find(project->root, "Fold");
	if (!top.is_list)
		return reader_error(project->reader, 0,
		                    "the project has no folder of items, so it is damaged or still being "
		                    "saved; save it again");
	if (!read_folder(project, top))
		return false;
	/* A layer may show an item that comes later in the file. */
	for (size_t i = 0; project->items && i < project->item_count; i++) {
		for (Chunk rest = project->items[i].list, layer; chunk_next(&rest, &layer);) {
			Item *shown =
			    chunk_is(layer, "Layr") ? item_of_layer(project, chunk_find(layer, "ldta")) : NULL;
			if (shown)
				shown->is_used = true;
		}
	}
	return true;
}
