/* What the picture's panels are drawn from. */
#include "write/svg/svg.h"

enum { MAX_TRAVEL_POINTS = 4000 };

const char *svg_colour(size_t number)
{
	static const char *const colours[] = {"#2563c9", "#d9572b", "#12906b", "#9b4dca",
	                                      "#b8860b", "#d03c7a", "#0e8fa8", "#6b8e23"};
	return colours[number % COUNT_OF(colours)];
}

Range svg_range(const Canvas *canvas, size_t channel)
{
	Range range = RANGE_EMPTY;
	for (size_t n = 0; n <= canvas->move->steps; n++)
		range_add(&range, table_played(canvas->table, canvas->move, n, channel));
	return range;
}

double svg_value(const Canvas *canvas, size_t channel, double step)
{
	size_t n = step < (double)canvas->move->steps ? (size_t)step : canvas->move->steps - 1;
	double from = table_played(canvas->table, canvas->move, n, channel);
	return from +
	       (table_played(canvas->table, canvas->move, n + 1, channel) - from) * (step - (double)n);
}

void svg_point(Buffer *out, const char *before, double x, double y)
{
	buffer_puts(out, before);
	number_put_short(out, x, 1);
	buffer_put(out, ' ');
	number_put_short(out, y, 1);
}

void svg_card(Buffer *out, Box box)
{
	buffer_printf(
	    out,
	    "<rect class=\"card\" x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" rx=\"8\"/>\n",
	    round_away(box.x), round_away(box.y), round_away(box.width), round_away(box.height));
}

void svg_text(Buffer *out, double x, double y, const char *style, const char *format, ...)
{
	va_list arguments;
	buffer_printf(out, "<text class=\"%s\" x=\"%.0f\" y=\"%.0f\">", style, round_away(x),
	              round_away(y));
	va_start(arguments, format);
	buffer_vprintf(out, format, arguments);
	va_end(arguments);
	buffer_puts(out, "</text>\n");
}

void svg_trace_point(const Canvas *canvas, const Trace *trace, const char *before, double step)
{
	double x = trace->x_channel == NO_CHANNEL ? step : svg_value(canvas, trace->x_channel, step);
	svg_point(canvas->out, before, axis_at(trace->x, x),
	          axis_at(trace->y, svg_value(canvas, trace->y_channel, step)));
}

void svg_dots(const Canvas *canvas, const Trace *trace, size_t stride, double size)
{
	buffer_printf(canvas->out, "<path class=\"dots\" stroke=\"%s\" stroke-width=\"%g\" d=\"",
	              trace->colour, size);
	for (size_t n = 0; n <= canvas->move->steps; n += stride) {
		svg_trace_point(canvas, trace, "M", (double)n);
		buffer_puts(canvas->out, "h0");
	}
	buffer_puts(canvas->out, "\"/>\n");
}

void svg_keys(const Canvas *canvas, const Trace *trace, size_t channel)
{
	const KeyTimes *keys = &canvas->move->keys[channel];
	if (!keys->count)
		return;
	buffer_puts(canvas->out, "<path class=\"key\" d=\"");
	for (size_t k = 0; k < keys->count; k++) {
		svg_trace_point(canvas, trace, "M", keys->steps[k]);
		buffer_puts(canvas->out, "m0-5l5 5-5 5-5-5z");
	}
	buffer_puts(canvas->out, "\"/>\n");
}

/* A viewer that does not animate shows the marker at the start. */
void svg_traveller(const Canvas *canvas, const Trace *trace, double radius)
{
	Buffer *out = canvas->out;
	size_t steps = canvas->move->steps,
	       most = canvas->detail < MAX_TRAVEL_POINTS ? canvas->detail : MAX_TRAVEL_POINTS;
	size_t stops = steps < most ? steps : most;
	buffer_printf(out, "<circle class=\"traveller\" r=\"%g\" fill=\"%s\" transform=\"", radius,
	              trace->colour);
	svg_trace_point(canvas, trace, "translate(", 0);
	buffer_puts(out, ")\"><animateTransform attributeName=\"transform\" type=\"translate\" "
	                 "repeatCount=\"indefinite\" dur=\"");
	number_put_short(out, (double)steps / rate_fps(canvas->table->motion.rate), 6);
	buffer_puts(out, "s\" values=\"");
	for (size_t i = 0; i <= stops; i++)
		svg_trace_point(canvas, trace, i ? ";" : "", (double)i * (double)steps / (double)stops);
	buffer_puts(out, "\"/></circle>\n");
}
