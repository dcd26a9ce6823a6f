/* One line on a terminal that shows how far a long run has come. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdio.h>
#include <time.h>

typedef struct {
	FILE *stream;
	time_t start, shown;
	int width; /* of the line that is showing, or 0 */
} Progress;

/* Shows nothing for two seconds, and then rewrites its line once a second. */
void progress_show(Progress *progress, time_t now, double frame, double last);

/* Call this before anything else is written to the terminal. */
void progress_clear(Progress *progress);

#endif
