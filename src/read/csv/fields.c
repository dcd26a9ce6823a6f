#include "read/csv/fields.h"

#include "read/csv/events.h"
#include "read/csv/layout.h"
#include "read/csv/timecode.h"

#include <string.h>

#define VECTOR_FAULT "is a vector in brackets; " VECTOR_REMEDY

static void tally(Fields *fields, Tally *tally, size_t line, const char *cell, const char *fault)
{
	if (tally->count++ == 0) {
		tally->line = line;
		tally->what =
		    pool_printf(fields->scratch, "'%.*s'%s%s", (int)min_of((double)strcspn(cell, "\n"), 40),
		                cell, *fault ? " " : "", fault);
	}
}

static unsigned marks_for(const Fields *fields, const Column *column)
{
	return column->marks ? column->marks : fields->columns->marks;
}

static void set_mark(Fields *fields, size_t c)
{
	const Column *column = &fields->columns->items[c];
	unsigned marks = marks_for(fields, column) & (MARK_POINT | MARK_COMMA);
	fields->marks[c] = (char)(marks == MARK_POINT   ? '.'
	                          : marks == MARK_COMMA ? ','
	                                                : CELLS_NO_MARK);
	if (column->name.role == ROLE_ID || column->name.role == ROLE_MOVE || column->unnamed ||
	    c == fields->columns->event)
		fields->marks[c] = CELLS_AS_TEXT;
}

Fields fields_start(Reader *reader, Pool *scratch, const Head *head, Columns *columns)
{
	Fields fields = {.reader = reader,
	                 .scratch = scratch,
	                 .head = head,
	                 .columns = columns,
	                 .marks = POOL_NEW(scratch, char, columns->count),
	                 .numbers = POOL_NEW(scratch, double, columns->count)};
	for (size_t c = 0; c < columns->count; c++)
		set_mark(&fields, c);
	return fields;
}

/* The first number that shows a mark settles its column. Semicolons separate the cells in places
 * that use a decimal comma, so there "1,200" and "1.200" are both in doubt, and get a warning. */
static Numeral read_numeral(Fields *fields, size_t c, const char *cell, size_t line)
{
	Column *column = &fields->columns->items[c];
	unsigned marks = marks_for(fields, column);
	Numeral numeral = numeral_read(cell, marks);
	if (!marks && !numeral.mark && numeral_has_digits(numeral) && strpbrk(cell, ".,")) {
		if (fields->head->separator == ';' && numeral.kind != NUMERAL_TIMECODE) {
			if (!fields->guessed_mark)
				reader_warn(
				    fields->reader, line,
				    "reading '%s' as %g, though its mark may be a thousands "
				    "separator; settle it with --decimal-mark comma or --decimal-mark point",
				    cell, numeral.value);
			fields->guessed_mark = true;
			numeral.kind = NUMERAL_NUMBER;
		}
		if (numeral.kind == NUMERAL_NUMBER)
			numeral.mark = strchr(cell, ',') ? MARK_COMMA : MARK_POINT;
	}
	if (numeral.mark & ~column->marks) {
		column->marks |= marks | numeral.mark;
		set_mark(fields, c);
	}
	if (numeral.unit && !column->cell_unit)
		column->cell_unit = numeral.unit;
	if (numeral.unit && numeral.unit == column->cell_unit)
		tally(fields, &column->with_unit, line, cell, "");
	else if (numeral.unit)
		numeral.kind = NUMERAL_TEXT;
	return numeral;
}

static bool read_clock(Fields *fields, size_t c, const char *cell, size_t line)
{
	Column *column = &fields->columns->items[c];
	Numeral numeral = read_numeral(fields, c, cell, line);
	const char *fault = numeral.kind == NUMERAL_NUMBER ? NULL : numeral_fault(numeral);
	fields->numbers[c] = numeral.value;
	if (numeral.kind == NUMERAL_TIMECODE) {
		fault = timecode_read(fields->reader, fields->columns, c, cell, &fields->numbers[c]);
		column->name.unit = unit_named("s");
	}
	if (numeral.kind == NUMERAL_MISSING)
		return reader_error(fields->reader, line,
		                    "this row has no %s; fill it in, or remove the row", column->label);
	if (numeral.kind == NUMERAL_TEXT && layout_is_date(cell))
		return reader_error(fields->reader, line,
		                    "in %s, '%.40s' has a date or a count of days, which keybake does not "
		                    "read; convert the column to seconds",
		                    column->label, cell);
	return !fault ||
	       reader_error(fields->reader, line, "in %s, '%.40s' %s%s", column->label, cell, fault,
	                    numeral.kind == NUMERAL_TEXT
	                        ? pool_printf(fields->scratch, ", or skip the column with %s",
	                                      column_option(fields->columns, c, "-"))
	                        : "");
}

