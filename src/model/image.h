/* The pictures that a layer shows. */
#ifndef MODEL_IMAGE_H
#define MODEL_IMAGE_H

#include "base/pool.h"

#include <stdbool.h>

/* Any of these may be NULL. */
typedef struct {
	const char *name; /* for a game to load */
	const char *path; /* of its file, as the input stores it */
	const char *data; /* the "data:" address that holds it in a Lottie */
} Image;

/* A film, or a sequence of images. */
typedef struct {
	size_t count; /* of pictures; 0 for anything else */
	double fps, plays;

	/* A sequence lists its images, or else has numbered files in a folder. */
	const Image *images;
	const char *folder, *prefix, *suffix;
	unsigned long first_number;
	int digits;
} Footage;

static inline bool footage_is_sequence(const Footage *footage)
{
	return footage->count && (footage->images || footage->folder);
}

Image footage_image(Pool *pool, const Footage *footage, size_t i);

/* keybake_rig.h has the same, in this order. */
typedef enum { BLEND_NORMAL, BLEND_ADD, BLEND_MULTIPLY, BLEND_SCREEN, BLEND_OTHER, BLENDS } Blend;

#endif
