#include "read/csv/events.h"

#include "base/unicode.h"

size_t events_take_column(Columns *columns)
{
	for (size_t c = columns->count; c--;) {
		Column *column = &columns->items[c];
		if (column->name.role == ROLE_VALUE && str_among(column->name.text, EVENT_NAMES)) {
			column->name.role = ROLE_SKIP;
			column->is_given = true;
			return c;
		}
	}
	return NO_COLUMN;
}

void events_read(Pool *pool, Run *run, const char *cell)
{
	size_t count = 0;
	char **names = *cell ? str_split(pool, cell, '|', &count) : NULL;
	for (size_t i = 0; i < count; i++) {
		const char *name = unicode_name(pool, names[i]);
		if (*name && numeral_read(name, 0).kind != NUMERAL_MISSING)
			POOL_APPEND(pool, run->events, run->event_count,
			            (Marker){name, (double)run->count, 0, name, true});
	}
}

void events_mark(Pool *pool, const Run *run)
{
	for (size_t i = 0; i < run->event_count; i++) {
		Marker marker = run->events[i];
		marker.first = marker.last = series_at(&run->frames, (size_t)marker.first);
		POOL_APPEND(pool, run->source->markers, run->source->marker_count, marker);
	}
}
