/* The table: all moves, as the numbers that the header stores and as they will play. */
#ifndef MODEL_TABLE_H
#define MODEL_TABLE_H

#include "model/motion.h"

typedef enum { ENCODE_DELTA, ENCODE_ABSOLUTE, ENCODE_CURVE, ENCODINGS } Encoding;

extern const char *const encoding_names[ENCODINGS];

typedef struct {
	const char *name; /* as --type takes it */
	const char *c_name;
	size_t bytes;
	double low, high;
} NumberType;

/* The integer types are in the order that `auto` tries them. */
typedef enum {
	TYPE_FLOAT,
	TYPE_INT8,
	TYPE_UINT8,
	TYPE_INT16,
	TYPE_UINT16,
	TYPE_INT32,
	TYPES
} TypeId;

extern const NumberType number_types[TYPES];

/* The narrowest integer type that holds a range, or TYPES. */
TypeId narrowest_type(Range range, bool must_be_signed);

enum { ANCHOR_SHIFT = 4, ANCHOR_STRIDE = 1 << ANCHOR_SHIFT, ANCHOR_BYTES = 4, INDEX_ROW_BYTES = 8 };

/* A curve's keys as rows of bit fields; kb_clip in the runtime describes them. */
typedef struct {
	int frame_bits, value_bits, value_shift, tangent_bits, tangent_shift;
	int32_t value_base;
	size_t key_bytes;
	uint8_t *bytes;
	int32_t *fields; /* the same keys in units: a frame, then each channel's value, in and out */
} Curve;

enum { KEY_VALUE, KEY_IN, KEY_OUT, KEY_FIELDS };

static inline size_t key_width(size_t channels)
{
	return 1 + KEY_FIELDS * channels;
}

typedef struct {
	size_t first_row, rows;
	size_t first_stop, stops; /* where the runtime can start: rows of anchors, or a curve's keys */
	double error;             /* the worst at any frame, in real units; for a rig, at any corner */
} TableMove;

typedef struct {
	/* The samples are as they will play, in whole units: `scale` of them make 1. */
	Motion motion;
	double scale;
	Encoding encoding;
	TypeId type;
	int decimals, frac_bits; /* one or the other, by the type */
	TableMove *moves;
	size_t rows, stops, steps;
	Range *cells;  /* for each channel, the extremes of its column, in units */
	Range *played; /* and of its samples */
	Curve curve;
	uint32_t *extras; /* jumps and events, laid out as keybake.h describes */
	size_t extra_count;
} Table;

/* A stored value of a delta or absolute table, in units. */
static inline double table_cell(const Table *table, const Move *move, size_t row, size_t channel)
{
	const double *samples = move->samples[channel] + row;
	return table->encoding == ENCODE_DELTA ? samples[1] - samples[0] : samples[0];
}

/* A sample as it will play, in real units. */
static inline double table_played(const Table *table, const Move *move, size_t frame,
                                  size_t channel)
{
	return move->samples[channel][frame] / table->scale;
}

/* Enough decimals to show a played value. */
int table_shown_decimals(const Table *table);

/* The bytes in a row of the main array, and in all the arrays: for one move, or for the table. */
size_t table_row_bytes(const Table *table);
size_t table_move_bytes(const Table *table, size_t move);
size_t table_bytes(const Table *table);

#endif
