#include "project/builder.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { MAX_DEPTH = 600, TICKS_PER_FRAME = 1000, RATIO_UNITS = 600000 };

static Buffer file;
static int version;
static double ticks_per_second;
static size_t footage_at; /* the settings of the last footage */

/* The chunks that are open: where each begins, and what it is. */
static struct {
	size_t start;
	const char *name;
} chunks[MAX_DEPTH];
static size_t depth;

static void put_at(size_t at, size_t bytes, uint64_t value)
{
	for (size_t i = 0; i < bytes; i++)
		file.bytes[at + i] = (char)(value >> 8 * (bytes - 1 - i));
}

static void double_at(size_t at, double value)
{
	uint64_t bits;
	memcpy(&bits, &value, sizeof bits);
	put_at(at, sizeof bits, bits);
}

static void ratio_at(size_t at, size_t denominator_at, double value)
{
	put_at(at, 4, (uint64_t)llround(value * RATIO_UNITS));
	put_at(denominator_at, 4, RATIO_UNITS);
}

static void open_chunk(const char *tag, const char *list_name)
{
	chunks[depth].start = file.size;
	chunks[depth++].name = list_name ? list_name : tag;
	buffer_printf(&file, "%s....%s", tag, list_name ? list_name : "");
}

static void close_chunk(void)
{
	size_t start = chunks[--depth].start;
	put_at(start + 4, 4, file.size - start - 8);
	if (file.size % 2)
		buffer_put(&file, '\0');
}

/* Adds a chunk of zeros, and returns where its data begins. */
static size_t blank_chunk(const char *tag, size_t size)
{
	open_chunk(tag, NULL);
	size_t at = file.size;
	memset(buffer_reserve(&file, size), 0, size);
	file.size += size;
	close_chunk();
	return at;
}

static void text_at(size_t at, const char *text)
{
	for (; *text; text++)
		file.bytes[at++] = *text;
}

static void text_chunk(const char *tag, const char *text, size_t size)
{
	text_at(blank_chunk(tag, size), text);
}

static void utf8_chunk(const char *text)
{
	text_chunk("Utf8", text ? text : "", text ? strlen(text) : 0);
}

static void match_name(const char *match)
{
	text_chunk("tdmn", pool_printf(file.pool, "ADBE %s", match), 40);
}

static void display_name(const char *tag, const char *name)
{
	if (version < 15) {
		text_chunk(tag, name ? name : "", name ? strlen(name) + 1 : 1);
		return;
	}
	open_chunk(tag, NULL);
	utf8_chunk(name ? name : "-_0_/-");
	close_chunk();
}

static bool is_in(const char *name)
{
	return strcmp(chunks[depth - 1].name, name) == 0;
}

static void close_list(void)
{
	if (is_in("tdgp"))
		match_name("Group End");
	close_chunk();
}

void aep_begin(Pool *pool, AepProject project)
{
	file = (Buffer){.pool = pool};
	version = project.version ? project.version : 25;
	depth = 0;
	open_chunk("RIFX", "Egg!");
	put_at(blank_chunk("head", 20) + 4, 4,
	       (uint64_t)(version / 8) << 26 | (uint64_t)(version % 8) << 19);
	open_chunk("LIST", "Fold");
}

static void open_item(unsigned type, unsigned id, const char *name)
{
	while (!is_in("Fold") && !is_in("Sfdr"))
		close_list();
	open_chunk("LIST", "Item");
	size_t at = blank_chunk("idta", 84);
	put_at(at, 2, type);
	put_at(at + 16, 4, id);
	utf8_chunk(name);
}

void aep_folder(const char *name)
{
	open_item(1, 0, name);
	open_chunk("LIST", "Sfdr");
}

static void open_footage(unsigned id, int width, int height)
{
	open_item(7, id, NULL);
	open_chunk("LIST", "Pin ");
	size_t at = blank_chunk("sspc", 222);
	footage_at = at;
	put_at(at + 32, 2, (uint64_t)width);
	put_at(at + 36, 2, (uint64_t)height);
}

