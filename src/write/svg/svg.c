/* One picture of the motion as it will play: the figures, paths and graphs of each move. */
#include "write/svg/svg.h"

#include "model/peak.h"
#include "model/rig.h"

/* In pixels. */
static const double WIDTH = 960, EDGE = 24, GAP = 12;
static const double TITLE_HEIGHT = 100, FIGURES_HEIGHT = 60, NAME_HEIGHT = 30, EVENTS_HEIGHT = 58;
static const double RIG_HEIGHT = 620, STILL_HEIGHT = 24;
static const double PATH_WIDTH = 560, PATH_HEIGHT = 420, GRAPH_HEIGHT = 132,
                    LONE_GRAPH_HEIGHT = 280;
#define INNER (WIDTH - 2 * EDGE)

/* An error below these is only the rounding of a float. */
static const double UNSEEN_ERROR = 0.001, UNSEEN_SHARE = 0.0001;

enum { GRAPH_COLUMNS = 3, GRAPHS_BESIDE = 3, STILL_LETTERS = 100 };

/* These keep the file to a size that a browser opens at once. */
enum { MAX_GRAPHS = 4096, POINT_BUDGET = 60000, LEAST_DETAIL = 24 };

/* A drive is one number a frame, where a path has several, and a character needs every frame. */
enum { RIG_DRIVES_A_LINE = 8 };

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
    ".start{fill:none;stroke-width:1.3}.traveller{stroke:#fff;stroke-width:2}\n"
    ".sprite{stroke:#fff;stroke-width:.09}.layer{fill-opacity:.16;stroke-linejoin:round}.event{"
    "stroke-width:3}\n";

/* What each move shows, and where; the same for all. */
typedef struct {
	Trace *traces; /* the points */
	size_t trace_count;
	size_t looks[LOOKS]; /* for a stage, if there is no point */
	size_t *graphs;      /* the channels that change in some move */
	size_t graph_count;
	Box events, plane, graph; /* no width if there is none; the graph is the first */
	size_t columns;
	double height;
	const Gallery *gallery; /* these two are for a rig */
	size_t drive_count;
} Layout;

static void choose_panels(Pool *pool, const Table *table, Layout *layout)
{
	const Motion *motion = &table->motion;
	layout->traces = POOL_NEW(pool, Trace, motion->channel_count);
	layout->trace_count = svg_find_points(motion, layout->traces);
	bool has_plane = layout->trace_count;
	for (size_t c = 0; c < motion->channel_count; c++) {
		if (table->played[c].low == table->played[c].high)
			continue;
		POOL_APPEND(pool, layout->graphs, layout->graph_count, c);
		has_plane = has_plane || svg_find_looks(motion, c, layout->looks);
	}
	layout->plane.width = has_plane;
}

static Layout lay_out(Pool *pool, const Table *table)
{
	const Motion *motion = &table->motion;
	double top = FIGURES_HEIGHT + (motion->named ? NAME_HEIGHT : 0);
	Layout layout = {.columns = 1, .plane.width = 1};
	if (!motion->rig)
		choose_panels(pool, table, &layout);
	if (motion->event_name_count) {
		layout.events = (Box){EDGE, top, INNER, EVENTS_HEIGHT};
		top += EVENTS_HEIGHT + GAP;
	}
	size_t graphs = layout.graph_count;
	if (layout.plane.width > 0 && graphs && graphs <= GRAPHS_BESIDE) {
		layout.plane = (Box){EDGE, top, PATH_WIDTH, PATH_HEIGHT};
		layout.graph = (Box){EDGE + PATH_WIDTH + GAP, top, INNER - PATH_WIDTH - GAP,
		                     (PATH_HEIGHT + GAP) / (double)graphs - GAP};
	} else {
		if (layout.plane.width > 0) {
			layout.plane = (Box){EDGE, top, INNER, motion->rig ? RIG_HEIGHT : PATH_HEIGHT};
			top += layout.plane.height + GAP;
		}
		if (graphs > GRAPH_COLUMNS)
			layout.columns = graphs == GRAPH_COLUMNS + 1 ? 2 : GRAPH_COLUMNS;
		layout.graph = (Box){EDGE, top, (INNER + GAP) / (double)layout.columns - GAP,
		                     graphs == 1 ? LONE_GRAPH_HEIGHT : GRAPH_HEIGHT};
	}
	size_t rows = (graphs + layout.columns - 1) / layout.columns;
	layout.height = round(top + (double)rows * (layout.graph.height + GAP) + GAP);
	return layout;
}

static void draw_figure(Buffer *out, int column, double top, const char *figure, const char *note)
{
	enum { COLUMNS = 5 };
	double x = EDGE + (double)column * INNER / (double)COLUMNS;
	svg_text(out, x, top + 24, "figure", "%s", figure);
	svg_text(out, x, top + 42, "note", "%s", note);
}

/* A CSV's units may be tiny, so the error must be small beside the motion too. A rig's is in
 * pixels. */
static bool is_exact(const Table *table, double error)
{
	double span = 0;
	for (size_t c = 0; c < table->motion.channel_count; c++)
		span = max_of(span, (table->played[c].high - table->played[c].low) / table->scale);
	return error < UNSEEN_ERROR && (table->motion.rig || error <= UNSEEN_SHARE * span);
}

