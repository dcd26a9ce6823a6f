/* One picture of the motion as it will play: the figures, paths and graphs of each move. */
#include "write/svg/svg.h"

#include "model/peak.h"

/* In pixels. */
static const double WIDTH = 960, EDGE = 24, GAP = 12;
static const double TITLE_HEIGHT = 78, FIGURES_HEIGHT = 60, NAME_HEIGHT = 30;
static const double PATH_WIDTH = 560, PATH_HEIGHT = 420, GRAPH_HEIGHT = 132,
                    LONE_GRAPH_HEIGHT = 280;
#define INNER (WIDTH - 2 * EDGE)

enum { GRAPH_COLUMNS = 3, GRAPHS_BESIDE = 3 };

/* These keep the file to a size that a browser opens at once. */
enum { MAX_GRAPHS = 4096, POINT_BUDGET = 60000, LEAST_DETAIL = 24 };

static const char style[] =
    "text{font:12px system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif;fill:#667085}\n"
    ".title{font-size:24px;font-weight:700;fill:#182230}.move{font-size:16px;font-weight:700;fill:#"
    "182230}\n"
    ".figure{font-size:17px;font-weight:600;fill:#182230}.label{font-size:13px;font-weight:600;"
    "fill:#182230}\n"
    ".lead{font-size:13px}.tick{font-size:11px}.middle{text-anchor:middle}.end{text-anchor:end}\n"
    ".name{font-size:10px;fill:#344054;stroke:#fff;stroke-width:3px;paint-order:stroke}\n"
    "path{fill:none;stroke-linecap:round;stroke-linejoin:round}.card{fill:#fff;stroke:#e1e5ec}\n"
    ".grid{stroke:#eaedf2}.arrow{stroke:#667085;stroke-width:1.3}.way{stroke-opacity:.35}\n"
    ".line{stroke-width:1.6}.key{fill:#ffd24d;stroke:#182230;stroke-width:1.1}\n"
    ".start{fill:none;stroke-width:1.3}.traveller{stroke:#fff;stroke-width:2}\n";

/* The layout of one move, the same for all. */
typedef struct {
	Box paths; /* no width if there are none */
	Box graph; /* the first */
	size_t columns;
	double height;
} Layout;

static Layout lay_out(const Motion *motion, bool has_points)
{
	size_t channels = motion->channel_count;
	double top = FIGURES_HEIGHT + (motion->named ? NAME_HEIGHT : 0);
	Layout layout = {.columns = 1};
	if (has_points && channels <= GRAPHS_BESIDE) {
		layout.paths = (Box){EDGE, top, PATH_WIDTH, PATH_HEIGHT};
		layout.graph = (Box){EDGE + PATH_WIDTH + GAP, top, INNER - PATH_WIDTH - GAP,
		                     (PATH_HEIGHT + GAP) / (double)channels - GAP};
	} else {
		if (has_points) {
			layout.paths = (Box){EDGE, top, INNER, PATH_HEIGHT};
			top += PATH_HEIGHT + GAP;
		}
		layout.columns = channels <= GRAPH_COLUMNS       ? 1
		                 : channels == GRAPH_COLUMNS + 1 ? 2
		                                                 : GRAPH_COLUMNS;
		layout.graph = (Box){EDGE, top, (INNER + GAP) / (double)layout.columns - GAP,
		                     channels == 1 ? LONE_GRAPH_HEIGHT : GRAPH_HEIGHT};
	}
	size_t rows = (channels + layout.columns - 1) / layout.columns;
	layout.height = round_away(top + (double)rows * (layout.graph.height + GAP) + GAP);
	return layout;
}

