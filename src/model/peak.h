/* The extremes of a table as it will play: its speeds, and the jumps at its ends. */
#ifndef MODEL_PEAK_H
#define MODEL_PEAK_H

#include "model/table.h"

/* The largest change of a channel in a move, and where it is. For a rig, it is the largest at a
 * corner of a visible layer, in pixels, and the name is the layer's. */
typedef struct {
	double size;
	const char *name; /* the channel's; or the point's, for a speed along several of its axes */
	size_t frame;
} Peak;

/* The highest speed, in real units a second, among the flagged channels or among all for NULL. A
 * point's is along its path. */
Peak table_peak_speed(Pool *pool, const Table *table, const Move *move, const bool *flags);

/* What changes where a move ends and `next`, which may be itself, starts: the value, and the speed
 * a second. */
Peak table_end_gap(const Table *table, const Move *move, const Move *next);
Peak table_end_kink(const Table *table, const Move *move, const Move *next);

#endif
