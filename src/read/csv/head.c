#include "read/csv/head.h"

#include "read/csv/names.h"
#include "read/text/text.h"

#include <string.h>

enum {
	SAMPLE_LINES = 24,
	SAMPLE_LINE_BYTES = 2048,
	HEAD_CELLS = 200000, /* enough to judge by, once there are HEAD_ROWS */
	HEAD_ROWS = 16,
	MAX_STACK_ROWS = 16,
	ROWS_TO_JUDGE = 16,
	EXCERPT_CHARS = 30
};

typedef struct {
	Pool *scratch;
	Row *rows;
	size_t count, cells;
	bool *numeric; /* for each of `width` columns: mostly numbers, well below any header */
	size_t width, numeric_count;
} Sample;

const char *excerpt(Pool *pool, const char *text)
{
	return str_shorten(pool, str_copy(pool, text, strcspn(text, "\n")), EXCERPT_CHARS);
}

static bool is_number(const char *cell)
{
	return numeral_has_digits(numeral_read(cell, 0));
}

static bool is_text(const char *cell)
{
	return numeral_read(cell, 0).kind == NUMERAL_TEXT;
}

/* The value of a plain number, or NaN. */
static double number_of(const char *cell, unsigned marks)
{
	Numeral numeral = numeral_read(cell, marks);
	return numeral.kind == NUMERAL_NUMBER ? numeral.value : (double)NAN;
}

/* How many digits of a line end up in numbers, if it is split at `separator`. */
static size_t digits_in_numbers(Pool *scratch, const char *line, char separator)
{
	Row row = cells_split(scratch, line, SAMPLE_LINE_BYTES, separator);
	/* Split at its commas, "1,5 200,5" must not pass for 1, 5 200 and 5. */
	bool refuses_spaces = separator == ',' && !strchr(line, '"');
	size_t digits = 0;
	if (row.count < 2)
		return 0;
	for (size_t c = 0; c < row.count; c++) {
		Numeral numeral = numeral_read(row.cells[c], 0);
		if (!numeral_has_digits(numeral) ||
		    (refuses_spaces && strchr(row.cells[c], ' ') && !numeral.unit))
			continue;
		for (const char *digit = row.cells[c]; *digit; digit++)
			digits += isdigit(*digit) != 0;
	}
	return digits;
}

static bool header_fits(Pool *scratch, const char *names, const char *line, char separator)
{
	Row row = cells_split(scratch, names, SAMPLE_LINE_BYTES, separator);
	return row.count > 1 && name_is_known(scratch, row.cells[0]) &&
	       row.count == cells_split(scratch, line, SAMPLE_LINE_BYTES, separator).count;
}

static char find_separator(Pool *scratch, const char *text, char decimal_mark)
{
	static const char candidates[] = "\t;, ";
	const char *last_lines[SAMPLE_LINES] = {0};
	size_t scores[sizeof candidates] = {0}, count = 0, best = 0;
	const char *names = "";
	for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
		if (cells_comment(line) || *line == '\n')
			continue;
		if (isdigit(line[strcspn(line, "0123456789\n")]))
			last_lines[count++ % SAMPLE_LINES] = line;
		else if (!count)
			names = line;
	}
	for (size_t i = 0; i < SAMPLE_LINES && i < count; i++) {
		size_t length = strcspn(last_lines[i], "\n");
		const char *line = str_copy(scratch, last_lines[i],
		                            length < SAMPLE_LINE_BYTES ? length : SAMPLE_LINE_BYTES);
		for (size_t s = 0; candidates[s]; s++)
			if (strchr(line, candidates[s]) && (candidates[s] != decimal_mark || strchr(line, '"')))
				scores[s] += digits_in_numbers(scratch, line, candidates[s]);
	}
	for (size_t s = 0; candidates[s]; s++) {
		/* "1,5;2" has as many digits either way, so the header breaks the tie. */
		bool is_in_header = scores[s] && memchr(names, candidates[s], strcspn(names, "\n"));
		scores[s] = 2 * scores[s] + is_in_header;
		bool wins = scores[s] > scores[best];
		/* Spaces also separate the words of a note such as "take 2", so they must win by far, and
		 * cannot win under a header such as "time,x" that fits the rows without them. */
		if (wins && candidates[s] == ' ' && scores[best])
			wins = scores[s] > scores[best] + scores[best] / 2 &&
			       !header_fits(scratch, names, last_lines[0], candidates[best]);
		if (wins)
			best = s;
	}
	if (scores[best])
		return candidates[best];
	const char *first = strpbrk(text, decimal_mark == ',' ? "\t;" : "\t;,");
	return (char)(first ? *first : ';');
}

