/* Bodies that reflect off four walls. The slowest goes a tenth of a pixel a frame. */
#include "keybake_motion.h"
#include "window.h"

enum { PUCKS = 5, RADIUS_PIXELS = 16, WALL_PIXELS = 40, BRICK_PIXELS = 20, TRAIL_DOTS = 40 };
enum { FLOOR = 0x1C2230, MORTAR = 0xCDBFAE, BRICK = 0xA8503A, SPARK = 0xFFF3C4 };

#define TRAIL_SECONDS 1.0
#define SPARK_SECONDS 0.25

/* A puck's centre stays one radius away from the walls. */
static const kb_box box = {
    .left = WALL_PIXELS + RADIUS_PIXELS,
    .top = WALL_PIXELS + RADIUS_PIXELS,
    .right = WINDOW_WIDTH - WALL_PIXELS - RADIUS_PIXELS,
    .bottom = WINDOW_HEIGHT - WALL_PIXELS - RADIUS_PIXELS,
};

struct puck {
	kb_body body;
	uint32_t colour;
	double spark_until; /* in seconds */
};

static void draw_room(struct window *window)
{
	draw_box(window, 0, 0, WINDOW_WIDTH, WINDOW_HEIGHT, MORTAR);
	for (int y = 0; y < WINDOW_HEIGHT; y += BRICK_PIXELS)
		for (int x = -(y % (2 * BRICK_PIXELS)); x < WINDOW_WIDTH; x += 2 * BRICK_PIXELS)
			draw_box(window, x + 1, y + 1, x + 2 * BRICK_PIXELS - 1, y + BRICK_PIXELS - 1, BRICK);
	draw_box(window, WALL_PIXELS, WALL_PIXELS, WINDOW_WIDTH - WALL_PIXELS,
	         WINDOW_HEIGHT - WALL_PIXELS, FLOOR);
}

static void draw_puck(struct window *window, const struct puck *puck)
{
	/* A copy that goes the other way retraces the puck's course. */
	kb_body past = {puck->body.x, puck->body.y, -puck->body.vx, -puck->body.vy};
	for (int dot = TRAIL_DOTS; dot > 0; dot--) {
		kb_body_advance(&past, &box, TRAIL_SECONDS / TRAIL_DOTS);
		draw_ellipse(window, past.x, past.y, 4, 4, faded(puck->colour, 0.8 * dot / TRAIL_DOTS));
	}
	int x = kb_pixel(puck->body.x), y = kb_pixel(puck->body.y);
	double spark = (puck->spark_until - window->seconds) / SPARK_SECONDS;
	draw_ellipse(window, x, y, RADIUS_PIXELS + 5, RADIUS_PIXELS + 5, faded(SPARK, spark));
	draw_ellipse(window, x, y, RADIUS_PIXELS, RADIUS_PIXELS, puck->colour);
}

int main(int argc, char **argv)
{
	struct puck pucks[PUCKS] = {
	    {.body = {.x = 200, .y = 270, .vx = 6}, .colour = 0xFFFFFF},
	    {.body = {.x = 100, .y = 100, .vx = 900, .vy = 650}, .colour = 0xFFD23F},
	    {.body = {.x = 480, .y = 400, .vx = -420, .vy = 380}, .colour = 0x3FC1FF},
	    {.body = {.x = 700, .y = 200, .vx = 210, .vy = -520}, .colour = 0x6BE585},
	    {.body = {.x = 300, .y = 150, .vx = 330, .vy = 120}, .colour = 0xFF6FA5},
	};
	struct window window;
	window_open(&window, "walls", argc, argv);
	while (window_next_frame(&window)) {
		draw_room(&window);
		for (struct puck *puck = pucks; puck < pucks + PUCKS; puck++) {
			if (kb_body_advance(&puck->body, &box, window.elapsed))
				puck->spark_until = window.seconds + SPARK_SECONDS;
			draw_puck(&window, puck);
		}
	}
	return window_close(&window);
}
