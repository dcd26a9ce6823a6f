/* What the picture's panels are drawn from. */
#include "base/unicode.h"
#include "write/svg/svg.h"

/* A step just short of the next frame, where a channel that jumps still has its old value. */
#define BEFORE_JUMP 0.999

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
	return move_value(canvas->move, channel, step) / canvas->table->scale;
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
	    round(box.x), round(box.y), round(box.width), round(box.height));
}

const char *svg_escaped(Pool *pool, const char *text, size_t most_letters)
{
	Buffer safe = {.pool = pool};
	const char *shown = str_shorten(pool, unicode_printable(pool, text, false), most_letters);
	for (const char *c = shown; *c; c++) {
		if (*c == '<' || *c == '>' || *c == '&')
			buffer_printf(&safe, "&#%d;", *c);
		else
			buffer_put(&safe, *c);
	}
	return buffer_text(&safe);
}

void svg_text(Buffer *out, double x, double y, const char *style, const char *format, ...)
{
	va_list arguments;
	buffer_printf(out, "<text class=\"%s\" x=\"%.0f\" y=\"%.0f\">", style, round(x), round(y));
	va_start(arguments, format);
	buffer_vprintf(out, format, arguments);
	va_end(arguments);
	buffer_puts(out, "</text>\n");
}

void svg_trace_point(const Canvas *canvas, const Trace *trace, const char *before, double step)
{
	double x = trace->x_channel == NO_CHANNEL ? step : svg_value(canvas, trace->x_channel, step);
	double y = trace->y_channel == NO_CHANNEL ? 0 : svg_value(canvas, trace->y_channel, step);
	svg_point(canvas->out, before, axis_at(trace->x, x), axis_at(trace->y, y));
}

void svg_line_to(const Canvas *canvas, const Trace *trace, size_t n)
{
	bool is_graph = trace->x_channel == NO_CHANNEL;
	bool jumps = n > 0 && (move_jumps(canvas->move, trace->y_channel, n - 1) ||
	                       (!is_graph && move_jumps(canvas->move, trace->x_channel, n - 1)));
	if (jumps)
		svg_trace_point(canvas, trace, " ", (double)n - 1 + BEFORE_JUMP);
	svg_trace_point(canvas, trace, n == 0 || (jumps && !is_graph) ? "M" : " ", (double)n);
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

Stops svg_stops(const Canvas *canvas, const size_t *channels, size_t count)
{
	Pool *pool = canvas->out->pool;
	size_t steps = canvas->move->steps,
	       most = canvas->detail < MAX_TRAVEL_POINTS ? canvas->detail : MAX_TRAVEL_POINTS;
	size_t even = steps < most ? steps : most;
	Stops stops = {0};
	for (size_t i = 0, n = 0; i <= even; i++) {
		double step = (double)i * (double)steps / (double)even;
		for (; (double)n + 1 <= step && stops.count < 3 * most; n++) {
			bool jumps = false;
			for (size_t c = 0; c < count; c++)
				jumps = jumps ||
				        (channels[c] != NO_CHANNEL && move_jumps(canvas->move, channels[c], n));
			if (jumps && stops.steps && stops.steps[stops.count - 1] < (double)n + BEFORE_JUMP)
				POOL_APPEND(pool, stops.steps, stops.count, (double)n + BEFORE_JUMP);
			if (jumps && (double)n + 1 < step)
				POOL_APPEND(pool, stops.steps, stops.count, (double)n + 1);
		}
		POOL_APPEND(pool, stops.steps, stops.count, step);
	}
	stops.is_even = stops.count == even + 1;
	return stops;
}

void svg_begin_animation(const Canvas *canvas, const Stops *stops, const char *attribute,
                         const char *type)
{
	Buffer *out = canvas->out;
	buffer_printf(out, "<animate%s attributeName=\"%s\" ", type ? "Transform" : "", attribute);
	if (type)
		buffer_printf(out, "type=\"%s\" ", type);
	buffer_puts(out, "repeatCount=\"indefinite\" dur=\"");
	number_put_short(out, (double)canvas->move->steps / rate_fps(canvas->table->motion.rate), 6);
	buffer_put(out, 's');
	for (size_t i = 0; !stops->is_even && i < stops->count; i++) {
		buffer_puts(out, i ? ";" : "\" keyTimes=\"");
		number_put_short(out, stops->steps[i] / (double)canvas->move->steps, 6);
	}
	buffer_puts(out, "\" values=\"");
}

/* A viewer that does not animate shows the element at the start. */
void svg_put_travel(const Canvas *canvas, const Trace *trace)
{
	Buffer *out = canvas->out;
	Stops stops = svg_stops(canvas, (size_t[]){trace->x_channel, trace->y_channel}, 2);
	svg_trace_point(canvas, trace, " transform=\"translate(", 0);
	buffer_puts(out, ")\">");
	svg_begin_animation(canvas, &stops, "transform", "translate");
	for (size_t i = 0; i < stops.count; i++)
		svg_trace_point(canvas, trace, i ? ";" : "", stops.steps[i]);
	buffer_puts(out, "\"/>");
	pool_drop(out->pool, stops.steps);
}

void svg_traveller(const Canvas *canvas, const Trace *trace, double radius)
{
	buffer_printf(canvas->out, "<circle class=\"traveller\" r=\"%g\" fill=\"%s\"", radius,
	              trace->colour);
	svg_put_travel(canvas, trace);
	buffer_puts(canvas->out, "</circle>\n");
}
