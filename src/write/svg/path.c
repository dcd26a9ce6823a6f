/* The panel that shows the points' paths in the plane. */
#include "write/svg/svg.h"

#include <string.h>

static const double MARGIN_LEFT = 58, MARGIN_TOP = 52, MARGIN_RIGHT = 28, MARGIN_BOTTOM = 40;
static const double GRID_PIXELS = 56;

/* A smaller picture is drawn as a point, since its scale could overflow. */
static const double LEAST_PER_PIXEL = 1e-100;

enum { FEW_DOTS = 600, MAX_DOTS = 5000, MAX_LABELS = 40, MAX_LABEL_LETTERS = 28 };

size_t svg_find_points(const Motion *motion, Trace *traces)
{
	size_t count = 0;
	for (size_t c = 0; c < motion->channel_count; c++) {
		size_t y =
		    channel_axis(&motion->channels[c]) == 0 ? motion_sibling(motion, c, 1) : NO_CHANNEL;
		if (y != NO_CHANNEL) {
			traces[count] = (Trace){.x_channel = c, .y_channel = y, .colour = svg_colour(count)};
			count++;
		}
	}
	return count;
}

/* The smallest of 1, 2 or 5 times a power of ten that is at least `least`. */
static double round_step(double least)
{
	double power = 1;
	while (power > least)
		power /= 10;
	while (10 * power <= least)
		power *= 10;
	if (least <= power)
		return power;
	if (least <= 2 * power)
		return 2 * power;
	return least <= 5 * power ? 5 * power : 10 * power;
}

static void draw_grid(Buffer *out, Box plot, Axis axis, bool is_x)
{
	double start = is_x ? plot.x : plot.y, length = is_x ? plot.width : plot.height;
	double step = round_step(GRID_PIXELS / fabs(axis.scale));
	double low =
	    min_of((start - axis.shift) / axis.scale, (start + length - axis.shift) / axis.scale);
	for (int i = 0; i <= length / GRID_PIXELS; i++) {
		double value = (ceil(low / step) + i) * step + 0.0, at = axis_at(axis, value);
		if (at < start - 0.5 || at > start + length + 0.5)
			continue;
		svg_point(out, "<path class=\"grid\" d=\"M", is_x ? at : plot.x, is_x ? plot.y : at);
		buffer_printf(out, "%c%.0f\"/>\n", is_x ? 'v' : 'h', is_x ? plot.height : plot.width);
		svg_text(out, is_x ? at : plot.x - 8, is_x ? plot.y + plot.height + 20 : at + 4,
		         is_x ? "tick middle" : "tick end", "%.7g", value);
	}
}

static void draw_legend(const Canvas *canvas, Box box, size_t stride, bool has_keys)
{
	Buffer *out = canvas->out;
	double y = box.y + 26;
	svg_text(out, box.x + 58, y, "note", "%s%s",
	         stride == 1 ? "a dot a frame"
	                     : pool_printf(out->pool, "a dot every %zu frames", stride),
	         has_keys ? "" : ", ring at the start");
	if (has_keys) {
		svg_point(out, "<path class=\"key\" d=\"M", box.x + (stride == 1 ? 156 : 216), y - 9);
		buffer_puts(out, "l5 5-5 5-5-5z\"/>\n");
		svg_text(out, box.x + (stride == 1 ? 166 : 226), y, "note", "source key");
	}
}

static void draw_trace(const Canvas *canvas, const Trace *trace, size_t stride, bool is_alone)
{
	Buffer *out = canvas->out;
	size_t steps = canvas->move->steps, line_stride = (steps + canvas->detail - 1) / canvas->detail;
	buffer_printf(out, "<path class=\"way\" stroke=\"%s\" d=\"", trace->colour);
	for (size_t n = 0; n < steps; n += line_stride)
		svg_line_to(canvas, trace, n);
	svg_line_to(canvas, trace, steps);
	buffer_puts(out, "\"/>\n");
	svg_dots(canvas, trace, stride, is_alone && steps < FEW_DOTS ? 3.4 : 2.2);
	buffer_printf(out, "<circle class=\"start\" r=\"%d\" stroke=\"%s\" ", is_alone ? 10 : 7,
	              trace->colour);
	svg_trace_point(canvas, trace, "transform=\"translate(", 0);
	buffer_puts(out, ")\"/>\n");
	svg_keys(canvas, trace, trace->x_channel);
	if (canvas->move->keys[trace->x_channel].count != canvas->move->keys[trace->y_channel].count)
		svg_keys(canvas, trace, trace->y_channel);
}

static const char *name_of(const Canvas *canvas, const Trace *trace)
{
	return canvas->table->motion.channels[trace->x_channel].name;
}

