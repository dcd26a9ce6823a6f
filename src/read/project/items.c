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
enum { FOOTAGE_RATE = 56, FOOTAGE_ASPECT = 136, FIRST_NUMBER = 172, NUMBER_DIGITS = 180 };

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

/* The text before the path names a layer of a Photoshop or Illustrator file. The path of an image
 * sequence is its folder, and the two texts after it stand on either side of the frame's number. */
static void name_image(Project *project, Item *item, Chunk footage)
{
	Pool *scratch = &project->scratch;
	Chunk settings = chunk_find(footage, "sspc");
	const char *layer = "", *after_path[2] = {"", ""};
	size_t count = 0;
	bool is_past_path = false;
	for (Chunk chunk; chunk_next(&footage, &chunk);) {
		is_past_path = is_past_path || chunk_is(chunk, "Als2") || chunk_is(chunk, "opti");
		if (chunk_is(chunk, "Utf8") && !is_past_path)
			layer = chunk_text(scratch, chunk, 0);
		else if (chunk_is(chunk, "Utf8") && count < COUNT_OF(after_path))
			after_path[count++] = chunk_text(scratch, chunk, 0);
	}
	item->image = *item->file ? item->file : name_without_folders(item->name);
	if (*after_path[1]) {
		uint32_t digits = chunk_unsigned(settings, NUMBER_DIGITS, 4);
		item->image = pool_printf(
		    scratch, "%s%0*lu%s", after_path[0], digits <= MOST_DIGITS ? (int)digits : 0,
		    (unsigned long)chunk_unsigned(settings, FIRST_NUMBER, 4), after_path[1]);
		item->file_path = pool_printf(scratch, "%s/%s", item->file_path, item->image);
		item->has_frames = true;
	} else if (*layer && *item->file) {
		item->image = pool_printf(scratch, "%s/%s", layer, item->file);
		if (!*item->name)
			item->name = item->image;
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
		item->file_path = path_of(project, footage);
		item->file = stored_path_name(item->file_path);
		item->has_frames = item->width > 0 && chunk_unsigned(settings, FOOTAGE_RATE, 4) != 0;
		name_image(project, item, footage);
	}
	if (!*item->name)
		item->name = item->file ? item->file : chunk_text(&project->scratch, options, SOLID_NAME);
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
