/* The table as JSON. cJSON lays out the document. The rows would take it 64 bytes a number, so they
 * stand in the tree as a placeholder, and are streamed in where that is printed. */
#include "base/json.h"
#include "base/unicode.h"
#include "model/rig.h"
#include "write/writer.h"

#include <string.h>

/* A loader of version 1 could not make sense of a rig's channels, nor one of 2 of its parents. */
enum { CLIP_VERSION = 1, FLAT_RIG_VERSION, BONES_VERSION };

/* cJSON escapes this in any string, so it can only be the placeholder. */
static const char placeholder[] = "\x01";

static void put_units(Buffer *out, const Table *table, double units, size_t column)
{
	buffer_puts(out, column ? ", " : "[");
	number_put_units(out, units, table->decimals);
}

static void put_rows(Buffer *out, const Table *table, size_t m)
{
	bool is_curve = table->encoding == ENCODE_CURVE;
	size_t width = is_curve ? key_width(table->motion.channel_count) : table->motion.channel_count;
	for (size_t row = 0; row < table->moves[m].rows; row++) {
		buffer_puts(out, row ? ",\n\t\t\t\t" : "[\n\t\t\t\t");
		for (size_t c = 0; c < width; c++)
			put_units(out, table,
			          is_curve ? table->curve.fields[(table->moves[m].first_row + row) * width + c]
			                   : table_cell(table, &table->motion.moves[m], row, c),
			          c);
		buffer_put(out, ']');
	}
	buffer_puts(out, "\n\t\t\t]");
}

static void add_jumps(cJSON *object, const Motion *motion, const Move *move)
{
	cJSON *channels = cJSON_CreateArray();
	bool any = false;
	for (size_t c = 0; c < motion->channel_count; c++) {
		cJSON *steps = cJSON_CreateArray();
		cJSON_AddItemToArray(channels, steps);
		for (size_t n = 0; move->jumps[c] && n < move->steps; n++)
			if (move->jumps[c][n])
				any = cJSON_AddItemToArray(steps, cJSON_CreateNumber((double)n));
	}
	if (any)
		cJSON_AddItemToObject(object, "jumps", channels);
}

static void add_events(cJSON *object, const Motion *motion, const Move *move)
{
	cJSON *events = cJSON_AddArrayToObject(object, "events");
	for (size_t e = 0; e < move->event_count; e++) {
		cJSON *event = cJSON_CreateObject();
		cJSON_AddNumberToObject(event, "frame", (double)move->events[e].frame);
		cJSON_AddStringToObject(event, "name", motion->event_names[move->events[e].id]);
		cJSON_AddItemToArray(events, event);
	}
}

static void add_look(Pool *pool, cJSON *object, const Motion *motion, const RigLook *look)
{
	const double bounds[] = {look->left, look->top, look->width, look->height};
	cJSON_AddStringToObject(object, "kind", look_kind_names[look->kind]);
	cJSON_AddStringToObject(object, "blend", blend_names[look->blend]);
	cJSON_AddNumberToObject(object, "colour", look->colour);
	cJSON_AddItemToObject(object, "bounds", cJSON_CreateDoubleArray(bounds, COUNT_OF(bounds)));
	cJSON_AddNumberToObject(object, "image_count", (double)look->image_count);
	cJSON *images = look->first_image ? cJSON_AddArrayToObject(object, "images") : NULL;
	for (size_t i = 0; images && i < look->image_count; i++) {
		const char *name = motion->rig->images[look->first_image - 1 + i];
		cJSON_AddItemToArray(images, cJSON_CreateString(unicode_valid(pool, name)));
	}
	const uint32_t *frame = look->frames;
	cJSON *moves = frame ? cJSON_AddArrayToObject(object, "frames") : NULL;
	for (size_t m = 0; frame && m < motion->move_count; m++) {
		Buffer list = {.pool = pool};
		for (size_t n = 0; n <= motion->moves[m].steps; n++)
			buffer_printf(&list, "%s%lu", n ? ", " : "[", (unsigned long)*frame++);
		buffer_put(&list, ']');
		cJSON_AddItemToArray(moves, cJSON_CreateRaw(buffer_text(&list)));
	}
}