/* Excel's "sep=;" line. It is blanked, so that it is no title. */
static char take_sep_line(char *text)
{
	char *line = text + strspn(text, "\n"), *start = line + (*line == '"');
	if (!str_after(start, "sep=") || start[4] == '\n' || (start[4] & 0x80))
		return 0;
	char separator = (char)(str_after(start + 4, "\\t") ? '\t' : start[4]);
	memset(line, ' ', strcspn(line, "\n"));
	return separator;
}

static bool keep_row(void *context, const Cells *row)
{
	Sample *sample = context;
	POOL_APPEND(sample->scratch, sample->rows, sample->count, cells_copy(sample->scratch, row));
	sample->cells += row->count;
	return sample->count < HEAD_ROWS || sample->cells < HEAD_CELLS;
}

static size_t filled_cells(const Row *row)
{
	size_t filled = 0;
	for (size_t c = 0; c < row->count; c++)
		filled += *row->cells[c] != '\0';
	return filled;
}

static bool has_number(const Row *row)
{
	for (size_t c = 0; c < row->count; c++)
		if (is_number(row->cells[c]))
			return true;
	return false;
}

static ColumnStats *count_cells(Pool *scratch, const Row *rows, size_t count, size_t width)
{
	ColumnStats *stats = POOL_NEW(scratch, ColumnStats, width);
	for (const Row *row = rows; row < rows + count; row++) {
		for (size_t c = 0; c < row->count && c < width; c++) {
			Numeral numeral = numeral_read(row->cells[c], 0);
			stats[c].numbers += numeral_has_digits(numeral);
			stats[c].texts += numeral.kind == NUMERAL_TEXT;
			stats[c].marks |= numeral.mark;
		}
	}
	return stats;
}

/* Judges by the last rows that hold numbers, since the first may be notes such as "fps,30". */
static void find_numeric_columns(Sample *sample)
{
	Row *rows = NULL;
	size_t count = 0;
	for (size_t r = 0; r < sample->count; r++)
		if (has_number(&sample->rows[r]))
			POOL_APPEND(sample->scratch, rows, count, sample->rows[r]);
	if (!count)
		return;
	size_t first = count / 2 + SAMPLE_LINES < count ? count - SAMPLE_LINES : count / 2;
	for (size_t r = first; r < count; r++)
		if (rows[r].count > sample->width)
			sample->width = rows[r].count;
	const ColumnStats *stats =
	    count_cells(sample->scratch, rows + first, count - first, sample->width);
	sample->numeric = POOL_NEW(sample->scratch, bool, sample->width);
	for (size_t c = 0; c < sample->width; c++) {
		sample->numeric[c] = stats[c].numbers && stats[c].numbers >= stats[c].texts;
		sample->numeric_count += sample->numeric[c];
	}
}

/* What a row has in the columns where data has numbers. */
typedef struct {
	size_t numbers, missing, texts;
	size_t units, damaged; /* among the texts */
	bool leads_with_number, has_known_name;
} Profile;

/* "1O", "#VALUE!", "Err:502" or "inf". */
static bool is_damaged_number(const char *cell)
{
	cell += strspn(cell, "+-.");
	return isdigit(*cell) || (*cell == '#' && cell[1]) || str_after(cell, "Err:") ||
	       str_among(cell, "inf|infinity");
}

