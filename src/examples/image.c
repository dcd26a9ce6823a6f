#include "image.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

enum { RED, GREEN, BLUE, ALPHA, PIXEL_BYTES, MAX_PATH_BYTES = 4096 };

struct image image_load(const char *folder, const char *name)
{
	char path[MAX_PATH_BYTES];
	png_image png = {.version = PNG_IMAGE_VERSION};
	uint8_t *pixels = NULL;
	snprintf(path, sizeof path, "%s/%s", folder, name);
	if (png_image_begin_read_from_file(&png, path)) {
		png.format = PNG_FORMAT_RGBA;
		pixels = calloc((size_t)png.width * png.height, PIXEL_BYTES);
	}
	if (!pixels || !png_image_finish_read(&png, NULL, pixels, 0, NULL)) {
		fprintf(stderr, "%s: error: %s\n", path, png.message);
		exit(EXIT_FAILURE);
	}
	return (struct image){(int)png.width, (int)png.height, pixels};
}

/* The colour at a point, from the four pixels round it. Each counts by its alpha. */
static uint32_t colour_at(const struct image *image, const float *point, float opacity)
{
	float u = point[0] - 0.5F, v = point[1] - 0.5F;
	int left = (int)floorf(u), top = (int)floorf(v);
	float sums[PIXEL_BYTES] = {0};
	uint32_t colour = 0;
	for (int y = top; y <= top + 1; y++) {
		for (int x = left; x <= left + 1; x++) {
			if (x < 0 || y < 0 || x >= image->width || y >= image->height)
				continue;
			const uint8_t *pixel = image->pixels + (size_t)(y * image->width + x) * PIXEL_BYTES;
			float weight =
			    (1 - fabsf(u - (float)x)) * (1 - fabsf(v - (float)y)) * (float)pixel[ALPHA] / 255;
			for (int c = RED; c <= BLUE; c++)
				sums[c] += weight * (float)pixel[c];
			sums[ALPHA] += weight;
		}
	}
	for (int c = RED; c <= BLUE && sums[ALPHA] > 0; c++)
		colour = colour << 8 | (uint32_t)lroundf(sums[c] / sums[ALPHA]);
	return faded(colour, (double)(sums[ALPHA] * opacity));
}

/* This goes back to the image from each pixel of the window that the image may cover. */
void draw_image(struct window *window, const struct image *image, const kb_sprite *at)
{
	float width = (float)image->width, height = (float)image->height;
	float left = at->x + fminf(at->a * width, 0) + fminf(at->c * height, 0);
	float top = at->y + fminf(at->b * width, 0) + fminf(at->d * height, 0);
	float right = left + fabsf(at->a * width) + fabsf(at->c * height);
	float bottom = top + fabsf(at->b * width) + fabsf(at->d * height);
	for (int y = (int)top; y <= (int)bottom; y++) {
		for (int x = (int)left; x <= (int)right; x++) {
			float point[2] = {(float)x + 0.5F, (float)y + 0.5F};
			if (at->opacity > 0 && kb_from_screen(at, point))
				draw_box(window, x, y, x + 1, y + 1, colour_at(image, point, at->opacity));
		}
	}
}
