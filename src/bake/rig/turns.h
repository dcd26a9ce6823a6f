/* Where a rig's turn jumps. A bone that is held through a step while the others of its limb move
 * swings the limb's end far out, so the bones of a limb must agree. */
#ifndef BAKE_RIG_TURNS_H
#define BAKE_RIG_TURNS_H

#include "bake/jumps.h"

/* If the step jumps only by whole turns, as where an expression goes from 359 to 1, this gives the
 * turns that undo that, in degrees. Else it gives 0. */
double turn_unwrapping(const TrackStep *step);

/* Whether an expression keeps the turn until the very end of the step, as inverse kinematics does
 * where a straight limb begins to bend. To hold it is then nearer than a line. */
bool turn_waits(const TrackStep *step);

#endif
