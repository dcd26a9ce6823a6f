/* A rubber ball that squashes and stretches, with ghosts of where it has just been. */
#include "keybake_motion.h"
#include "window.h"

enum { GROUND_Y = 460, RADIUS_PIXELS = 44, PIXELS_PER_SECOND = 300, GHOSTS = 12 };
enum { WALL = 0xF6EFE0, FLOOR = 0xC9A877, RUBBER = 0xE03030, SHADE = 0xA81C24, SHINE = 0xFFFFFF };

#define GHOST_SECONDS 0.1

static const kb_bounce bounce = {
    .height = 300,
    .radius = RADIUS_PIXELS,
    .period = 1,
    .squash = 0.3,
    .stretch = 0.1,
    .dwell = 1.3,
};

/* The ball crosses the room and comes back. One long step from the start finds it at any time. */
static double ball_x(double seconds)
{
	const kb_box room = {.left = 2 * RADIUS_PIXELS, .right = WINDOW_WIDTH - 2 * RADIUS_PIXELS};
	kb_body body = {.x = room.left, .vx = PIXELS_PER_SECOND};
	kb_body_advance(&body, &room, seconds);
	return body.x;
}

static void draw_ball(struct window *window, double seconds, double opacity)
{
	kb_ball ball = kb_bounce_sample(&bounce, seconds);
	double x = ball_x(seconds), y = GROUND_Y - ball.altitude;
	double rx = RADIUS_PIXELS * ball.scale_x, ry = RADIUS_PIXELS * ball.scale_y;
	double shadow = 1.1 - 0.6 * ball.altitude / bounce.height;
	draw_ellipse(window, x, GROUND_Y, rx * shadow, 8 * shadow, faded(0, 0.3 * shadow * opacity));
	draw_ellipse(window, x, y, rx, ry, faded(SHADE, opacity));
	draw_ellipse(window, x - rx / 14, y - ry / 14, 0.86 * rx, 0.86 * ry, faded(RUBBER, opacity));
	draw_ellipse(window, x - rx / 3, y - ry / 2, rx / 4, ry / 6, faded(SHINE, 0.75 * opacity));
}

int main(int argc, char **argv)
{
	struct window window;
	window_open(&window, "ball", argc, argv);
	while (window_next_frame(&window)) {
		draw_box(&window, 0, 0, WINDOW_WIDTH, WINDOW_HEIGHT, WALL);
		draw_box(&window, 0, GROUND_Y - 30, WINDOW_WIDTH, WINDOW_HEIGHT, FLOOR);
		for (int ghost = GHOSTS; ghost > 0; ghost--)
			if (window.seconds >= ghost * GHOST_SECONDS)
				draw_ball(&window, window.seconds - ghost * GHOST_SECONDS, 0.14 - 0.008 * ghost);
		draw_ball(&window, window.seconds, 1);
	}
	return window_close(&window);
}
