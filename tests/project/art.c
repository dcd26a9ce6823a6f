/* art FOLDER paints the made-up pictures of fixtures/art, as outlined shapes in flat colours. */
#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

enum { INK = 0x2A2430, SKIN = 0xF2C29B, CHEEK = 0xEE9E86, HAIR = 0x6B3F26, CAP = 0x2E8F83 };
enum { SHIRT = 0xE2574C, CUFF = 0xFBEFDD, TROUSERS = 0x34577C, LEATHER = 0x7A4B2E };
enum { BRASS = 0xC99A3C, FLAME = 0xFFE27A };
enum { MAX_SHAPES = 12, MAX_SIDE = 128, MAX_PATH_BYTES = 4096 };

static const double OUTLINE_PIXELS = 1.6, FAR_LIGHT = 0.76;

/* A line with round ends, which tapers from radius r0 to r1. */
typedef struct {
	unsigned colour;
	double x0, y0, r0, x1, y1, r1;
	enum { OUTLINED, PLAIN } edge;
} Shape;

typedef struct {
	const char *name;
	unsigned width, height;
	enum { SINGLE, NEAR_AND_FAR } copies;
	Shape shapes[MAX_SHAPES]; /* back to front, until a radius of 0 */
} Drawing;

static const Drawing drawings[] = {
    {"head",
     92,
     84,
     SINGLE,
     {{HAIR, 24, 40, 17, 24, 56, 11, OUTLINED},
      {SKIN, 71, 54, 7, 73, 55, 7, OUTLINED},
      {SKIN, 43, 44, 29, 44, 54, 28, OUTLINED},
      {SKIN, 64, 53, 5, 72, 55, 5, PLAIN},
      {HAIR, 22, 34, 9, 25, 48, 6, PLAIN},
      {SKIN, 29, 53, 7, 29, 55, 7, OUTLINED},
      {CHEEK, 48, 62, 5, 48, 62, 5, PLAIN},
      {INK, 54, 66, 1, 58, 69, 1.1, PLAIN},
      {INK, 58, 69, 1.1, 65, 69, 1.1, PLAIN},
      {CAP, 32, 20, 17, 52, 19, 17, OUTLINED},
      {CAP, 16, 32, 5, 86, 32, 4, OUTLINED}}},
    {"eye", 8, 12, SINGLE, {{INK, 4, 4, 3, 4, 8, 3, PLAIN}, {CUFF, 5, 4, 1, 5, 4, 1, PLAIN}}},
    {"torso",
     56,
     112,
     SINGLE,
     {{TROUSERS, 28, 80, 24, 28, 87, 23, OUTLINED},
      {SHIRT, 28, 26, 22, 28, 62, 26, OUTLINED},
      {LEATHER, 8, 81, 6, 48, 81, 6, OUTLINED},
      {BRASS, 45, 80, 6, 45, 82, 6, OUTLINED},
      {CUFF, 45, 38, 2, 45, 38, 2, PLAIN},
      {CUFF, 47, 56, 2, 47, 56, 2, PLAIN},
      {CUFF, 16, 11, 7, 42, 13, 7, OUTLINED}}},
    {"arm", 26, 64, NEAR_AND_FAR, {{SHIRT, 13, 13, 12, 13, 52, 10, OUTLINED}}},
    {"forearm",
     26,
     68,
     NEAR_AND_FAR,
     {{SKIN, 13, 14, 8, 13, 50, 7, OUTLINED},
      {SKIN, 20, 49, 4, 21, 54, 4, OUTLINED},
      {SKIN, 12, 54, 9, 12, 58, 9, OUTLINED},
      {CUFF, 13, 12, 11, 13, 15, 11, OUTLINED}}},
    {"thigh", 32, 82, NEAR_AND_FAR, {{TROUSERS, 16, 16, 15, 16, 68, 12, OUTLINED}}},
    {"shin",
     52,
     80,
     NEAR_AND_FAR,
     {{TROUSERS, 14, 13, 12, 14, 48, 10, OUTLINED},
      {LEATHER, 14, 48, 12, 14, 66, 11, OUTLINED},
      {LEATHER, 12, 69, 10, 41, 70, 9, OUTLINED},
      {LEATHER, 14, 54, 9, 14, 66, 9, PLAIN}}},
    {"lantern",
     36,
     64,
     SINGLE,
     {{INK, 18, 3, 2, 18, 18, 2, PLAIN},
      {FLAME, 18, 34, 14, 18, 44, 14, OUTLINED},
      {CUFF, 18, 35, 2, 18, 44, 5, PLAIN},
      {BRASS, 10, 21, 5, 26, 21, 5, OUTLINED},
      {BRASS, 8, 58, 5, 28, 58, 5, OUTLINED}}},
};

