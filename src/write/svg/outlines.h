/* A shape layer in the preview: its outlines in flat colours, as they are when it first shows. */
#ifndef WRITE_SVG_OUTLINES_H
#define WRITE_SVG_OUTLINES_H

#include "model/rig.h"
#include "scene/drawing.h"

typedef struct {
	const char *elements; /* in the layer's own space; NULL if it has nothing to show */
	Bounds bounds;
	size_t number; /* the first layer of the rig that has the same elements */
} Outlines;

/* For each layer of the rig. */
const Outlines *outlines_collect(Pool *pool, const Rig *rig);

#endif
