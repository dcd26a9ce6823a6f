#include "window.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIXED_FPS = 60, REST_MILLISECONDS = 8, EXIT_USAGE = 2 };

static void require(const struct window *window, bool ok)
{
	if (!ok) {
		fprintf(stderr, "%s: error: %s\n", window->title, SDL_GetError());
		exit(EXIT_FAILURE);
	}
}

static bool read_option(struct window *window, const char *name, const char *value)
{
	if (value && strcmp(name, "--shot") == 0) {
		window->shot = value;
		return true;
	}
	if (value && strcmp(name, "--frames") == 0) {
		char *end;
		window->frames = strtol(value, &end, 10);
		return *end == '\0' && window->frames > 0;
	}
	return false;
}

void window_open(struct window *window, const char *title, int argc, char **argv)
{
	*window = (struct window){.title = title};
	for (int i = 1; i < argc; i += 2) {
		if (!read_option(window, argv[i], argv[i + 1])) {
			fprintf(stderr, "usage: %s [--frames N] [--shot FILE.bmp]\n", title);
			exit(EXIT_USAGE);
		}
	}
	SDL_SetMainReady();
	require(window, SDL_Init(SDL_INIT_VIDEO) == 0);
	window->sdl = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
	                               WINDOW_WIDTH, WINDOW_HEIGHT, 0);
	require(window, window->sdl);
	window->picture =
	    SDL_CreateRGBSurfaceWithFormat(0, WINDOW_WIDTH, WINDOW_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
	require(window, window->picture);
	window->start_ticks = SDL_GetPerformanceCounter();
}

bool window_next_frame(struct window *window)
{
	SDL_Surface *screen = SDL_GetWindowSurface(window->sdl);
	require(window, screen && SDL_BlitSurface(window->picture, NULL, screen, NULL) == 0);
	SDL_UpdateWindowSurface(window->sdl);
	for (SDL_Event event; SDL_PollEvent(&event);)
		if (event.type == SDL_QUIT ||
		    (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
			return false;

	double now = (double)++window->frame / FIXED_FPS;
	if (!window->frames) {
		SDL_Delay(REST_MILLISECONDS);
		now = (double)(SDL_GetPerformanceCounter() - window->start_ticks) /
		      (double)SDL_GetPerformanceFrequency();
	}
	window->elapsed = now - window->seconds;
	window->seconds = now;
	return !window->frames || window->frame <= window->frames;
}

int window_close(struct window *window)
{
	require(window, !window->shot || SDL_SaveBMP(window->picture, window->shot) == 0);
	SDL_FreeSurface(window->picture);
	SDL_DestroyWindow(window->sdl);
	SDL_Quit();
	return EXIT_SUCCESS;
}

static double clamp(double value, double low, double high)
{
	return value > low ? (value < high ? value : high) : low;
}

uint32_t faded(uint32_t colour, double opacity)
{
	return colour | (uint32_t)(255 * (1 - clamp(opacity, 0, 1))) << 24;
}

/* Paints a pixel whose centre lies `depth` pixels inside a shape. At 0 it is half covered. */
static void paint(struct window *window, int x, int y, double depth, uint32_t colour)
{
	if (depth <= -0.5)
		return;
	uint32_t *pixel = (uint32_t *)window->picture->pixels + (size_t)y * WINDOW_WIDTH + x;
	uint32_t opacity = 255 - (colour >> 24);
	uint32_t cover = (uint32_t)(clamp(depth + 0.5, 0, 1) * (opacity + (opacity >> 7))); /* of 256 */
	uint32_t red_blue = (colour & 0xFF00FF) * cover + (*pixel & 0xFF00FF) * (256 - cover);
	uint32_t green = (colour & 0x00FF00) * cover + (*pixel & 0x00FF00) * (256 - cover);
	*pixel = (red_blue >> 8 & 0xFF00FF) | (green >> 8 & 0x00FF00);
}

/* The window's pixels in a box. */
struct bounds {
	int left, top, right, bottom;
};

static struct bounds bounds_of(double left, double top, double right, double bottom)
{
	return (struct bounds){(int)clamp(left, 0, WINDOW_WIDTH), (int)clamp(top, 0, WINDOW_HEIGHT),
	                       (int)clamp(ceil(right), 0, WINDOW_WIDTH),
	                       (int)clamp(ceil(bottom), 0, WINDOW_HEIGHT)};
}

void draw_box(struct window *window, int left, int top, int right, int bottom, uint32_t colour)
{
	struct bounds bounds = bounds_of(left, top, right, bottom);
	for (int y = bounds.top; y < bounds.bottom; y++)
		for (int x = bounds.left; x < bounds.right; x++)
			paint(window, x, y, 1, colour);
}

void draw_ellipse(struct window *window, double x, double y, double radius_x, double radius_y,
                  uint32_t colour)
{
	struct bounds bounds = bounds_of(x - radius_x, y - radius_y, x + radius_x, y + radius_y);
	for (int row = bounds.top; row < bounds.bottom; row++) {
		for (int column = bounds.left; column < bounds.right; column++) {
			double u = (column + 0.5 - x) / radius_x, v = (row + 0.5 - y) / radius_y;
			double depth = (1 - sqrt(u * u + v * v)) * (radius_x < radius_y ? radius_x : radius_y);
			paint(window, column, row, depth, colour);
		}
	}
}

void draw_stroke(struct window *window, double x0, double y0, double x1, double y1, double r0,
                 double r1, uint32_t colour)
{
	double dx = x1 - x0, dy = y1 - y0, square = dx * dx + dy * dy, r = fmax(r0, r1);
	struct bounds bounds =
	    bounds_of(fmin(x0, x1) - r, fmin(y0, y1) - r, fmax(x0, x1) + r, fmax(y0, y1) + r);
	for (int row = bounds.top; row < bounds.bottom; row++) {
		for (int column = bounds.left; column < bounds.right; column++) {
			double u = column + 0.5 - x0, v = row + 0.5 - y0;
			double along = square > 0 ? clamp((u * dx + v * dy) / square, 0, 1) : 0;
			u -= along * dx;
			v -= along * dy;
			paint(window, column, row, r0 + (r1 - r0) * along - sqrt(u * u + v * v), colour);
		}
	}
}