bool fields_read(Fields *fields, size_t c, const char *cell, size_t line)
{
	Column *column = &fields->columns->items[c];
	if (column->name.role == ROLE_FRAME || column->name.role == ROLE_TIME)
		return read_clock(fields, c, cell, line);
	if (column->unnamed && numeral_has_digits(numeral_read(cell, 0)))
		tally(fields, &column->stray, line, cell, "");
	if (column->name.role != ROLE_VALUE)
		return true;
	Numeral numeral = read_numeral(fields, c, cell, line);
	fields->numbers[c] = numeral.kind == NUMERAL_NUMBER ? numeral.value : (double)NAN;
	if (numeral.kind == NUMERAL_AMBIGUOUS)
		return reader_error(fields->reader, line, "in %s, '%s' %s", column->label, cell,
		                    numeral_fault(numeral));
	/* A spreadsheet that expects decimal commas turns 1.334567 into 1.334.567, and leaves 0.5. */
	if ((numeral.grouping & column->marks) || (numeral.mark & column->grouping))
		return reader_error(fields->reader, line,
		                    "in %s, '%.40s' uses the same mark otherwise than other cells: here "
		                    "%s; a spreadsheet has probably damaged the column, so export it again",
		                    column->label, cell,
		                    numeral.grouping
		                        ? "it separates thousands, and there it is a decimal mark"
		                        : "it is a decimal mark, and there it separates thousands");
	column->grouping |= numeral.grouping;
	if (numeral.kind == NUMERAL_MISSING)
		tally(fields, &column->missing, line, cell, "");
	else if (numeral.kind != NUMERAL_NUMBER)
		tally(fields, &column->bad, line, cell,
		      column->bad.count == 0 && layout_is_vector(cell) ? VECTOR_FAULT
		                                                       : numeral_fault(numeral));
	column->required |= numeral.kind == NUMERAL_TOO_LARGE;
	return true;
}

/* What else a column of text may be in a table with no clock: ids, as in A, B, A, B; or under a
 * header such as "curve,f1,f2,f3", the names of curves. */
static const char *other_use(const Fields *fields, size_t c)
{
	const Columns *columns = fields->columns;
	const char *last = columns->items[columns->count - 1].label;
	if (str_among(columns->items[c].label, EVENT_NAMES))
		return ", or store it with --events";
	if (columns_clock(columns) != NO_COLUMN || columns->id != NO_COLUMN)
		return "";
	if (head_repeats(fields->scratch, fields->head, c, NO_COLUMN, NO_COLUMN))
		return fields->columns->items[c].missing.count
		           ? ""
		           : pool_printf(fields->scratch,
		                         ", or if each name has a path of its own, give %s",
		                         column_option(columns, c, "id"));
	return c == 0 && columns->count > 3 && *last && isdigit(last[strlen(last) - 1])
	           ? ", or if each row is a curve, transpose the table"
	           : "";
}

bool fields_settle_column(Fields *fields, size_t c, size_t row_count)
{
	Column *column = &fields->columns->items[c];
	Reader *reader = fields->reader;
	const char *label = column->label;
	size_t numbers = row_count - column->missing.count - column->bad.count;
	if (column->stray.count)
		reader_warn(
		    reader, column->stray.line,
		    "%s is in a column with no name, which is left out; confirm with %s, or name "
		    "it, as with %s",
		    column->stray.what, column_option(fields->columns, c, "-"),
		    column_option(fields->columns, c,
		                  columns_clock(fields->columns) == NO_COLUMN && head_rises(fields->head, c)
		                      ? "frame"
		                      : "value"));
	if (column->bad.count && (column->required || numbers >= column->bad.count))
		return reader_error(reader, column->bad.line,
		                    "in %s, %s, or empty the cell for a missing key", label,
		                    column->bad.what);
	if (column->with_unit.count && column->with_unit.count < numbers && !column->bad.count)
		return reader_error(reader, column->with_unit.line,
		                    "in %s, %s has a unit that other cells lack; give "
		                    "the whole column in one unit",
		                    label, column->with_unit.what);
	if (column->cell_unit && !column->is_fixed)
		column->name.unit = column->cell_unit;
	if (column->bad.count || !numbers) {
		bool is_vector = column->bad.count && str_ends(column->bad.what, VECTOR_FAULT);
		reader_warn(reader, column->bad.count ? column->bad.line : column->missing.line,
		            "column '%.40s' %s, so it is left out; confirm with %s%s", label,
		            !column->bad.count ? "is empty"
		            : is_vector        ? "holds vectors in brackets"
		                               : "holds text",
		            column_option(fields->columns, c, "-"),
		            is_vector           ? ". " VECTOR_REMEDY
		            : column->bad.count ? other_use(fields, c)
		                                : "");
		column->name.role = ROLE_SKIP;
	}
	return true;
}
