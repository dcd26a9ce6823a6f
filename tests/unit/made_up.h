/* Made-up inputs: Lottie files, and the project that project/builder.h has just built. */
#ifndef TESTS_UNIT_MADE_UP_H
#define TESTS_UNIT_MADE_UP_H

#include "project/builder.h"
#include "support.h"

/* ' stands for ", and ` for '. The animation has frames 0 to 4 at 10 fps. */
const char *animation(const char *layers, const char *more);

#define KEYED(from, to) "{'k':[{'t':0,'s':" from "},{'t':4,'s':" to "}]}"
#define BALL(transform) animation("{'nm':'Ball','ks':{" transform "}}", "")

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
