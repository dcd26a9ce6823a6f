/* Made-up inputs: Lottie files, and the project that project/builder.h has just built. */
#ifndef TESTS_UNIT_MADE_UP_H
#define TESTS_UNIT_MADE_UP_H

#include "project/builder.h"
#include "support.h"

/* A Lottie with frames 0 to 4 at 10 fps. `more` follows the layers, so it starts with a comma.
 *
 * ' stands for ", and ` for '. Outside strings, round brackets are short for a property:
 *
 *     (7)                        stays at 7
 *     ([0, 0] to [4, 8])         has linear keys at frames 0 and 4
 *     (0: 5 hold; 2: 9; 3: 1)    has keys at these frames, and the first is a hold key
 *
 * The text lasts for a few calls. */
const char *animation(const char *layers, const char *more);

/* As animation, with `inside` as the layers of the precomp 'c', or with markers. */
const char *with_precomp(const char *layers, const char *inside);
const char *with_markers(const char *layers, const char *markers);

#define BALL(transform) animation("{'nm': 'Ball', 'ks': {" transform "}}", "")

/* Unless they say otherwise, compositions have frames 0 to 4 at 10 fps, and are 200 x 100. */
void begin_project(int version);

/* Begins a project with one composition and one shape layer, Ball. */
void begin_ball(void);

bool bake_project(const char *options);

#define PROJECT_SAYS(options, samples, message) \
	(mark_point(), expect_samples(options, aep_end()->bytes, aep_end()->size, samples, message))
#define PROJECT_GIVES(options, samples) PROJECT_SAYS(options, samples, NULL)
#define PROJECT_REFUSES(options, message) \
	(mark_point(), expect_refusal(options, aep_end()->bytes, aep_end()->size, message))

/* Linear keys at frames 0 and 4. */
#define RAMP(from, to) AEP_KEYS({0, {from}}, {0.4, {to}})

#endif