static Profile profile(const Sample *sample, const Row *row)
{
	Profile seen = {0};
	bool is_first = true;
	for (size_t c = 0; c < row->count; c++) {
		const char *cell = row->cells[c];
		Numeral numeral = numeral_read(cell, 0);
		if (numeral.kind == NUMERAL_TEXT && !seen.has_known_name)
			seen.has_known_name = name_is_known(sample->scratch, cell);
		if (c >= sample->width || !sample->numeric[c])
			continue;
		if (is_first)
			seen.leads_with_number = numeral_has_digits(numeral);
		is_first = false;
		seen.numbers += numeral_has_digits(numeral);
		seen.missing += numeral.kind == NUMERAL_MISSING && *cell && *cell != '-';
		seen.texts += numeral.kind == NUMERAL_TEXT;
		seen.damaged += numeral.kind == NUMERAL_TEXT && is_damaged_number(cell);
		seen.units += numeral.kind == NUMERAL_TEXT && name_is_unit(cell);
	}
	return seen;
}

/* "0,1,2", "NaN,NaN" and "#REF!,#REF!" are data, but "frame,1,2" is a header. */
static bool is_data(const Profile *seen)
{
	return seen->leads_with_number || (seen->missing && !seen->texts) ||
	       (seen->damaged && seen->damaged == seen->texts && !seen->has_known_name) ||
	       (seen->numbers && seen->numbers >= seen->texts && !seen->has_known_name);
}

/* "fps,30", or a lone "100". */
static bool may_be_note(const Sample *sample, const Row *row)
{
	return !profile(sample, row).leads_with_number || filled_cells(row) == 1;
}

/* Notes such as "fps,30" look like data, so data starts below any clear header that comes before
 * the first full row of numbers. */
static size_t find_data(const Sample *sample)
{
	size_t none = sample->count, first = none;
	for (size_t r = 0; r < sample->count; r++) {
		Profile seen = profile(sample, &sample->rows[r]);
		bool is_header = !seen.numbers && seen.has_known_name && seen.texts &&
		                 2 * seen.texts >= sample->numeric_count;
		if (is_header && (first == none || may_be_note(sample, &sample->rows[first])))
			first = none;
		else if (is_data(&seen) && first == none)
			first = r;
		if (seen.numbers == sample->numeric_count && is_data(&seen))
			break;
	}
	return first;
}

/* "s,mm,mm" or ",(px),(px)", just below the names. */
static bool is_unit_row(const Sample *sample, size_t r)
{
	Profile seen = profile(sample, &sample->rows[r]);
	if (r == 0 || filled_cells(&sample->rows[r - 1]) == 0 || seen.numbers)
		return false;
	const Row *above = &sample->rows[r - 1];
	size_t known_above = 0;
	for (size_t c = 0; c < above->count; c++)
		known_above += name_is_known(sample->scratch, above->cells[c]);
	if (known_above == filled_cells(above) && !seen.has_known_name)
		return true;
	if (known_above)
		return 2 * seen.units >= seen.texts;
	return seen.units && seen.units == seen.texts;
}

/* "frame,jaw" has a known name, and "jaw,neck" has words over most of the numeric columns. */
static bool is_names_row(const Sample *sample, const Row *row)
{
	Profile seen = profile(sample, row);
	size_t filled = filled_cells(row);
	if (filled == 1 && sample->numeric_count > 1)
		return row->count == 1 && seen.has_known_name && sample->numeric_count == 2;
	return seen.has_known_name || (filled && row->count >= sample->numeric_count &&
	                               2 * seen.texts >= sample->numeric_count);
}

static bool has_repeats(Pool *scratch, const Row *row)
{
	Map seen = {.pool = scratch};
	for (size_t c = 0; c < row->count; c++)
		if (*row->cells[c] && !map_add(&seen, NULL, row->cells[c]))
			return true;
	return false;
}

/* ",Hand,,Foot," above "frame,x,y,x,y". A row that fills its first cell may be a note, such as
 * "Width,1920", so it must also span the table, and it or the names below must repeat a name. */
static bool is_group_row(Pool *scratch, const Row *row, const Row *names)
{
	size_t filled = filled_cells(row);
	if (!filled)
		return false;
	if (!*row->cells[0])
		return true;
	return filled > 1 && row->count >= filled_cells(names) && row->count <= names->count + 1 &&
	       (has_repeats(scratch, names) || has_repeats(scratch, row) ||
	        name_is_known(scratch, row->cells[0]));
}

