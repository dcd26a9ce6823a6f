/* The part of a C header that describes a rig. keybake_rig.h gives the layout. */
#include "base/trig.h"
#include "model/rig.h"
#include "write/writer.h"

#include <string.h>

/* Smaller than this, a number is the noise of arithmetic, and may be too small for a float. */
#define LEAST 1e-30

/* Octal takes at most three digits, so it cannot swallow the next letter as hex would. */
static void put_string(Buffer *out, const char *text)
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
	const char *text =
	    pool_printf(out->pool, "%.9g", fabs(value) < LEAST ? 0 : (double)(float)value);
	buffer_printf(out, "%s%s%sf", before, text, strpbrk(text, ".e") ? "" : ".0");
}

static void put_layers(const Writer *writer, Buffer *out)
{
	const Rig *rig = writer->table->motion.rig;
	for (const RigLayer *layer = rig->layers; layer < rig->layers + rig->count; layer++) {
		buffer_puts(out, "\t{ ");
		put_string(out, layer->name);
		buffer_puts(out, ", ");
		put_string(out, layer->image);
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
}
