/* The parts of the picture. Text that is neither keybake's own nor an identifier goes through
 * svg_escaped. */
#ifndef WRITE_SVG_SVG_H
#define WRITE_SVG_SVG_H

#include "write/svg/art.h"
#include "write/writer.h"

typedef struct {
	double x, y, width, height;
} Box;

typedef struct {
	Buffer *out;
	const Table *table;
	const Move *move;
	size_t detail; /* the most points that one line, or one row of dots, may have */
} Canvas;

/* From a value to a place in the picture. */
typedef struct {
	double scale, shift;
} Axis;

static inline double axis_at(Axis axis, double value)
{
	return value * axis.scale + axis.shift;
}

const char *svg_colour(size_t number);

/* A channel's extremes in the move, and its value at a step that may lie between two frames. */
Range svg_range(const Canvas *canvas, size_t channel);
double svg_value(const Canvas *canvas, size_t channel, double step);

/* Writes "<before>x y" to a tenth of a pixel. */
void svg_point(Buffer *out, const char *before, double x, double y);
void svg_card(Buffer *out, Box box);
void svg_text(Buffer *out, double x, double y, const char *style, const char *format, ...)
    PRINTF_LIKE(5, 6);

/* A user's text as the content of an element, cut short if it is long. */
const char *svg_escaped(Pool *pool, const char *text, size_t most_letters);

/* Where something is at a step of the move. */
typedef struct {
	size_t x_channel, y_channel; /* NO_CHANNEL means the step itself for x, and 0 for y */
	Axis x, y;
	const char *colour;
} Trace;

void svg_trace_point(const Canvas *canvas, const Trace *trace, const char *before, double step);

/* Continues a line to frame n. A jump on the way is a corner in a graph, and a gap in a path. */
void svg_line_to(const Canvas *canvas, const Trace *trace, size_t n);

/* A dot at every `stride` frames. */
void svg_dots(const Canvas *canvas, const Trace *trace, size_t stride, double size);

/* A diamond at each of the source's keys. */
void svg_keys(const Canvas *canvas, const Trace *trace, size_t channel);

/* The steps at which an animation takes a new value: even ones, and one just before each jump. */
typedef struct {
	double *steps;
	size_t count;
	bool is_even;
} Stops;

/* NO_CHANNEL may be among the channels. */
Stops svg_stops(const Canvas *canvas, const size_t *channels, size_t count);

/* Writes an endless animation in real time, up to where its values go. `type` is a transform's, or
 * NULL. */
void svg_begin_animation(const Canvas *canvas, const Stops *stops, const char *attribute,
                         const char *type);

/* Ends an opening tag, and makes that element travel the trace. */
void svg_put_travel(const Canvas *canvas, const Trace *trace);

/* A marker that travels the trace in real time, for ever. */
void svg_traveller(const Canvas *canvas, const Trace *trace, double radius);

/* The points that have both an x and a y. Fills `traces`, which has room for every channel. */
size_t svg_find_points(const Motion *motion, Trace *traces);

/* Draws a card with a grid that takes in both ranges, and sets the axes of `view`. */
void svg_draw_plane(const Canvas *canvas, Box box, const char *label, Range xs, Range ys,
                    Trace *view);

/* The channels that a rectangle shows besides its place; NO_CHANNEL for each that is not there. */
enum { LOOK_ROTATION, LOOK_SCALE_X, LOOK_SCALE_Y, LOOK_OPACITY, LOOKS };

/* Looks among the channels of the same layer as `channel`. False if it has none of them. */
bool svg_find_looks(const Motion *motion, size_t channel, size_t *looks);

/* A rectangle that travels a trace, or stays at its shift if it has no channels, and turns, scales
 * and fades. */
void svg_draw_sprite(const Canvas *canvas, const Trace *trace, const size_t *looks, double size);

/* How many drives a move draws. A parent's drives count once for each time its group is opened. */
size_t svg_count_drives(Pool *pool, const Rig *rig);

/* Embeds each of a rig's pictures and shapes once, for all its moves to use. */
void svg_define_pictures(Buffer *out, const Rig *rig, const Gallery *gallery);

void svg_draw_title(const Writer *writer, Buffer *out, double left, size_t moves_drawn);

/* The panels. svg_draw_stage is for a motion with looks but no point. */
void svg_draw_paths(const Canvas *canvas, Box box, Trace *traces, size_t count);
void svg_draw_stage(const Canvas *canvas, Box box, const size_t *looks);
void svg_draw_rig(const Canvas *canvas, Box box, const Gallery *gallery);
void svg_draw_events(const Canvas *canvas, Box box);
void svg_draw_graph(const Canvas *canvas, Box box, size_t channel, const char *colour);

#endif
