/* A rig's own steps. Its motion starts with POSE_FIELDS channels for each layer. */
#ifndef BAKE_RIG_RIG_H
#define BAKE_RIG_RIG_H

#include "bake/baker.h"
#include "model/rig.h"

/* Applies the edits of the whole picture. */
bool edit_picture(Baker *baker);

/* Keeps only the channels that change, and gives the rig its rests and drives. */
bool reduce_rig(Baker *baker, Rig *rig);

#endif