static void float_at(size_t at, double value)
{
	float single = (float)value;
	uint32_t bits;
	memcpy(&bits, &single, sizeof bits);
	put_at(at, sizeof bits, bits);
}

void aep_coloured_solid(unsigned id, const char *name, int width, int height, unsigned colour)
{
	open_footage(id, width, height);
	size_t at = blank_chunk("opti", 282);
	text_at(at, "Soli");
	text_at(at + 26, name);
	for (size_t c = 0; c < 3; c++)
		float_at(at + 14 + 4 * c, (colour >> (16 - 8 * c) & 0xFF) / 255.0);
}

void aep_solid(unsigned id, const char *name, int width, int height)
{
	aep_coloured_solid(id, name, width, height, 0);
}

static void put_link(const char *path)
{
	const char *link = pool_printf(file.pool, "{\"fullpath\":\"%s\"}", path);
	open_chunk("LIST", "Als2");
	text_chunk("alas", link, strlen(link));
	close_chunk();
}

void aep_image(unsigned id, const char *path, int width, int height)
{
	open_footage(id, width, height);
	put_link(path);
}

void aep_pixel_width(double width)
{
	ratio_at(footage_at + 136, footage_at + 140, width);
}

void aep_image_layer(unsigned id, const char *path, const char *layer)
{
	open_footage(id, 30, 20);
	utf8_chunk(layer);
	put_link(path);
}

void aep_timing(AepTiming timing)
{
	ratio_at(footage_at + 38, footage_at + 42, timing.seconds);
	put_at(footage_at + 58, 4, (uint64_t)llround(timing.fps * 65536));
	put_at(footage_at + 126, 4, timing.plays);
	put_at(footage_at + 144, 4, timing.has_pulldown);
	put_at(footage_at + 148, 4, (uint64_t)llround(timing.conformed_fps * 65536));
}

void aep_alphabetical(unsigned id, const char *folder, const char *const *names, size_t count)
{
	aep_image_layer(id, folder, "");
	put_at(footage_at + 168, 4, 1);
	aep_timing((AepTiming){.seconds = (double)count / 5, .fps = 5});
	open_chunk("LIST", "StVc");
	for (size_t i = 0; i < count; i++)
		utf8_chunk(names[i]);
	close_chunk();
}

void aep_sequence(unsigned id, const char *folder, const char *before, const char *after)
{
	aep_image_layer(id, folder, "");
	put_at(footage_at + 172, 4, 7);
	put_at(footage_at + 180, 4, 3);
	put_at(footage_at + 184, 1, 1);
	put_at(footage_at + 168, 4, 2);
	aep_timing((AepTiming){.seconds = 0.6, .fps = 5});
	if (*before)
		utf8_chunk(before);
	utf8_chunk(after);
}

void aep_composition(AepComposition c)
{
	ticks_per_second = (c.fps > 0 ? c.fps : 10) * TICKS_PER_FRAME;
	open_item(4, c.id ? c.id : 1, c.name ? c.name : "Main");
	size_t at = blank_chunk("cdta", 204);
	put_at(at + 4, 4, TICKS_PER_FRAME);
	put_at(at + 8, 4, (uint64_t)llround(ticks_per_second));
	ratio_at(at + 28, at + 32, c.work[0]);
	ratio_at(at + 36, at + 40, c.work[1] > 0 ? c.work[1] : -1.0 / RATIO_UNITS);
	ratio_at(at + 44, at + 48, c.seconds > 0 ? c.seconds : 0.4);
	put_at(at + 139, 1, c.keeps_rate ? 0x20 : 0);
	put_at(at + 140, 2, (uint64_t)(c.width ? c.width : 200));
	put_at(at + 142, 2, (uint64_t)(c.height ? c.height : 100));
	ratio_at(at + 144, at + 148, c.pixel_width > 0 ? c.pixel_width : 1);
}

