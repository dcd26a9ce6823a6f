/* One function for each format, and what they share. */
#ifndef WRITE_WRITER_H
#define WRITE_WRITER_H

#include "write/write.h"

enum { CSV_TIME_DECIMALS = 6 };

typedef struct {
	const char *name, *value; /* a NULL name is an empty line */
	const char *comment;
} Define;

/* The names in a C header. */
typedef struct {
	const char *prefix; /* LEAF */
	const char *guard, *size, *row_width, *flash, *clip, *anchors, *index, *extras;
	const char *rig, *layers, *rests, *drives, *joints, *looks, *images, *frames;
	const char *events; /* a bare header's plain array; else NULL */
	size_t event_count; /* in it */
	Define *defines;
	size_t define_count;
	Map taken;
	const char *twice; /* the first name that was taken already, or NULL */
} CNames;

typedef enum { C_WHOLE, C_DECLARATIONS, C_DEFINITIONS, C_WHOLE_SOURCE } CPart;

typedef struct {
	Pool *pool;
	const Table *table;
	const WriteOptions *options;
	const char *name;
	CNames c;
	CPart part;
	const struct Gallery *gallery; /* for the preview of a rig */
} Writer;

/* Fills in writer->c, or refuses a name that would be defined twice. */
bool c_names(Writer *writer, Diag *diag);

typedef struct {
	const char *type, *name, *size;
	void (*put_values)(const Writer *writer, Buffer *out); /* NULL if there is no such array */
	const char *comment;
} Array;

/* Fills in the three arrays of a rig, a fourth if it has bones, and two more for its footage. */
void c_rig_arrays(const Writer *writer, Array *arrays);
void c_put_looks(const Writer *writer, Buffer *out);

/* The user's text as a string of C, or NULL. */
void c_put_string(Buffer *out, const char *text);

/* Says if keyframe text would need a layer's size that the input does not give. */
void ae_warn_of_unknown_size(const Writer *writer, Diag *diag);

/* A stored value as C spells it. */
void c_put_number(Buffer *out, const Table *table, double units);

/* `context` is a Writer. */
void write_c(const void *context, Buffer *out);
void write_json(const void *context, Buffer *out);
void write_csv(const void *context, Buffer *out);
void write_ae(const void *context, Buffer *out);
void write_svg(const void *context, Buffer *out);

#endif