/* numpy and gnuplot write the names as a comment: "# frame,x,y". */
static void find_commented_names(const Sample *sample, const char *text, Head *head)
{
	const char *names = NULL;
	for (size_t line = 1; line < head->data[0].line; line++) {
		if (cells_comment(text))
			names = cells_comment(text);
		text = strchr(text, '\n') + 1;
	}
	Row *row = POOL_NEW(sample->scratch, Row, 1);
	if (names)
		*row = cells_split(sample->scratch, names + strspn(names, " "), SIZE_MAX, head->separator);
	if (row->count == head->data[0].count && profile(sample, row).has_known_name) {
		head->stack = row;
		head->stack_count = 1;
	}
}

/* With spaces for separators, "X pixels" arrives as two cells. */
static void join_unit_words(Pool *scratch, Row *names, size_t width)
{
	size_t kept = 0;
	if (names->count <= width)
		return;
	for (size_t c = 0; c < names->count; c++)
		if (c == 0 || !name_is_unit(names->cells[c]))
			names->cells[kept++] = names->cells[c];
		else
			names->cells[kept - 1] =
			    pool_printf(scratch, "%s %s", names->cells[kept - 1], names->cells[c]);
	names->count = kept;
}

static void find_header(const Sample *sample, size_t below, Head *head)
{
	for (;; below--) {
		if (below == 0)
			return;
		if (is_unit_row(sample, below - 1))
			head->units = sample->rows[below - 1];
		else if (filled_cells(&sample->rows[below - 1]))
			break;
	}
	Row *names = &sample->rows[below - 1];
	if (head->separator == ' ')
		join_unit_words(sample->scratch, names, sample->width);
	if (!is_names_row(sample, names))
		return;
	head->stack = names;
	head->stack_count = 1;
	while (head->separator != ' ' && head->stack > sample->rows &&
	       head->stack_count < MAX_STACK_ROWS &&
	       is_group_row(sample->scratch, head->stack - 1, names)) {
		head->stack--;
		head->stack_count++;
	}
}

/* What follows the label of "x:10" or "X=1.0"; the whole text if it has none. */
static const char *skip_label(const char *text)
{
	const char *end = text;
	while (isalpha(*end) || *end == '_' || (end > text && isdigit(*end)))
		end++;
	return end > text && (*end == ':' || *end == '=') ? str_skip_blanks(end + 1) : text;
}

/* The bracket that opens "(1, 2)", "<1, 2>" or "<Vector (1, 2)>"; NULL if there is none. */
static const char *opening_bracket(const char *cell)
{
	const char *bracket = *cell == '<' ? cell + 1 : cell;
	if (str_after(bracket, "vec") || str_after(bracket, "array") || str_after(bracket, "point"))
		bracket += strcspn(bracket, "([{");
	if (*bracket && strchr("([{", *bracket))
		return bracket;
	return *cell == '<' ? cell : NULL;
}

bool cell_is_vector(const char *cell)
{
	const char *bracket = opening_bracket(cell);
	if (!bracket)
		return false;
	double number;
	const char *end = number_scan(skip_label(str_skip_blanks(bracket + 1)), '.', &number);
	if (!end)
		return false;
	/* The separator may have cut "(1" from a vector, but "<1" is a bound. */
	if (!*end)
		return *cell != '<';
	return strchr(",; ", *end) && strpbrk(end, "0123456789");
}

/* pandas numbers columns that have no names: ",0,1" above a row that starts with its own number. */
static bool is_numbered_header(const Row *row, const Row *below)
{
	for (size_t c = 1; c < row->count; c++)
		if (number_of(row->cells[c], 0) != (double)c - 1 || strpbrk(row->cells[c], ".,"))
			return false;
	return row->count > 1 && !*row->cells[0] && *row_cell(below, 0) &&
	       (row->count > 2 || number_of(below->cells[0], 0) == 0);
}

