/* PNG and JPEG pictures, known by their content, in the base64 that an SVG embeds. */
#ifndef WRITE_SVG_PICTURE_H
#define WRITE_SVG_PICTURE_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
	bool is_picture;
	uint32_t width, height; /* 0 if the file does not say */
} PictureFile;

/* It reads only as much of the file as that takes. */
PictureFile picture_measure(const char *path);

/* These append base64, and nothing else, to `digits`: that of a file's first `size` bytes, or that
 * in a "data:" address. False if there is none to be had. */
bool picture_encode(const char *path, size_t size, Buffer *digits);
bool picture_copy(const char *address, Buffer *digits);

/* "image/png", "image/jpeg", or NULL if the base64 is neither. */
const char *picture_type(const char *digits);

#endif
