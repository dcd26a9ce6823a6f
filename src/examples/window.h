/* A window and three smooth shapes: all that the examples need from SDL2.
 *
 *     struct window window;
 *     window_open(&window, "title", argc, argv);
 *     while (window_next_frame(&window))
 *         draw_box(&window, 0, 0, WINDOW_WIDTH, WINDOW_HEIGHT, 0x336699);
 *     return window_close(&window);
 *
 * With --frames N, it runs N frames of 1/60 s each, as fast as it can. With --shot FILE.bmp, it
 * saves the last picture. Escape closes it.
 */
#ifndef EXAMPLES_WINDOW_H
#define EXAMPLES_WINDOW_H

#include <stdbool.h>
#include <stdint.h>

enum { WINDOW_WIDTH = 960, WINDOW_HEIGHT = 540 };

struct window {
	double seconds, elapsed; /* since the start, and since the last frame */
	long frame, frames;      /* `frames` is 0 when it runs in real time */
	const char *title, *shot;
	uint64_t start_ticks;
	struct SDL_Window *sdl;
	struct SDL_Surface *picture;
};

/* On a failure, these print why and exit. */
void window_open(struct window *window, const char *title, int argc, char **argv);
bool window_next_frame(struct window *window);
int window_close(struct window *window);

/* A colour is 0xRRGGBB. Above that may be a byte of transparency. */
uint32_t faded(uint32_t colour, double opacity);

void draw_box(struct window *window, int left, int top, int right, int bottom, uint32_t colour);
void draw_ellipse(struct window *window, double x, double y, double radius_x, double radius_y,
                  uint32_t colour);
/* A line with round ends, which tapers from radius r0 to r1. */
void draw_stroke(struct window *window, double x0, double y0, double x1, double y1, double r0,
                 double r1, uint32_t colour);

#endif
