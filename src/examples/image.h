/* PNG images, drawn where a rig's sprites say. A game's own renderer would do this. */
#ifndef EXAMPLES_IMAGE_H
#define EXAMPLES_IMAGE_H

#include "keybake_rig.h"
#include "window.h"

struct image {
	int width, height;
	uint8_t *pixels; /* red, green, blue and alpha */
};

/* On a failure, this prints why and exits. The caller frees the pixels. */
struct image image_load(const char *folder, const char *name);

void draw_image(struct window *window, const struct image *image, const kb_sprite *at);

#endif
