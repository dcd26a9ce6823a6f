/* The part of a C header that describes a rig. keybake_rig.h gives the layout. */
#include "base/trig.h"
#include "model/rig.h"
#include "write/writer.h"

#include <string.h>

/* Smaller than this, a number is the noise of arithmetic, and may be too small for a float. */
#define LEAST 1e-30

/* Octal takes at most three digits, so it cannot swallow the next letter as hex would. */
void c_put_string(Buffer *out, const char *text)
{
	if (!text) {
		buffer_puts(out, "NULL");
		return;
	}
	buffer_put(out, '"');
	for (; *text; text++) {
		if (strchr("\"\\?", *text))
			buffer_printf(out, "\\%c", *text);
		else if (isprint(*text))
			buffer_put(out, *text);
		else
			buffer_printf(out, "\\%03o", (unsigned)*text);
	}
	buffer_put(out, '"');
}

/* Nine digits name a float exactly. */
static void put_float(Buffer *out, const char *before, double value)
{
	double single = fabs(value) < LEAST ? 0 : (double)(float)value;
	buffer_puts(out, before);
	if (single == round(single) && fabs(single) < 1e9) {
		number_put_units(out, single, 0);
		buffer_puts(out, ".0f");
	} else {
		buffer_printf(out, "%.9gf", single);
	}
}

static void put_layers(const Writer *writer, Buffer *out)
{
	const Rig *rig = writer->table->motion.rig;
	for (const RigLayer *layer = rig->layers; layer < rig->layers + rig->count; layer++) {
		buffer_puts(out, "\t{ ");
		c_put_string(out, layer->name);
		buffer_puts(out, ", ");
		c_put_string(out, layer->image);
		put_float(out, ", ", layer->width);
		put_float(out, ", ", layer->height);
		buffer_puts(out, " },\n");
	}
}

static void put_rests(const Writer *writer, Buffer *out)
{
	const Rig *rig = writer->table->motion.rig;
	for (const RigLayer *layer = rig->layers; layer < rig->layers + rig->count; layer++) {
		for (PoseField p = 0; p < POSE_TURN; p++)
			put_float(out, p ? ", " : "\t", layer->rest[p]);
		put_float(out, ", ", cos_degrees(layer->rest[POSE_TURN]));
		put_float(out, ", ", sin_degrees(layer->rest[POSE_TURN]));
		buffer_puts(out, ",\n");
	}
}

static void put_drives(const Writer *writer, Buffer *out)
{
	const Rig *rig = writer->table->motion.rig;
	for (size_t i = 0; i < rig->count * POSE_FIELDS; i++) {
		Drive drive = rig->layers[i / POSE_FIELDS].drives[i % POSE_FIELDS];
		if (drive.unit == 0)
			continue;
		buffer_printf(out, "\t{ %zu, %zu", i, drive.channel);
		put_float(out, ", ", drive.unit * (i % POSE_FIELDS == POSE_TURN ? RADIANS_PER_DEGREE : 1));
		buffer_puts(out, " },\n");
	}
	buffer_printf(out, "\t{ %zu, 0, 0.0f },\n", rig->count * POSE_FIELDS);
}

static void put_joints(const Writer *writer, Buffer *out)
{
	const Rig *rig = writer->table->motion.rig;
	for (size_t i = 0; i < rig->count; i++) {
		const RigLayer *layer = &rig->layers[rig->order[i]];
		buffer_printf(out, "\t{ %zu, %d", rig->order[i],
		              layer->parent ? (int)rig_index(rig, layer->parent) : -1);
		put_float(out, ", ", layer->rest[POSE_TURN]);
		buffer_puts(out, " },\n");
	}
}

static void put_images(const Writer *writer, Buffer *out)
{
	const Rig *rig = writer->table->motion.rig;
	for (size_t i = 0; i < rig->image_count; i++) {
		buffer_put(out, '\t');
		c_put_string(out, rig->images[i]);
		buffer_puts(out, ",\n");
	}
}

static void put_frames(const Writer *writer, Buffer *out)
{
	enum { FRAMES_A_LINE = 16 };
	const Rig *rig = writer->table->motion.rig;
	for (const RigLayer *layer = rig->layers; layer < rig->layers + rig->count; layer++)
		for (size_t n = 0; layer->look.frames && n < rig->frame_count; n++)
			buffer_printf(out, "%c%lu,%s", n % FRAMES_A_LINE ? ' ' : '\t',
			              (unsigned long)layer->look.frames[n],
			              (n + 1) % FRAMES_A_LINE && n + 1 < rig->frame_count ? "" : "\n");
}

/* Only a game that uses the macro needs a runtime that has kb_look. */
void c_put_looks(const Writer *writer, Buffer *out)
{
	Pool *pool = writer->pool;
	const Rig *rig = writer->table->motion.rig;
	const CNames *names = &writer->c;
	size_t row = 0;
	buffer_printf(out,
	              "\n/* What to draw: static const kb_look looks[] = %s; */\n#define %s { \\\n",
	              names->looks, names->looks);
	for (const RigLayer *layer = rig->layers; layer < rig->layers + rig->count; layer++) {
		const RigLook *look = &layer->look;
		buffer_printf(out, "\tKB_LOOK_V1(KB_LOOK_%s, KB_BLEND_%s, 0x%06lX",
		              str_upper(pool, look_kind_names[look->kind]),
		              str_upper(pool, blend_names[look->blend]), (unsigned long)look->colour);
		put_float(out, ", ", look->left);
		put_float(out, ", ", look->top);
		put_float(out, ", ", look->width);
		put_float(out, ", ", look->height);
		buffer_printf(out, ", %zu, %s, %s), \\\n", look->image_count,
		              look->first_image
		                  ? pool_printf(pool, "%s + %zu", names->images, look->first_image - 1)
		                  : "NULL",
		              look->frames ? pool_printf(pool, "%s + %zu", names->frames, row) : "NULL");
		row += look->frames ? rig->frame_count : 0;
	}
	buffer_puts(out, "}\n");
}

void c_rig_arrays(const Writer *writer, Array *arrays)
{
	Pool *pool = writer->pool;
	const Rig *rig = writer->table->motion.rig;
	arrays[0] = (Array){"kb_layer", writer->c.layers, pool_printf(pool, "%zu", rig->count),
	                    put_layers, "Each layer's name, image and size, from back to front."};
	arrays[1] = (Array){"float", writer->c.rests,
	                    pool_printf(pool, "%zu * %d", rig->count, POSE_FIELDS + 1), put_rests,
	                    "For the runtime: each layer at rest."};
	arrays[2] =
	    (Array){"kb_drive", writer->c.drives, pool_printf(pool, "%zu", rig_drive_count(rig) + 1),
	            put_drives, "For the runtime: what moves the layers."};
	if (rig_has_bones(rig))
		arrays[3] = (Array){"kb_joint", writer->c.joints, pool_printf(pool, "%zu", rig->count),
		                    put_joints, "For the runtime: each layer's parent."};
	if (writer->c.images)
		arrays[4] =
		    (Array){"char *const", writer->c.images, pool_printf(pool, "%zu", rig->image_count),
		            put_images, "For the looks: the files of the image sequences."};
	if (writer->c.frames)
		arrays[5] = (Array){"uint32_t", writer->c.frames,
		                    pool_printf(pool, "%zu * %zu", rig_film_count(rig), rig->frame_count),
		                    put_frames, "For the looks: which image shows on each frame."};
}
