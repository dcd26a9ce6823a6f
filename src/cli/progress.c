#include "cli/progress.h"

enum { QUIET_SECONDS = 2 };

void progress_show(Progress *progress, time_t now, double frame, double last)
{
	if (now == progress->shown || now - progress->start <= QUIET_SECONDS)
		return;
	progress_clear(progress);
	progress->shown = now;
	progress->width = fprintf(progress->stream, "working out frame %.0f of %.0f", frame, last);
}

void progress_clear(Progress *progress)
{
	if (progress->width > 0)
		fprintf(progress->stream, "\r%*s\r", progress->width, "");
	progress->width = 0;
}
