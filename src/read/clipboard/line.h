/* What one line of clipboard text is, and what it holds, whatever became of its tabs. */
#ifndef READ_CLIPBOARD_LINE_H
#define READ_CLIPBOARD_LINE_H

#include "model/track.h"
#include "read/text/cells.h"

typedef enum {
	LINE_BLANK,
	LINE_TITLE,
	LINE_RATE,
	LINE_FIELD, /* Source Width and the like */
	LINE_LAYER,
	LINE_LABELS,
	LINE_ROW,
	LINE_DATA,     /* Expression Data and the like, which opens free text */
	LINE_DATA_END, /* End of Expression Data */
	LINE_END,
	LINE_OTHER /* a heading, if rows follow */
} LineKind;

/* A line ends at a line end or NUL. */
LineKind line_kind(const char *line);

/* Where the line's first cell begins. */
const char *line_start(const char *line);

/* Past these words, if the line starts with them; else NULL. */
const char *line_after(const char *line, const char *words);

/* What a line of labels says about the rows below it. */
typedef struct {
	char separator; /* a spreadsheet's comma or semicolon; else 0 */
	size_t indent;  /* tabs before the frame cell */
	size_t count;   /* of values in a row; 0 if the labels do not tell */
	bool is_lost;   /* "X ????": a pipe has replaced what was not ASCII */
	bool has_axes;  /* X, Y and so on */
	enum { IN_NOTHING, IN_UNKNOWN, IN_PIXELS, IN_PERCENT, IN_DEGREES } unit;
} Labels;

Labels line_labels(Pool *scratch, const char *line);

/* A row's cells, the frame first. That one is empty for a still value. */
Row line_row(Pool *scratch, const char *line, const Labels *labels);

/* The parts of a heading's path. */
Row line_heading(Pool *scratch, const char *line, char separator);

/* The name for a block that has lost its heading. */
const char *labels_name(const Labels *labels, int components);

/* Sets a track's kind and letters, from its path and labels. */
void labels_describe(const Labels *labels, int components, Track *track);

#endif
