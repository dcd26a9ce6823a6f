/* The pictures of a rig's layers, for the preview to embed. */
#ifndef WRITE_SVG_ART_H
#define WRITE_SVG_ART_H

#include "model/rig.h"

typedef struct {
	const char *address;   /* "data:image/png;base64,..." or the same for a JPEG */
	const RigLayer *first; /* the hindmost layer that shows it */
} Picture;

typedef struct {
	Picture *pictures; /* no two are alike */
	size_t count;
	size_t *numbers; /* for each layer, its picture's number from 1; or 0 if it has none */
} Gallery;

/* Takes a layer's embedded image; or else the file at its stored place, relative to the input; or
 * else a file of that name in the input's folder or below. Only a PNG or a JPEG counts, by its
 * content. */
Gallery art_collect(Pool *pool, const Rig *rig);

#endif