static void draw_figures(const Writer *writer, Buffer *out, size_t m)
{
	Pool *pool = writer->pool;
	const Table *table = writer->table;
	const Move *move = &table->motion.moves[m];
	double top = 0;
	if (table->motion.named) {
		svg_text(out, EDGE, top + 20, "move", "%.80s", move->name);
		top += NAME_HEIGHT;
	}
	draw_figure(out, 0, top,
	            pool_printf(pool, "%.4g s", (double)move->steps / rate_fps(table->motion.rate)),
	            pool_printf(pool, "%zu step%s", move->steps, plural(move->steps)));
	if (is_exact(table, table->moves[m].error))
		draw_figure(out, 1, top, "exact", "on every frame");
	else
		draw_figure(out, 1, top, pool_printf(pool, "%.3g", table->moves[m].error), "worst error");
	if (table->motion.rig)
		return;
	draw_figure(out, 2, top,
	            pool_printf(pool, "%.5g /s", table_peak_speed(pool, table, move, NULL).size),
	            "peak speed");
	draw_figure(out, 3, top, pool_printf(pool, "%.5g", table_end_gap(table, move, move).size),
	            "seam: jump in value");
	draw_figure(out, 4, top, pool_printf(pool, "%.5g /s", table_end_kink(table, move, move).size),
	            "seam: jump in speed");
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

static void draw_stills(const Table *table, Buffer *out, double y)
{
	const Motion *motion = &table->motion;
	Buffer text = {.pool = out->pool};
	size_t more = 0;
	for (size_t c = 0; c < motion->channel_count; c++) {
		if (table->played[c].low != table->played[c].high)
			continue;
		if (text.size < STILL_LETTERS)
			buffer_printf(&text, "%s%.40s = %.6g", text.size ? ", " : "", motion->channels[c].name,
			              table->played[c].low / table->scale + 0.0);
		else
			more++;
	}
	svg_text(out, EDGE, y, "note", "Never changing: %s%s", buffer_text(&text),
	         more ? pool_printf(out->pool, " and %zu more", more) : "");
}

static void draw_move(Canvas canvas, const Layout *layout, const char **colours, size_t shown)
{
	const Rig *rig = canvas.table->motion.rig;
	size_t lines = rig ? layout->drive_count / RIG_DRIVES_A_LINE : layout->trace_count;
	canvas.detail = detail_for(shown * (lines ? lines : 1));
	if (rig)
		svg_draw_rig(&canvas, layout->plane, layout->gallery);
	else if (layout->trace_count)
		svg_draw_paths(&canvas, layout->plane, layout->traces, layout->trace_count);
	else if (layout->plane.width > 0)
		svg_draw_stage(&canvas, layout->plane, layout->looks);
	canvas.detail = detail_for(shown * (layout->graph_count ? layout->graph_count : 1));
	if (layout->events.width > 0)
		svg_draw_events(&canvas, layout->events);
	for (size_t i = 0; i < layout->graph_count; i++) {
		Box box = layout->graph;
		size_t row = i / layout->columns;
		box.x += (double)(i % layout->columns) * (box.width + GAP);
		box.y += (double)row * (box.height + GAP);
		svg_draw_graph(&canvas, box, layout->graphs[i], colours[layout->graphs[i]]);
	}
}

void write_svg(const void *context, Buffer *out)
{
	const Writer *writer = context;
	const Motion *motion = &writer->table->motion;
	Layout layout = lay_out(writer->pool, writer->table);
	size_t each = motion->rig ? motion->rig->count : motion->channel_count;
	size_t shown = motion->move_count * each <= MAX_GRAPHS ? motion->move_count : MAX_GRAPHS / each;
	const char **colours = choose_colours(writer->pool, motion, layout.traces, layout.trace_count);
	bool has_stills = !motion->rig && layout.graph_count < motion->channel_count;
	double bottom = TITLE_HEIGHT + (double)shown * layout.height,
	       height = bottom + (has_stills ? STILL_HEIGHT : 0);
	buffer_printf(out,
	              "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
	              "viewBox=\"0 0 %.0f %.0f\">\n"
	              "<title>%s, baked by keybake</title>\n<style>\n%s</style>\n"
	              "<rect width=\"100%%\" height=\"100%%\" fill=\"#f5f7fa\"/>\n",
	              WIDTH, height, WIDTH, height, writer->name, style);
	if (motion->rig) {
		layout.gallery = writer->gallery;
		svg_define_pictures(out, writer->table->motion.rig, writer->gallery);
		layout.drive_count = svg_count_drives(writer->pool, motion->rig);
	}
	svg_draw_title(writer, out, EDGE, shown);
	for (size_t m = 0; m < shown; m++) {
		buffer_printf(out, "<g transform=\"translate(0 %.0f)\">\n",
		              TITLE_HEIGHT + (double)m * layout.height);
		draw_figures(writer, out, m);
		draw_move((Canvas){out, writer->table, &motion->moves[m], 0}, &layout, colours, shown);
		buffer_puts(out, "</g>\n");
	}
	if (has_stills)
		draw_stills(writer->table, out, bottom + 4);
	buffer_puts(out, "</svg>\n");
}
