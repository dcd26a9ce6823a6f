/* The tracks that a scene gives. scene.h has the function that adds them. */
#ifndef SCENE_TRACKS_H
#define SCENE_TRACKS_H

#include "scene/scene.h"

/* How many tracks each use of a layer has besides its TRACKS_PER_LAYER. */
size_t inner_count(const Layer *layer);

#endif