/* ",0,1,2" or "frame,0,1,2" above "Lift,5,6,9"; or with no such row, "x,5,6,9" above "y,4,3,1". */
static bool has_a_curve_a_row(Pool *scratch, const Row *rows, size_t count)
{
	Map labels = {.pool = scratch};
	size_t known = 0, labelled = 0;
	for (const Row *row = rows; row < rows + count; row++) {
		const char *label = row_cell(row, 0);
		if (!row->count || (row == rows && !*label))
			continue;
		if (!is_text(label) || row->count < 3 || !map_add(&labels, NULL, label))
			return false;
		known += name_is_known(scratch, label);
		labelled++;
	}
	bool rises =
	    rows->count > 3 && (!*rows->cells[0] || name_is_known(scratch, rows->cells[0]) ||
	                        str_among(rows->cells[0], "name|curve|channel|property|track"));
	for (size_t c = 2; rises && c < rows->count; c++)
		rises = number_of(rows->cells[c], 0) > number_of(rows->cells[c - 1], 0);
	return labelled && (rises || (known > 1 && 2 * known > labelled));
}

/* Returns NULL, or a fault and its remedy: for the first piece of a vector, or the "12:01:02 ->" of
 * Arduino's serial monitor; and in a table with no numbers, also for a whole vector, or "x:10". */
static const char *cell_fault(const Row *row, size_t c, bool has_numbers)
{
	const char *cell = row->cells[c], *next = row_cell(row, c + 1);
	if (str_same(next, "rows") && *cell == '[')
		return "is how pandas prints the size of a table; save the table with to_csv instead";
	if (cell_is_vector(cell) && !(has_numbers && strpbrk(cell, ")]}>")))
		return "starts a vector in brackets, but keybake reads one number from each "
		       "cell" VECTOR_REMEDY;
	if (c == 0 && isdigit(*cell) && strchr(cell, ':') &&
	    (strstr(cell, " -> ") || (str_same(next, "->") && strpbrk(row_cell(row, 2), ",:"))))
		return "has a serial monitor's time and arrow; turn its timestamps off, or replace each ' "
		       "-> ' with a comma";
	if (!has_numbers && skip_label(cell) > cell && !isnan(number_of(skip_label(cell), 0)))
		return "has a label before its number; put the labels in a first row, and only numbers "
		       "below it";
	return NULL;
}

/* Refuses a curve in each row, vectors that the separator has cut up, and logs. Data starts at
 * `first`, which is `total` if there is none. */
static bool check_layout(Reader *reader, Pool *scratch, const Row *all, size_t first, size_t total)
{
	bool has_numbers = first < total;
	const Row *rows = has_numbers ? all + first : all;
	size_t count = has_numbers ? total - first : total;
	if (reader->options->columns && has_numbers)
		return true;
	for (size_t r = 0; r < count && r < ROWS_TO_JUDGE; r++)
		for (size_t c = 0; c < rows[r].count; c++)
			if (cell_fault(&rows[r], c, has_numbers))
				return reader_error(reader, rows[r].line, "'%s' %s",
				                    excerpt(scratch, rows[r].cells[c]),
				                    cell_fault(&rows[r], c, has_numbers));
	if (!has_numbers)
		return true;
	/* A row such as "frame,0,1,2" counts as a header, so it is the one above the data. */
	if (first && rows[-1].count == rows->count && !isnan(number_of(row_cell(&rows[-1], 1), 0))) {
		rows--;
		count++;
	}
	if (!has_a_curve_a_row(scratch, rows, count))
		return true;
	const char *names = " and a name for every column";
	if (rows->count == 3 || rows->count == 4)
		names = rows->count == 3 ? "=-,x,y" : "=-,x,y,z";
	return reader_error(reader, rows->line,
	                    "this table has a whole curve in each row, but keybake needs a row for "
	                    "each key; transpose it (in a spreadsheet, use Paste Special)"
	                    "\n  if each row is a key after all, add --columns%s",
	                    names);
}

/* 3DEqualizer and other trackers write "left", then "3", then three rows, for each point. The count
 * must not pass for a frame with no keys. Data starts at row `first`. */
