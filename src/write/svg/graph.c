/* The panels that show one channel, or the events, against time. */
#include "write/svg/svg.h"

#include <string.h>

static const double MARGIN_LEFT = 66, MARGIN_TOP = 38, MARGIN_RIGHT = 18, MARGIN_BOTTOM = 28;
static const double EVENTS_LEFT = 84;

enum { DOT_PIXELS = 5, LETTER_PIXELS = 8 };

/* Where many frames share a pixel, their lowest and highest are both drawn, so no spike is lost. */
static void draw_line(const Canvas *canvas, const Trace *trace, size_t columns)
{
	const double *samples = canvas->move->samples[trace->y_channel];
	size_t steps = canvas->move->steps, stride = (steps + columns - 1) / columns;
	buffer_printf(canvas->out, "<path class=\"line\" stroke=\"%s\" d=\"", trace->colour);
	svg_trace_point(canvas, trace, "M", 0);
	for (size_t first = 1; first <= steps; first += stride) {
		size_t low = first, high = first;
		for (size_t n = first; n < first + stride && n <= steps; n++) {
			low = samples[n] < samples[low] ? n : low;
			high = samples[n] > samples[high] ? n : high;
		}
		svg_line_to(canvas, trace, low < high ? low : high);
		if (low != high)
			svg_line_to(canvas, trace, low < high ? high : low);
	}
	svg_trace_point(canvas, trace, " ", (double)steps);
	buffer_puts(canvas->out, "\"/>\n");
}

static void draw_level(Buffer *out, Box plot, Axis y, double value)
{
	svg_point(out, "<path class=\"grid\" d=\"M", plot.x, axis_at(y, value));
	buffer_printf(out, "h%.0f\"/>\n", round(plot.width));
	svg_text(out, plot.x - 9, axis_at(y, value) + 4, "tick end", "%.5g", value + 0.0);
}

void svg_draw_graph(const Canvas *canvas, Box box, size_t channel, const char *colour)
{
	Buffer *out = canvas->out;
	Box plot = {box.x + MARGIN_LEFT, box.y + MARGIN_TOP, box.width - MARGIN_LEFT - MARGIN_RIGHT,
	            box.height - MARGIN_TOP - MARGIN_BOTTOM};
	Range range = svg_range(canvas, channel);
	size_t steps = canvas->move->steps, columns = (size_t)plot.width;
	double scale = range.high > range.low ? -plot.height / (range.high - range.low) : 0;
	Trace trace = {NO_CHANNEL,
	               channel,
	               {plot.width / (double)steps, plot.x},
	               {scale, plot.y + plot.height / 2 - scale * (range.low + range.high) / 2},
	               colour};
	const char *name = canvas->table->motion.channels[channel].name;
	size_t room = (size_t)(box.width - 32) / LETTER_PIXELS, length = strlen(name);

	svg_card(out, box);
	svg_text(out, box.x + 16, box.y + 22, "label", "%s%s", length > room ? "..." : "",
	         name + (length > room ? length - room + 3 : 0));
	draw_level(out, plot, trace.y, range.high);
	if (range.high > range.low)
		draw_level(out, plot, trace.y, range.low);
	svg_text(out, plot.x, box.y + box.height - 9, "tick", "frame 0");
	svg_text(out, plot.x + plot.width, box.y + box.height - 9, "tick end", "%zu", steps);
	draw_line(canvas, &trace, columns < canvas->detail ? columns : canvas->detail);
	if (steps * DOT_PIXELS <= columns)
		svg_dots(canvas, &trace, 1, 4);
	svg_keys(canvas, &trace, channel);
	Canvas coarse = *canvas;
	coarse.detail = columns < canvas->detail ? columns : canvas->detail;
	svg_traveller(&coarse, &trace, 4.5);
}

/* Each event is a flag on the move's timeline. Names take two rows in turn, and one that would
 * overlap its neighbour shows only under the pointer. */
void svg_draw_events(const Canvas *canvas, Box box)
{
	Buffer *out = canvas->out;
	const Move *move = canvas->move;
	double width = box.width - EVENTS_LEFT - MARGIN_RIGHT, y = box.y + box.height / 2,
	       taken[2] = {0};
	Trace trace = {NO_CHANNEL,
	               NO_CHANNEL,
	               {width / (double)move->steps, box.x + EVENTS_LEFT},
	               {0, y},
	               svg_colour(0)};
	svg_card(out, box);
	svg_text(out, box.x + 16, y + 4, "label", "events");
	svg_point(out, "<path class=\"arrow\" d=\"M", box.x + EVENTS_LEFT, y);
	buffer_printf(out, "h%.0f\"/>\n", round(width));
	for (size_t e = 0; e < move->event_count && e < canvas->detail; e++) {
		const char *name = canvas->table->motion.event_names[move->events[e].id];
		double x = axis_at(trace.x, (double)move->events[e].frame),
		       length = (double)strlen(name) * LETTER_PIXELS;
		double left = max_of(box.x + EVENTS_LEFT, min_of(x - 3, box.x + box.width - length));
		size_t row = left < taken[0];
		svg_point(out, "<path class=\"event\" d=\"M", x, y - 6);
		buffer_printf(out, "v12\" stroke=\"%s\"><title>%s, frame %zu</title></path>\n",
		              svg_colour(1 + move->events[e].id), name, move->events[e].frame);
		if (left < taken[row])
			continue;
		svg_text(out, left, row ? y + 20 : y - 11, "note", "%s", name);
		taken[row] = left + length;
	}
	Canvas even = *canvas;
	even.detail = 1;
	svg_traveller(&even, &trace, 4.5);
}
