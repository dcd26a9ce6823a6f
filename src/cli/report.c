/* --report: what each move costs, and how it will behave. */
#include "cli/print.h"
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
		print_peak(out, "peak speed", table_peak_speed(out->pool, table, move, NULL), " a second",
		           true);
		print_peak(out, "jump from end to start", table_end_gap(table, move), "", false);
		print_peak(out, "jump in speed there", table_end_kink(table, move), " a second", false);
	}
	if (motion->move_count > 1)
		buffer_printf(out, "all moves, with their index: %zu bytes\n", table_bytes(table));
}