static bool check_blocks(Reader *reader, const Sample *sample, size_t first)
{
	for (size_t r = first ? first : 1; r + 1 < sample->count; r++) {
		const Row *row = &sample->rows[r];
		if (filled_cells(row - 1) == 1 && is_text(row[-1].cells[0]) && filled_cells(row) == 1 &&
		    number_of(row->cells[0], 0) > 1 && filled_cells(row + 1) > 1)
			return reader_error(reader, row->line,
			                    "this file has a block for each tracker, with a name and a count "
			                    "above it; remove those lines" BLOCKS_REMEDY);
	}
	return true;
}

bool head_read(Reader *reader, Pool *scratch, Head *head)
{
	char *text = text_head(reader);
	size_t size = strlen(text);
	Sample sample = {.scratch = scratch};
	*head = (Head){.separator = take_sep_line(text)};
	if (!head->separator)
		head->separator = find_separator(scratch, text, reader->options->decimal_mark);
	Cells cells = {.pool = scratch,
	               .separator = head->separator,
	               .take = keep_row,
	               .context = &sample,
	               .line = 1};
	cells_read(&cells, str_copy(scratch, text, size), size, size == reader->bytes.size);
	if (cells.fault)
		return reader_error(reader, cells.line, "%s", cells.fault);

	find_numeric_columns(&sample);
	size_t first = sample.numeric_count ? find_data(&sample) : sample.count;
	if (!check_layout(reader, scratch, sample.rows, first, sample.count))
		return false;
	bool is_numbered = first + 1 < sample.count &&
	                   is_numbered_header(&sample.rows[first], &sample.rows[first + 1]);
	for (size_t r = first + is_numbered; r < sample.count; r++)
		if (filled_cells(&sample.rows[r]))
			POOL_APPEND(scratch, head->data, head->data_count, sample.rows[r]);
	if (!head->data_count)
		return reader_error(reader, 0,
		                    "found no rows of numbers; keybake reads After Effects projects "
		                    "(.aep), copied keyframes, CSV and Lottie JSON");
	find_header(&sample, first, head);
	if (!head->stack_count)
		find_commented_names(&sample, text, head);
	head->width =
	    head->stack_count ? head->stack[head->stack_count - 1].count : head->data[0].count;
	for (size_t r = 0; r < head->stack_count; r++)
		if (head->stack[r].count > head->width && head->stack[r].count <= sample.width)
			head->width = head->stack[r].count;
	head->stats = count_cells(scratch, head->data, head->data_count, head->width);
	return reader->options->columns || check_blocks(reader, &sample, first);
}

double head_number(const Head *head, const Row *row, size_t c)
{
	return number_of(row_cell(row, c), head->stats[c].marks);
}

size_t head_longest_row(const Head *head)
{
	size_t longest = 0;
	for (size_t r = 0; r < head->data_count; r++)
		if (head->data[r].count > longest)
			longest = head->data[r].count;
	return longest;
}

bool head_has_fractions(const Head *head, size_t c)
{
	for (size_t r = 0; r < head->data_count; r++) {
		double number = head_number(head, &head->data[r], c);
		if (number > floor(number))
			return true;
	}
	return false;
}

bool head_counts_up(const Head *head, size_t c)
{
	double first = floor(head_number(head, head->data, c));
	for (size_t r = 0; r < head->data_count; r++)
		if (head_number(head, &head->data[r], c) != first + (double)r)
			return false;
	return head->data_count > 1;
}

bool head_repeats(Pool *scratch, const Head *head, size_t c, size_t second, size_t third)
{
	Map seen = {.pool = scratch};
	for (const Row *row = head->data; row < head->data + head->data_count; row++) {
		const char *key = pool_printf(scratch, "%s\n%s\n%s", row_cell(row, c),
		                              row_cell(row, second), row_cell(row, third));
		if (*row_cell(row, c) && !map_add(&seen, NULL, key))
			return true;
	}
	return false;
}

bool head_rises(const Head *head, size_t c)
{
	for (const Row *row = head->data + 1; row < head->data + head->data_count; row++)
		if (!(head_number(head, row, c) > head_number(head, row - 1, c)))
			return false;
	return true;
}