static void open_group(const char *name)
{
	open_chunk("LIST", "tdgp");
	put_at(blank_chunk("tdsb", 4), 4, 1);
	display_name("tdsn", name);
}

static void open_layer(const char *list_name, AepLayer layer)
{
	static const unsigned types[] = {
	    [AEP_SHAPE] = 4, [AEP_TEXT] = 3, [AEP_CAMERA] = 2, [AEP_LIGHT] = 1, [AEP_MODEL] = 5};
	while (!is_in("Item"))
		close_list();
	open_chunk("LIST", list_name);
	size_t at = blank_chunk("ldta", version < 23 ? 160 : 164);
	put_at(at, 4, layer.id);
	ratio_at(at + 8, at + 108, layer.stretch != 0 ? layer.stretch : 1);
	ratio_at(at + 12, at + 16, layer.start);
	ratio_at(at + 20, at + 24, layer.in);
	ratio_at(at + 28, at + 32, layer.out != 0 ? layer.out : 1000);
	put_at(at + 37, 3, layer.flags ^ (AEP_HIDDEN | AEP_EFFECTS_OFF));
	put_at(at + 40, 4, layer.source);
	put_at(at + 99, 1, layer.blend_mode);
	put_at(at + 107, 1, layer.has_matte);
	put_at(at + 128, 4, layer.source ? 0 : types[layer.type]);
	put_at(at + 132, 4, layer.parent);
	put_at(at + 139, 1, layer.is_point_light ? 2 : 0);
	utf8_chunk(layer.name);
	open_group(NULL);
}

void aep_layer(AepLayer layer)
{
	open_layer("Layr", layer);
}

void aep_marker_layer(void)
{
	open_layer("SecL", (AepLayer){0});
}

void aep_group(const char *match, const char *name)
{
	match_name(match);
	open_group(name);
}

void aep_end_group(void)
{
	close_list();
}

static void define_parameter(const AepParameter *parameter)
{
	size_t at = blank_chunk("pard", 148);
	double numbers[] = {parameter->low, parameter->high, 0, 0, parameter->usual};
	put_at(at + 12, 4, (uint64_t)parameter->type);
	text_at(at + 16, parameter->name);
	for (size_t c = 0; parameter->type == AEP_POINT && c < 2; c++)
		put_at(at + 68 + 4 * c, 4, 50 << 16);
	if (parameter->type == AEP_CHECKBOX || parameter->type == AEP_COLOUR_PICKER)
		put_at(at + 60, parameter->type == AEP_CHECKBOX ? 1 : 4, (uint64_t)parameter->usual);
	for (size_t i = 0; i < COUNT_OF(numbers); i++) {
		if (parameter->type == AEP_SLIDER)
			float_at(at + 104 + 4 * i, numbers[i]);
		else if (parameter->type == AEP_FIXED)
			put_at(at + 124 + 4 * i, 4, (uint64_t)llround(numbers[i] * 65536));
	}
}

void aep_any_effect(const char *match, const char *name, const AepParameter *parameters,
                    size_t count)
{
	match_name(match);
	open_chunk("LIST", "sspc");
	display_name("fnam", match);
	open_chunk("LIST", "parT");
	for (size_t i = 0; i < count; i++) {
		match_name(pool_printf(file.pool, "%s-%04zu", match, i + 1));
		define_parameter(&parameters[i]);
	}
	close_chunk();
	open_group(name);
}

void aep_effect(const char *name, const char *parameter, int type)
{
	AEP_EFFECT("Control", name, {parameter, type});
}

void aep_end_effect(void)
{
	close_list();
	close_chunk();
}

static void numbers_at(size_t at, const double *numbers, size_t count)
{
	for (size_t i = 0; i < count; i++)
		double_at(at + 8 * i, numbers[i]);
}

