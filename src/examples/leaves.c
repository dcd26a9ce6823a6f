/* One baked path, many leaves. The near ones play it; the far ones only follow it. */
#include "keybake_motion.h"
#include "leaf.h"
#include "window.h"

enum { NEAR_LEAVES = 30, FAR_LEAVES = 36, COLOURS = 4 };
enum { NEAR_LEAF_PIXELS = 44, FAR_LEAF_PIXELS = 15, MARGIN_PIXELS = 60 };
enum { SKY = 0xCFE6F2, HILL = 0xA9C79A, GRASS = 0x7FA868, BARK = 0x5B3A24 };

static const kb_clip clip = LEAF_CLIP;
static const uint32_t colours[COLOURS] = {0xC8401E, 0xE8891C, 0xE6B422, 0xA85A20};

/* Every leaf plays the same fall, varied so that no two look alike. */
static kb_path random_path(uint32_t *seed, double scale)
{
	kb_path path = {.clip = &clip, .mode = KB_TRAVEL, .scale = scale};
	kb_path_shuffle(&path, seed);
	path.speed = kb_random(seed, 0.6, 1.1);
	path.degrees = kb_random(seed, -25, 5);
	path.mirror = kb_random(seed, 0, 1) < 0.5 ? KB_MIRROR_X : 0;
	return path;
}

/* A leaf that goes out by one edge of the window comes back at the other. */
static double wrap(double position, int size)
{
	double span = size + 2 * MARGIN_PIXELS;
	return position - span * floor((position + MARGIN_PIXELS) / span);
}

/* A maple leaf: five pointed lobes, their veins and a stalk. */
static void draw_leaf(struct window *window, double x, double y, double size, double radians,
                      uint32_t colour)
{
	x = wrap(x, WINDOW_WIDTH);
	y = wrap(y, WINDOW_HEIGHT);
	for (int lobe = -2; lobe <= 2; lobe++) {
		double length = size * (1 - 0.1 * lobe * lobe), waist = 0.21 * length;
		double dx = length * cos(radians + 0.75 * lobe), dy = length * sin(radians + 0.75 * lobe);
		draw_stroke(window, x, y, x + dx / 2, y + dy / 2, waist / 2, waist, colour);
		draw_stroke(window, x + dx / 2, y + dy / 2, x + dx, y + dy, waist, 0, colour);
		draw_stroke(window, x, y, x + 0.8 * dx, y + 0.8 * dy, size / 45, 0, faded(BARK, 0.6));
	}
	draw_stroke(window, x, y, x - size * cos(radians) / 2, y - size * sin(radians) / 2, size / 40,
	            size / 30, BARK);
}

int main(int argc, char **argv)
{
	uint32_t seed = 1;
	kb_player players[NEAR_LEAVES];
	kb_follower followers[FAR_LEAVES];
	for (int i = 0; i < NEAR_LEAVES; i++) {
		players[i] = (kb_player){.path = random_path(&seed, 0.5 + 0.5 * i / NEAR_LEAVES)};
		players[i].x = kb_random(&seed, 0, WINDOW_WIDTH);
		players[i].y = kb_random(&seed, -MARGIN_PIXELS, WINDOW_HEIGHT + MARGIN_PIXELS);
	}
	for (int i = 0; i < FAR_LEAVES; i++) {
		/* With a damping of 1, a follower settles to the pace of its path. */
		followers[i] = (kb_follower){.path = random_path(&seed, 0.5), .damping = 1};
		followers[i].x = kb_random(&seed, 0, WINDOW_WIDTH);
		followers[i].y = kb_random(&seed, -MARGIN_PIXELS, WINDOW_HEIGHT + MARGIN_PIXELS);
	}

	struct window window;
	window_open(&window, "leaves", argc, argv);
	while (window_next_frame(&window)) {
		draw_box(&window, 0, 0, WINDOW_WIDTH, WINDOW_HEIGHT, SKY);
		draw_ellipse(&window, 760, 560, 520, 130, HILL);
		draw_ellipse(&window, 240, 580, 640, 110, GRASS);
		for (int i = 0; i < FAR_LEAVES; i++) {
			kb_follower *drifter = &followers[i];
			kb_follower_advance(drifter, window.elapsed);
			draw_leaf(&window, drifter->x, drifter->y, FAR_LEAF_PIXELS, i + drifter->vx,
			          colours[i % COLOURS]);
		}
		for (int i = 0; i < NEAR_LEAVES; i++) {
			double at[LEAF_CHANNELS] = {0}, soon[LEAF_CHANNELS] = {0};
			kb_player_sample(&players[i], window.seconds, at);
			kb_player_sample(&players[i], window.seconds + 0.1, soon);
			/* The faster a leaf moves sideways, the further it tilts. */
			double x = at[LEAF_CH_POSITION_X], y = at[LEAF_CH_POSITION_Y];
			double radians = i + (soon[LEAF_CH_POSITION_X] - x) / 40;
			draw_leaf(&window, x, y, NEAR_LEAF_PIXELS * players[i].path.scale, radians,
			          colours[i % COLOURS]);
		}
	}
	return window_close(&window);
}