/* Leaves out the words that all the names begin or end with: pin_3_position_x is "3". */
static void draw_names(const Canvas *canvas, const Trace *traces, size_t count)
{
	const char *first = name_of(canvas, traces);
	size_t length = strlen(first), head = length, tail = length, shortest = length;
	for (size_t t = 1; t < count; t++) {
		const char *name = name_of(canvas, &traces[t]);
		shortest = strlen(name) < shortest ? strlen(name) : shortest;
		while (head && (first[head - 1] != '_' || strncmp(first, name, head) != 0))
			head--;
		while (tail && (first[length - tail] != '_' || !str_ends(name, first + length - tail)))
			tail--;
	}
	head = head + tail < shortest ? head : 0;
	for (const Trace *trace = traces; trace < traces + count; trace++) {
		const char *name = name_of(canvas, trace) + head;
		svg_text(canvas->out, axis_at(trace->x, svg_value(canvas, trace->x_channel, 0)),
		         axis_at(trace->y, svg_value(canvas, trace->y_channel, 0)) - 11, "name middle",
		         "%.*s", (int)min_of((double)(strlen(name) - tail), MAX_LABEL_LETTERS), name);
	}
}

/* One scale for both axes, so that a circle is round. */
void svg_draw_plane(const Canvas *canvas, Box box, const char *label, Range xs, Range ys,
                    Trace *view)
{
	Buffer *out = canvas->out;
	Box plot = {box.x + MARGIN_LEFT, box.y + MARGIN_TOP, box.width - MARGIN_LEFT - MARGIN_RIGHT,
	            box.height - MARGIN_TOP - MARGIN_BOTTOM};
	bool up = canvas->table->motion.y_up;
	double right = box.x + box.width, y = box.y + 26;
	double per_pixel =
	    1.1 * max_of((xs.high - xs.low) / plot.width, (ys.high - ys.low) / plot.height);
	double scale = 1 / (per_pixel > LEAST_PER_PIXEL
	                        ? per_pixel
	                        : max_of(1, max_of(fabs(xs.low), fabs(ys.low))) / plot.height);
	double y_scale = up ? -scale : scale;
	view->x = (Axis){scale, plot.x + plot.width / 2 - scale * (xs.low + xs.high) / 2};
	view->y = (Axis){y_scale, plot.y + plot.height / 2 - y_scale * (ys.low + ys.high) / 2};
	svg_card(out, box);
	svg_text(out, box.x + 16, y, "label", "%s", label);
	draw_grid(out, plot, view->x, true);
	draw_grid(out, plot, view->y, false);
	svg_point(out, "<path class=\"arrow\" d=\"M", right - (up ? 114 : 130), y + (up ? 6 : -12));
	buffer_puts(out, up ? "v-20m-3 4l3-4 3 4m-3 16h20m-4-3l4 3-4 3\"/>\n"
	                    : "v20m-3-4l3 4 3-4m-3-16h20m-4-3l4 3-4 3\"/>\n");
	svg_text(out, right - 16, y, "note end", "y points %s", up ? "up" : "down");
}

void svg_draw_paths(const Canvas *canvas, Box box, Trace *traces, size_t count)
{
	Range xs = RANGE_EMPTY, ys = RANGE_EMPTY;
	bool has_keys = false;
	Trace view;
	for (size_t t = 0; t < count; t++) {
		range_join(&xs, svg_range(canvas, traces[t].x_channel));
		range_join(&ys, svg_range(canvas, traces[t].y_channel));
		has_keys = has_keys || canvas->move->keys[traces[t].x_channel].count ||
		           canvas->move->keys[traces[t].y_channel].count;
	}
	size_t dots = canvas->detail < MAX_DOTS ? canvas->detail : MAX_DOTS;
	size_t stride = (canvas->move->steps + dots - 1) / dots;
	svg_draw_plane(canvas, box, "path", xs, ys, &view);
	draw_legend(canvas, box, stride, has_keys);
	for (size_t t = 0; t < count; t++) {
		traces[t].x = view.x;
		traces[t].y = view.y;
		draw_trace(canvas, &traces[t], stride, count == 1);
	}
	if (count > 1 && count <= MAX_LABELS)
		draw_names(canvas, traces, count);
	for (size_t t = 0; t < count; t++) {
		const Motion *motion = &canvas->table->motion;
		size_t looks[LOOKS];
		if (motion->channels[traces[t].x_channel].track->kind == KIND_POINT &&
		    svg_find_looks(motion, traces[t].x_channel, looks))
			svg_draw_sprite(canvas, &traces[t], looks, count == 1 ? 22 : 14);
		else
			svg_traveller(canvas, &traces[t], count == 1 ? 7 : 5);
	}
}