static void put_key(size_t at, const AepProperty *property, size_t n, const AepKey *key)
{
	put_at(at, 4, (uint64_t)llround(key->seconds * ticks_per_second));
	put_at(at + 7, 1, key->flags);
	put_at(at + 11, 1, key->flags >> 8);
	for (size_t s = 0; s < 2; s++) {
		const AepSide *side = s ? &key->out : &key->in;
		put_at(at + 4 + s, 1, (uint64_t)side->type + 1);
		for (size_t c = 0; property->kind == AEP_PLAIN && c < n; c++) {
			double_at(at + 8 + 8 * ((1 + 2 * s) * n + c), side->speed[c]);
			double_at(at + 8 + 8 * ((2 + 2 * s) * n + c), side->influence);
		}
		if (property->kind != AEP_PLAIN)
			numbers_at(at + 24 + 16 * s, (double[]){side->speed[0], side->influence}, 2);
		if (property->kind == AEP_SPATIAL)
			numbers_at(at + 56 + 8 * (1 + s) * n, side->tangent, n);
	}
	if (property->kind != AEP_ORIENTATION)
		numbers_at(at + (property->kind == AEP_PLAIN ? 8 : 56), key->value, n);
}

/* Opens a property's list, and returns where the records of its keys begin. */
static size_t open_property(const AepProperty *property, size_t n, size_t key_bytes)
{
	open_chunk("LIST", "tdbs");
	put_at(blank_chunk("tdsb", 4), 4,
	       (property->is_rotobezier ? 1U << 24 : 0) | (property->is_separated ? 0x800U : 0) |
	           !property->is_off);
	display_name("tdsn", NULL);
	size_t at = blank_chunk("tdb4", 124);
	put_at(at + 2, 2, n);
	put_at(at + 5, 1, property->kind == AEP_SPATIAL ? 8 : 0);
	put_at(at + 12, 4, (uint64_t)llround(ticks_per_second));
	numbers_at(at + 24, (double[]){property->x_weight > 0 ? property->x_weight : 1, 1, 1}, 3);
	put_at(at + 59, 1, property->kind == AEP_COLOUR);
	put_at(at + 119, 1, property->expression_is_off);
	if (!property->key_count) {
		numbers_at(blank_chunk("cdat", 40 * n), property->value, n);
		return 0;
	}
	open_chunk("LIST", "list");
	at = blank_chunk("lhd3", 52);
	put_at(at + 8, 4, property->key_count);
	put_at(at + 16, 4, key_bytes);
	at = blank_chunk("ldat", property->key_count * key_bytes);
	close_chunk();
	return at;
}

void aep_property(AepProperty property)
{
	size_t n = property.components ? (size_t)property.components : 1;
	size_t key_bytes = property.kind == AEP_PLAIN ? 8 + 40 * n : 56 + 24 * n;
	match_name(property.match);
	if (property.kind == AEP_ORIENTATION)
		open_chunk("LIST", "otst");
	size_t at = open_property(&property, n, key_bytes);
	for (size_t i = 0; i < property.key_count; i++)
		put_key(at + i * key_bytes, &property, n, &property.keys[i]);
	if (property.expression && version < 15)
		text_chunk("expr", property.expression, strlen(property.expression) + 1);
	else if (property.expression)
		utf8_chunk(property.expression);
	if (property.layer)
		put_at(blank_chunk("tdpi", 4), 4, property.layer);
	close_chunk();
	if (property.kind != AEP_ORIENTATION)
		return;
	open_chunk("LIST", "otky");
	for (size_t i = 0; i < property.key_count || i == 0; i++)
		numbers_at(blank_chunk("otda", 24),
		           property.key_count ? property.keys[i].value : property.value, 3);
	close_chunk();
	close_chunk();
}

