/* The line that a long run shows on a terminal. The clock here is made up. */
#include "cli/progress.h"
#include "made_up.h"
#include "scene/evaluator.h"

static const char *written(FILE *stream)
{
	static char text[200];
	rewind(stream);
	text[fread(text, 1, sizeof text - 1, stream)] = '\0';
	return text;
}

TEST(progress_shows_after_two_seconds_and_then_once_a_second)
{
	Progress progress = {.stream = tmpfile(), .start = 100};
	progress_show(&progress, 102, 1, 90);
	progress_clear(&progress);
	ck_assert_int_eq(ftell(progress.stream), 0);
	progress_show(&progress, 103, 7.25, 90);
	progress_show(&progress, 103, 8, 90);
	progress_show(&progress, 104, 20, 90);
	progress_clear(&progress);
	progress_clear(&progress);
	ck_assert_str_eq(written(progress.stream),
	                 "working out frame 7 of 90\r                         \r"
	                 "working out frame 20 of 90\r                          \r");
	fclose(progress.stream);
}

static double watched_frame, watched_last;

static void watch(double frame, double last)
{
	watched_frame = frame;
	watched_last = last;
}

TEST(an_evaluator_tells_its_watcher_of_each_sample)
{
	ck_assert(BAKE("", BALL("'r': (0 to 4)")));
	Evaluator *evaluator = evaluator_new(&test_pool, EXPRESSIONS_RUN);
	evaluator_watch(evaluator, watch);
	gauge_peek(gauge_of(evaluator, table.motion.moves->selection->channels->probe), 3, 0);
	ASSERT_EQUAL(watched_frame, 3);
	ASSERT_EQUAL(watched_last, 4);
}
