/* The parts of the picture. All text in it is keybake's own, or an identifier, so none needs
 * escaping. */
#ifndef WRITE_SVG_SVG_H
#define WRITE_SVG_SVG_H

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

/* Where something is at a step of the move. */
typedef struct {
	size_t x_channel, y_channel; /* NO_CHANNEL for x means the step itself */
	Axis x, y;
	const char *colour;
} Trace;

void svg_trace_point(const Canvas *canvas, const Trace *trace, const char *before, double step);

/* A dot at every `stride` frames. */
void svg_dots(const Canvas *canvas, const Trace *trace, size_t stride, double size);

/* A diamond at each of the source's keys. */
void svg_keys(const Canvas *canvas, const Trace *trace, size_t channel);

/* A marker that travels the trace in real time, for ever. */
void svg_traveller(const Canvas *canvas, const Trace *trace, double radius);

/* The points that have both an x and a y. Fills `traces`, which has room for every channel. */
size_t svg_find_points(const Motion *motion, Trace *traces);

void svg_draw_paths(const Canvas *canvas, Box box, Trace *traces, size_t count);
void svg_draw_graph(const Canvas *canvas, Box box, size_t channel, const char *colour);

#endif
