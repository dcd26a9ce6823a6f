#include "read/csv/runs.h"

#include <string.h>

static Source *find_source(Sorter *sorter, const char *move, size_t line)
{
	Reader *reader = sorter->reader;
	size_t number = map_get(&sorter->moves, NULL, move ? move : "");
	if (number)
		return reader->sources->items[number - 1];
	move = move ? str_copy(reader->pool, move, strlen(move)) : NULL;
	Source *source = reader_add_source(reader, move, line);
	*map_slot(&sorter->moves, NULL, move ? move : "") = reader->sources->count;
	return source;
}

Run *runs_find(Sorter *sorter, const char *id, const char *move, size_t line)
{
	const Columns *columns = sorter->columns;
	/* Spreadsheets often give a name only on the first row that it is for. */
	if (sorter->run && move && !*move)
		move = sorter->run->source->name;
	if (id && !*id) {
		(void)reader_error(sorter->reader, line,
		                   "this row has no %s; fill it in, or remove the row",
		                   columns->items[columns->id].label);
		return NULL;
	}
	Source *source = find_source(sorter, move, line);
	size_t number = source ? map_get(&sorter->ids, source, id ? id : "") : 0;
	if (number || !source)
		return number ? sorter->runs->items[number - 1] : NULL;
	if (!reader_has_room(sorter->reader,
	                     (sorter->runs->count + 1) *
	                         ((columns->value_count + MAX_COMPONENTS - 1) / MAX_COMPONENTS),
	                     line))
		return NULL;
	Run *run = pool_alloc(sorter->scratch, 1, sizeof(Run) + columns->value_count * sizeof(Series));
	run->source = source;
	run->id = id ? str_copy(sorter->scratch, id, strlen(id)) : NULL;
	run->line = line;
	POOL_APPEND(sorter->scratch, sorter->runs->items, sorter->runs->count, run);
	*map_slot(&sorter->ids, source, id ? run->id : "") = sorter->runs->count;
	return run;
}

static bool out_of_order(Sorter *sorter, double clock, size_t line)
{
	const Columns *columns = sorter->columns;
	const char *label = columns->items[columns_clock(columns)].label;
	const char *owner =
	    sorter->run->id ? pool_printf(sorter->scratch, " for id %.40s", sorter->run->id) : "";
	if (clock == sorter->run->last_clock)
		return reader_error(sorter->reader, line,
		                    "%s %.15g comes twice%s; remove one row, or if a column tells them "
		                    "apart, give it as --columns NAME=id",
		                    label, clock, owner);
	return reader_error(sorter->reader, line,
	                    "%s %.15g comes after %.15g%s; sort the rows, or if a new move or tracker "
	                    "starts here, add a move or id column",
	                    label, clock, sorter->run->last_clock, owner);
}

bool runs_store(Sorter *sorter, const double *numbers, size_t line)
{
	const Columns *columns = sorter->columns;
	Pool *pool = sorter->reader->pool;
	Run *run = sorter->run;
	size_t count = run->count;
	double clock = columns->frame != NO_COLUMN  ? frame_snap(numbers[columns->frame])
	               : columns->time != NO_COLUMN ? numbers[columns->time]
	                                            : (double)count;
	if (count && clock <= run->last_clock)
		return out_of_order(sorter, clock, line);
	if (columns->time != NO_COLUMN)
		series_push(pool, &run->times, count, numbers[columns->time]);
	if (columns->frame != NO_COLUMN || columns->time == NO_COLUMN)
		series_push(pool, &run->frames, count, clock);
	for (size_t v = 0; v < columns->value_count; v++)
		series_push(pool, &run->values[v], count, numbers[columns->values[v]]);
	run->last_clock = clock;
	run->count++;
	sorter->row_count++;
	return true;
}
