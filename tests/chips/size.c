/* One call of the stepper or the sampler on one clip, for measuring its code. Without MODE, the
 * mode is the caller's, so the code for all five is kept. */
#include "keybake.h"
#include "keybake_int.h"

#include "leaf_curve.h"
#include "leaf_int8.h"
#include "leaf_small.h"

#ifndef CLIP
#define CLIP LEAF_INT8_CLIP
#endif

#ifdef MODE
#define CHOSEN ((void)mode, MODE)
#else
#define CHOSEN mode
#endif

static const kb_clip clip = CLIP;

#ifdef STEPPER
int play(kb_stepper *stepper, int mode, int32_t *at);
int play(kb_stepper *stepper, int mode, int32_t *at)
{
	return kb_step(&clip, stepper, CHOSEN, at);
}
#elif defined(FLOATS)
int play(double seconds, int mode, float *at);
int play(double seconds, int mode, float *at)
{
	return kb_sample(&clip, 0, seconds, CHOSEN, at);
}
#else
int play(uint32_t ms, int mode, int32_t *at);
int play(uint32_t ms, int mode, int32_t *at)
{
	return kb_sample_ms(&clip, 0, ms, CHOSEN, at);
}
#endif
