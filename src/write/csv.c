/* The motion as it will play, for a spreadsheet. Every name is an identifier, so none needs quotes
 * or can be a formula. */
#include "write/writer.h"

enum { FAST_FPS = 1000 };

void write_csv(const void *context, Buffer *out)
{
	const Table *table = ((const Writer *)context)->table;
	const Motion *motion = &table->motion;
	int decimals = table_shown_decimals(table);
	int time_decimals =
	    rate_fps(motion->rate) > (double)FAST_FPS ? NUMBER_MAX_DECIMALS : CSV_TIME_DECIMALS;
	buffer_puts(out, motion->move_count > 1 ? "move,frame,time" : "frame,time");
	for (size_t c = 0; c < motion->channel_count; c++)
		buffer_printf(out, ",%s", motion->channels[c].name);
	buffer_puts(out, motion->event_name_count ? ",event\n" : "\n");
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		for (size_t n = 0, e = 0; n <= move->steps; n++) {
			if (motion->move_count > 1) {
				buffer_puts(out, move->name);
				buffer_put(out, ',');
			}
			number_put(out, (double)n, 0);
			buffer_put(out, ',');
			number_put(out, (double)n * motion->rate.den / motion->rate.num, time_decimals);
			for (size_t c = 0; c < motion->channel_count; c++) {
				buffer_put(out, ',');
				number_put(out, table_played(table, move, n, c), decimals);
			}
			if (motion->event_name_count)
				buffer_put(out, ',');
			for (size_t first = e; e < move->event_count && move->events[e].frame == n; e++)
				buffer_printf(out, "%s%s", e > first ? "|" : "",
				              motion->event_names[move->events[e].id]);
			buffer_put(out, '\n');
		}
	}
}
