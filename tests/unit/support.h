/* Runs the tool's stages on text in memory, and keeps their messages. */
#ifndef TESTS_UNIT_SUPPORT_H
#define TESTS_UNIT_SUPPORT_H

#include "cli/job.h"
#include "scene/survey.h"
#include "test.h"

#include <string.h>

#define TOP "Adobe After Effects 8.0 Keyframe Data\n\n\tUnits Per Second\t30\n\n"
#define POSITION "Transform\tPosition\n\tFrame\tX pixels\tY pixels\tZ pixels\t\n"
#define ROTATION "Transform\tRotation\n\tFrame\tdegrees\t\n"
#define END "\nEnd of Keyframe Data\n"

/* These hold the last run. Its input is called "in". */
extern Pool test_pool;
extern Diag test_diag;
extern Sources sources;
extern Table table;

/* Forgets the last run. */
void test_reset(void);
const char *messages(void);

/* Options are split at spaces; write a space inside one as ~. True means there was no error. */
bool read_bytes(const char *options, const char *input, size_t size);
bool bake_bytes(const char *options, const char *input, size_t size);
#define READ(options, input) read_bytes(options, input, strlen(input))
#define BAKE(options, input) bake_bytes(options, input, strlen(input))

/* A sample of the first move, as it will play. */
double played(size_t frame, size_t channel);
size_t played_steps(void);

/* The samples of all moves: "1 2, 3 4; 5 6, 7 8". */
const char *played_text(void);
const char *channel_text(void);
const char *track_text(void);

/* Converts with no message but perhaps one on the rate, or with a warning, or is refused. */
void expect_samples(const char *options, const char *input, size_t size, const char *samples,
                    const char *warning);
void expect_refusal(const char *options, const char *input, size_t size, const char *message);

static inline void expect_text(const char *options, const char *input, const char *samples,
                               const char *message)
{
	if (samples)
		expect_samples(options, input, strlen(input), samples, message);
	else
		expect_refusal(options, input, strlen(input), message);
}

#define GIVES(options, input, samples) (mark_point(), expect_text(options, input, samples, NULL))
#define WARNS(options, input, samples, warning) \
	(mark_point(), expect_text(options, input, samples, warning))
#define REFUSES(options, input, message) (mark_point(), expect_text(options, input, NULL, message))

/* A known difference is refused, and is a warning under --force. */
#define DIFFERS(options, input, samples, message) \
	(REFUSES(options, input, "--force"), WARNS(options " --force", input, samples, message))

/* A guess is a warning, so it must fail --strict. */
#define GUESSES(options, input, samples, warning) \
	(REFUSES(options " -W", input, warning), WARNS(options, input, samples, warning))

/* A note must pass --strict. */
#define NOTES(options, input, samples, note) WARNS(options " -W", input, samples, note)

#endif
