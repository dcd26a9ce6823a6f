/* Keys that go on past their ends, as with loopIn and loopOut. */
#ifndef MODEL_REPEAT_H
#define MODEL_REPEAT_H

#include "model/keys.h"

#include <stdint.h>

/* As an expression spells them. */
extern const char *const lap_names[LAPS];

/* As keys_value and keys_may_jump. */
void repeat_value(Cursor *cursor, const Repeat *repeat, double frame, double *value);

/* The frame among the keys that a cycle or a pingpong shows. */
double repeat_frame(Cursor *cursor, const Repeat *repeat, double frame);
bool repeat_may_jump(const Cursor *cursor, const Repeat *repeat);

/* A count that changes wherever a counted component jumps. */
int64_t repeat_jumps_so_far(Cursor *cursor, const Repeat *repeat, double frame);

#endif