static double unit_range(double value)
{
	return fmin(fmax(value, 0), 1);
}

/* How far a point lies inside a shape. */
static double depth_in(const Shape *shape, double x, double y)
{
	double dx = shape->x1 - shape->x0, dy = shape->y1 - shape->y0, square = dx * dx + dy * dy;
	double u = x - shape->x0, v = y - shape->y0;
	double along = square > 0 ? unit_range((u * dx + v * dy) / square) : 0;
	return shape->r0 + (shape->r1 - shape->r0) * along - hypot(u - along * dx, v - along * dy);
}

/* The pixel's red, green and blue are multiplied by its alpha. */
static void lay_over(double *pixel, unsigned colour, double depth)
{
	double cover = unit_range(depth + 0.5);
	for (int c = 0; c < 4; c++)
		pixel[c] += ((c < 3 ? colour >> (16 - 8 * c) & 0xFF : 0xFF) - pixel[c]) * cover;
}

static void paint_pixel(const Drawing *drawing, double light, double x, double y, png_byte *rgba)
{
	double pixel[4] = {0};
	for (const Shape *shape = drawing->shapes; shape->r0 > 0; shape++) {
		double depth = depth_in(shape, x, y);
		if (shape->edge == OUTLINED) {
			lay_over(pixel, INK, depth);
			depth -= OUTLINE_PIXELS;
		}
		lay_over(pixel, shape->colour, depth);
	}
	for (int c = 0; c < 3; c++)
		rgba[c] = (png_byte)(pixel[3] > 0 ? lround(light * pixel[c] * 0xFF / pixel[3]) : 0);
	rgba[3] = (png_byte)lround(pixel[3]);
}

static void paint(const char *folder, const char *prefix, const Drawing *drawing, double light)
{
	static png_byte pixels[MAX_SIDE][MAX_SIDE][4];
	char path[MAX_PATH_BYTES];
	png_image image = {.version = PNG_IMAGE_VERSION,
	                   .width = drawing->width,
	                   .height = drawing->height,
	                   .format = PNG_FORMAT_RGBA};
	for (unsigned y = 0; y < drawing->height; y++)
		for (unsigned x = 0; x < drawing->width; x++)
			paint_pixel(drawing, light, x + 0.5, y + 0.5, pixels[y][x]);
	snprintf(path, sizeof path, "%s/%s%s.png", folder, prefix, drawing->name);
	if (!png_image_write_to_file(&image, path, 0, pixels, sizeof *pixels, NULL)) {
		fprintf(stderr, "%s: error: %s\n", path, image.message);
		exit(EXIT_FAILURE);
	}
}

int main(int argc, char **argv)
{
	if (argc != 2)
		return 2;
	for (size_t i = 0; i < sizeof drawings / sizeof *drawings; i++) {
		paint(argv[1], "", &drawings[i], 1);
		if (drawings[i].copies == NEAR_AND_FAR)
			paint(argv[1], "far_", &drawings[i], FAR_LIGHT);
	}
	return 0;
}