static void draw_figures(const Writer *writer, Buffer *out, size_t m)
{
	Pool *pool = writer->pool;
	const Table *table = writer->table;
	const Move *move = &table->motion.moves[m];
	double top = 0;
	const char *figures[][2] = {
	    {pool_printf(pool, "%.4g s", (double)move->steps / rate_fps(table->motion.rate)),
	     pool_printf(pool, "%zu step%s", move->steps, plural(move->steps))},
	    {pool_printf(pool, "%zu bytes", table_move_bytes(table, m)), "size"},
	    {pool_printf(pool, "%.3g", table->moves[m].error), "worst error"},
	    {pool_printf(pool, "%.5g /s", table_peak_speed(pool, table, move, NULL).size),
	     "peak speed"},
	    {pool_printf(pool, "%.5g", table_end_gap(table, move).size), "seam: jump in value"},
	    {pool_printf(pool, "%.5g /s", table_end_kink(table, move).size), "seam: jump in speed"},
	};
	if (table->motion.named) {
		svg_text(out, EDGE, top + 20, "move", "%.80s", move->name);
		top += NAME_HEIGHT;
	}
	size_t count = COUNT_OF(figures);
	for (size_t i = 0; i < count; i++) {
		double x = EDGE + (double)i * INNER / (double)count;
		svg_text(out, x, top + 24, "figure", "%s", figures[i][0]);
		svg_text(out, x, top + 42, "note", "%s", figures[i][1]);
	}
}

static void draw_title(const Writer *writer, Buffer *out, size_t shown)
{
	const Table *table = writer->table;
	const Motion *motion = &table->motion;
	const char *type = table->encoding == ENCODE_CURVE ? "integer" : number_types[table->type].name;
	svg_text(out, EDGE, 44, "title", "%.60s", writer->name);
	svg_text(out, EDGE, 66, "lead", "%s %s table: %zu move%s, %zu channel%s, %.6g fps, %zu bytes%s",
	         type, encoding_names[table->encoding], motion->move_count, plural(motion->move_count),
	         motion->channel_count, plural(motion->channel_count), rate_fps(motion->rate),
	         table_bytes(table),
	         shown < motion->move_count
	             ? pool_printf(writer->pool, "; only the first %zu are drawn", shown)
	             : "");
}

/* A graph has the colour of its point's path; other tracks take the colours that follow. */
static const char **choose_colours(Pool *pool, const Motion *motion, const Trace *traces,
                                   size_t count)
{
	const size_t *owners = motion_owners(pool, motion);
	const char **colours = POOL_NEW(pool, const char *, motion->channel_count);
	for (size_t t = 0; t < count; t++)
		colours[owners[traces[t].x_channel]] = traces[t].colour;
	for (size_t c = 0; c < motion->channel_count; c++)
		colours[c] = colours[owners[c]] ? colours[owners[c]] : svg_colour(count++);
	return colours;
}

static size_t detail_for(size_t lines)
{
	return POINT_BUDGET / lines > LEAST_DETAIL ? POINT_BUDGET / lines : LEAST_DETAIL;
}

void write_svg(const void *context, Buffer *out)
{
	const Writer *writer = context;
	const Motion *motion = &writer->table->motion;
	size_t channels = motion->channel_count;
	size_t shown =
	    motion->move_count * channels <= MAX_GRAPHS ? motion->move_count : MAX_GRAPHS / channels;
	Trace *traces = POOL_NEW(writer->pool, Trace, channels);
	size_t points = svg_find_points(motion, traces);
	const char **colours = choose_colours(writer->pool, motion, traces, points);
	Layout layout = lay_out(motion, points > 0);
	double height = TITLE_HEIGHT + (double)shown * layout.height;
	buffer_printf(out,
	              "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
	              "viewBox=\"0 0 %.0f %.0f\">\n"
	              "<title>%s, baked by keybake</title>\n<style>\n%s</style>\n"
	              "<rect width=\"100%%\" height=\"100%%\" fill=\"#f5f7fa\"/>\n",
	              WIDTH, height, WIDTH, height, writer->name, style);
	draw_title(writer, out, shown);
	for (size_t m = 0; m < shown; m++) {
		Canvas canvas = {out, writer->table, &motion->moves[m],
		                 detail_for(shown * (points ? points : 1))};
		buffer_printf(out, "<g transform=\"translate(0 %.0f)\">\n",
		              TITLE_HEIGHT + (double)m * layout.height);
		draw_figures(writer, out, m);
		if (points)
			svg_draw_paths(&canvas, layout.paths, traces, points);
		canvas.detail = detail_for(shown * channels);
		for (size_t c = 0; c < channels; c++) {
			Box box = layout.graph;
			size_t row = c / layout.columns;
			box.x += (double)(c % layout.columns) * (box.width + GAP);
			box.y += (double)row * (box.height + GAP);
			svg_draw_graph(&canvas, box, c, colours[c]);
		}
		buffer_puts(out, "</g>\n");
	}
	buffer_puts(out, "</svg>\n");
}
