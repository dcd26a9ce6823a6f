/* --report: what each move costs, and how it will behave. */
#include "cli/print.h"
#include "cli/report_rig.h"
#include "model/peak.h"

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
		report_stray(out, table, m);
		print_motion(out, table, move);
	}
	if (motion->move_count > 1 || table->extra_count || motion->rig)
		buffer_printf(out, "all moves, with %s: %zu bytes\n",
		              motion->rig          ? "the rig's list of layers"
		              : table->extra_count ? "their jumps and events"
		                                   : "their index",
		              table_bytes(table));
}