/* The points are fractions of a box, which need not be the outline's bounds. */
static void put_outline(const AepOutline *outline)
{
	static const double corner[] = {-8, 16}, size[] = {64, 32};
	open_chunk("LIST", "shap");
	size_t at = blank_chunk("shph", 24);
	put_at(at, 4, outline->is_closed ? 0xB3DE0201 : 0xB3DE0209);
	for (size_t i = 0; i < 4; i++)
		float_at(at + 4 + 4 * i, corner[i % 2] + (i < 2 ? 0 : size[i % 2]));
	open_chunk("LIST", "list");
	put_at(blank_chunk("lhd3", 52) + 8, 4, 3 * outline->count);
	at = blank_chunk("ldat", 24 * outline->count);
	for (size_t i = 0; i < outline->count; i++) {
		const double *own = outline->vertices[i],
		             *next = outline->vertices[(i + 1) % outline->count];
		for (size_t axis = 0; axis < 2; axis++) {
			double places[] = {own[axis], own[axis] + own[4 + axis], next[axis] + next[2 + axis]};
			for (size_t p = 0; p < 3; p++)
				float_at(at + 24 * i + 8 * p + 4 * axis, (places[p] - corner[axis]) / size[axis]);
		}
	}
	close_chunk();
	close_chunk();
}

void aep_path(AepProperty property, const AepOutline *outlines)
{
	enum { KEY_BYTES = 64 };
	property.kind = AEP_ORIENTATION;
	match_name(property.match);
	open_chunk("LIST", "om-s");
	size_t at = open_property(&property, 1, KEY_BYTES);
	for (size_t i = 0; i < property.key_count; i++)
		put_key(at + i * KEY_BYTES, &property, 1, &property.keys[i]);
	if (property.expression)
		utf8_chunk(property.expression);
	close_chunk();
	open_chunk("LIST", "omks");
	for (size_t i = 0; i < property.key_count || i == 0; i++)
		put_outline(&outlines[i]);
	close_chunk();
	close_chunk();
}

void aep_markers(const AepMarker *markers, size_t count)
{
	match_name("Marker");
	open_chunk("LIST", "mrst");
	size_t at = open_property(&(AepProperty){.key_count = count}, 1, 16);
	for (size_t i = 0; i < count; i++)
		put_at(at + 16 * i, 4, (uint64_t)llround(markers[i].seconds * ticks_per_second));
	close_chunk();
	open_chunk("LIST", "mrky");
	for (size_t i = 0; i < count; i++) {
		open_chunk("LIST", "Nmrd");
		at = blank_chunk("NmHd", 20);
		ratio_at(at + 8, at + 12, markers[i].duration);
		utf8_chunk(markers[i].name);
		close_chunk();
	}
	close_chunk();
	close_chunk();
}

void aep_controller(const char *id, unsigned composition, unsigned layer, const char *way)
{
	Buffer steps = {.pool = file.pool};
	for (int n = 0; *way; n++) {
		int length = (int)strcspn(way, "#/");
		unsigned index = way[length] == '#' ? (unsigned)(way[length + 1] - '0') : UINT32_MAX;
		buffer_printf(&steps, "%s\"%d\":{\"index\":%u,\"matchName\":\"ADBE %.*s\"}", n ? "," : "",
		              n, index, length, way);
		way += strcspn(way, "/");
		way += *way == '/';
	}
	while (!is_in("Item") && !is_in("CIF3"))
		close_list();
	if (is_in("Item"))
		open_chunk("LIST", "CIF3");
	open_chunk("LIST", "CCtl");
	utf8_chunk(id);
	open_chunk("LIST", "CPrp");
	put_at(blank_chunk("CCId", 4), 4, composition);
	put_at(blank_chunk("CLId", 4), 4, layer);
	utf8_chunk(pool_printf(file.pool, "{%s}", buffer_text(&steps)));
}

void aep_overrides(const char *ids)
{
	match_name("Layer Overrides");
	open_chunk("LIST", "OvG2");
	put_at(blank_chunk("CprC", 4), 1, strlen(ids));
	for (; *ids; ids++) {
		open_chunk("LIST", "CPrp");
		text_chunk("Utf8", (char[]){*ids, '\0'}, 1);
		close_chunk();
	}
	close_chunk();
	open_group(NULL);
}

Buffer *aep_end(void)
{
	if (!depth)
		return &file;
	while (depth)
		close_list();
	buffer_puts(&file, "Made up for keybake's tests. After Effects has never opened this file.\n");
	return &file;
}
