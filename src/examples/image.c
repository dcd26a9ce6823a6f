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

void image_free(struct image *image)
{
	free(image->pixels);
	image->pixels = NULL;
}

/* The colour at a point, from the four pixels round it. Each counts by its alpha. */
static uint32_t colour_at(const struct image *image, float u, float v, float opacity)
{
	int left = (int)floorf(u - 0.5F), top = (int)floorf(v - 0.5F);
	float sums[PIXEL_BYTES] = {0};
	uint32_t colour = 0;
	for (int y = top; y <= top + 1; y++) {
		for (int x = left; x <= left + 1; x++) {
			if (x < 0 || y < 0 || x >= image->width || y >= image->height)
				continue;
			const uint8_t *pixel = image->pixels + (size_t)(y * image->width + x) * PIXEL_BYTES;
			float weight = (1 - fabsf(u - 0.5F - (float)x)) * (1 - fabsf(v - 0.5F - (float)y)) *
			               (float)pixel[ALPHA] / 255;
			for (int c = RED; c <= BLUE; c++)
				sums[c] += weight * (float)pixel[c];
			sums[ALPHA] += weight;
		}
	}
	for (int c = RED; c <= BLUE && sums[ALPHA] > 0; c++)
		colour = colour << 8 | (uint32_t)lroundf(sums[c] / sums[ALPHA]);
	return faded(colour, (double)(sums[ALPHA] * opacity));
}

/* The image's point (u, v) lands at (a u + c v + x, b u + d v + y). This goes the other way, from
 * each pixel of the window that the image may cover. */
void draw_image(struct window *window, const struct image *image, const kb_sprite *at)
{
	float width = (float)image->width, height = (float)image->height;
	float area = at->a * at->d - at->b * at->c;
	float left = at->x + fminf(at->a * width, 0) + fminf(at->c * height, 0);
	float top = at->y + fminf(at->b * width, 0) + fminf(at->d * height, 0);
	float right = left + fabsf(at->a * width) + fabsf(at->c * height);
	float bottom = top + fabsf(at->b * width) + fabsf(at->d * height);
	if (at->opacity <= 0 || fabsf(area) * width * height < 1)
		return;
	for (int y = (int)top; y <= (int)bottom; y++) {
		for (int x = (int)left; x <= (int)right; x++) {
			float dx = (float)x + 0.5F - at->x, dy = (float)y + 0.5F - at->y;
			float u = (at->d * dx - at->c * dy) / area, v = (at->a * dy - at->b * dx) / area;
			draw_box(window, x, y, x + 1, y + 1, colour_at(image, u, v, at->opacity));
		}
	}
}
