/* --report: what each move costs, and how it will behave. */
#include "cli/print.h"
#include "model/peak.h"
#include "model/rig.h"

/* Further than this, a joint visibly comes apart. */
static const double LARGE_PIXELS = 2;

static void print_peak(Buffer *out, const char *title, Peak peak, const char *unit, bool with_frame)
{
	buffer_printf(out, "  %-26s%.6g%s", title, peak.size, unit);
	if (peak.size > 0)
		buffer_printf(out, ", in %s", peak.name);
	if (peak.size > 0 && with_frame)
		buffer_printf(out, " at frame %zu", peak.frame);
	buffer_put(out, '\n');
}

/* KB_CYCLE closes a gap between two moves, but a game that switches by itself shows it. */
static void print_motion(Buffer *out, const Table *table, const Move *move)
{
	const Motion *motion = &table->motion;
	const Move *next = move + 1 < motion->moves + motion->move_count ? move + 1 : motion->moves;
	print_peak(out, "peak speed", table_peak_speed(out->pool, table, move, NULL), " a second",
	           true);
	print_peak(out, "jump from end to start", table_end_gap(table, move, move), "", false);
	print_peak(out, "jump in speed there", table_end_kink(table, move, move), " a second", false);
	if (next == move)
		return;
	buffer_printf(out, "  joining %s:\n", next->name);
	print_peak(out, "  jump in value", table_end_gap(table, move, next), "", false);
	print_peak(out, "  jump in speed", table_end_kink(table, move, next), " a second", false);
}

/* A line on a rig's error between frames, with its remedy if it is large. Nothing for a clip. */
static void print_stray(Buffer *out, const Table *table, size_t move)
{
	const Rig *rig = table->motion.rig;
	if (!rig || !rig->strays)
		return;
	const Stray *stray = &rig->strays[move];
	buffer_printf(out, "  %-26s%.3g", "more between frames", stray->pixels);
	if (stray->layer)
		buffer_printf(out, ", in %s after frame %zu", stray->layer->id, stray->step);
	if (stray->jumps)
		buffer_puts(out, ", where it jumps");
	else if (stray->pixels > LARGE_PIXELS)
		buffer_printf(out, "; use %sa higher --fps", stray->lost_parent ? "--bones, or " : "");
	buffer_put(out, '\n');
}

/* What the table holds besides its moves, or NULL. */
static const char *overhead_name(const Table *table)
{
	if (table->motion.rig)
		return "the rig's list of layers";
	if (table->extra_count)
		return "their jumps and events";
	return table->motion.move_count > 1 ? "their index" : NULL;
}

void print_report(const void *context, Buffer *out)
{
	const Table *table = context;
	const Motion *motion = &table->motion;
	for (size_t m = 0; m < motion->move_count; m++) {
		const Move *move = &motion->moves[m];
		buffer_printf(out, "%s: %zu step%s, %.6g s, %zu bytes\n  %-26s%.3g\n", move->name,
		              move->steps, plural(move->steps),
		              (double)move->steps / rate_fps(motion->rate), table_move_bytes(table, m),
		              "worst error", table->moves[m].error);
		print_stray(out, table, m);
		print_motion(out, table, move);
	}
	if (overhead_name(table))
		buffer_printf(out, "all moves, with %s: %zu bytes\n", overhead_name(table),
		              table_bytes(table));
}