static cJSON *describe_layer(Pool *pool, const Motion *motion, const RigLayer *layer)
{
	const Rig *rig = motion->rig;
	cJSON *object = cJSON_CreateObject();
	cJSON_AddStringToObject(object, "name", layer->name);
	cJSON_AddItemToObject(object, "image",
	                      layer->image ? cJSON_CreateString(unicode_valid(pool, layer->image))
	                                   : cJSON_CreateNull());
	cJSON_AddNumberToObject(object, "width", layer->width);
	cJSON_AddNumberToObject(object, "height", layer->height);
	add_look(pool, object, motion, &layer->look);
	if (layer->parent)
		cJSON_AddNumberToObject(object, "parent", (double)rig_index(rig, layer->parent));
	else if (rig_has_bones(rig))
		cJSON_AddNullToObject(object, "parent");
	for (PoseField p = 0; p < POSE_FIELDS; p++) {
		Drive drive = layer->drives[p];
		cJSON_AddRawToObject(object, pose_field_names[p],
		                     drive.unit != 0
		                         ? pool_printf(pool, "[%.9g, %zu, %.9g]", layer->rest[p] + 0.0,
		                                       drive.channel, drive.unit)
		                         : pool_printf(pool, "[%.9g]", layer->rest[p] + 0.0));
	}
	return object;
}

static cJSON *describe_move(const Writer *writer, const Move *move)
{
	cJSON *object = cJSON_CreateObject();
	Buffer start = {.pool = writer->pool};
	for (size_t c = 0; c < writer->table->motion.channel_count; c++)
		put_units(&start, writer->table, move->samples[c][0], c);
	buffer_put(&start, ']');
	cJSON_AddStringToObject(object, "name", move->name);
	cJSON_AddNumberToObject(object, "steps", (double)move->steps);
	cJSON_AddRawToObject(object, "start", buffer_text(&start));
	add_jumps(object, &writer->table->motion, move);
	if (writer->table->motion.event_name_count)
		add_events(object, &writer->table->motion, move);
	cJSON_AddRawToObject(object, "rows", placeholder);
	buffer_drop(&start);
	return object;
}

static int version_of(const Motion *motion)
{
	if (!motion->rig)
		return CLIP_VERSION;
	return rig_has_bones(motion->rig) ? BONES_VERSION : FLAT_RIG_VERSION;
}

static cJSON *describe(const Writer *writer)
{
	const Table *table = writer->table;
	const Motion *motion = &table->motion;
	cJSON *root = cJSON_CreateObject();
	cJSON_AddNumberToObject(root, "keybake", version_of(motion));
	cJSON_AddStringToObject(root, "name", writer->name);
	cJSON_AddStringToObject(root, "encoding", encoding_names[table->encoding]);
	cJSON_AddStringToObject(
	    root, "type",
	    number_types[table->encoding == ENCODE_CURVE ? TYPE_INT32 : table->type].name);
	cJSON_AddNumberToObject(root, "frac_bits", table->frac_bits);
	cJSON_AddNumberToObject(root, "fps_num", motion->rate.num);
	cJSON_AddNumberToObject(root, "fps_den", motion->rate.den);
	cJSON *channels = cJSON_AddArrayToObject(root, "channels"),
	      *moves = cJSON_AddArrayToObject(root, "moves");
	for (size_t c = 0; c < motion->channel_count; c++)
		cJSON_AddItemToArray(channels, cJSON_CreateString(motion->channels[c].name));
	for (size_t m = 0; m < motion->move_count; m++)
		cJSON_AddItemToArray(moves, describe_move(writer, &motion->moves[m]));
	if (!motion->rig)
		return root;
	cJSON_AddNumberToObject(root, "width", motion->rig->width);
	cJSON_AddNumberToObject(root, "height", motion->rig->height);
	cJSON *layers = cJSON_AddArrayToObject(root, "layers");
	for (size_t i = 0; i < motion->rig->count; i++)
		cJSON_AddItemToArray(layers, describe_layer(writer->pool, motion, &motion->rig->layers[i]));
	return root;
}

void write_json(const void *context, Buffer *out)
{
	const Writer *writer = context;
	json_use_pool(writer->pool);
	const char *text = cJSON_Print(describe(writer));
	json_use_pool(NULL);
	for (size_t m = 0; m < writer->table->motion.move_count; m++) {
		size_t length = strcspn(text, placeholder);
		buffer_write(out, text, length);
		put_rows(out, writer->table, m);
		text += length + 1;
	}
	buffer_puts(out, text);
	buffer_put(out, '\n');
}
