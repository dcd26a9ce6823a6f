/* The pictures of a rig's layers, for the preview to embed. */
#ifndef WRITE_SVG_ART_H
#define WRITE_SVG_ART_H

#include "model/rig.h"
#include "write/svg/outlines.h"

typedef struct {
	const char *type, *base64; /* the type is such as "image/png" */
	const RigLayer *first;     /* the hindmost layer that shows it */
} Picture;

typedef struct Gallery {
	Picture *pictures; /* no two are alike */
	size_t count;
	const Outlines *outlines; /* for each layer */

	/* For each layer, and each of its images if it is a sequence: the picture's number from 1, or
	 * 0. */
	size_t **numbers;
} Gallery;

/* The layer must draw, as any with a size does. */
static inline const Looks *art_of(const RigLayer *layer)
{
	return &layer->art->layer->looks;
}

/* Takes each layer's embedded picture, or else its file. A preview gets sent to other people, so a
 * file must lie in or below its input's folder or `images`, which may be NULL, after following
 * links. Notes count the pictures that are left out. */
const Gallery *art_collect(Pool *pool, const Rig *rig, const char *images, Diag *diag);

#endif
