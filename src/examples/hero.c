/* A cut-out character from a saved project. It walks, raising dust at each step, and then waves. */
#include "hero.h"
#include "keybake_event.h"
#include "window.h"

#include <string.h>

enum { WALK_SECONDS = 3, WAVE_SECONDS = 2, WALK_SPEED = 190, MARGIN = 100, ROOM = 8 };
enum { SKY = 0xDDEBF4, GROUND = 0x8FB573, GROUND_Y = 464, DUST = 0xB39B72, ORIGIN_Y = 86 };
enum { SHIRT = 0xE2574C, SKIN = 0xF2C29B, TROUSERS = 0x34577C, INK = 0x22262B };

#define DUST_SECONDS 0.4

static const kb_rig rig = HERO_RIG;

/* A game would load layer->image. This has no files, so it picks a colour. */
static uint32_t colour_of(const kb_layer *layer)
{
	uint32_t colour = strcmp(layer->image, "eye.png") == 0                          ? INK
	                  : strcmp(layer->image, "torso.png") == 0                      ? SHIRT
	                  : strstr(layer->name, "thigh") || strstr(layer->name, "shin") ? TROUSERS
	                                                                                : SKIN;
	/* The far limbs lie in shade. */
	return strstr(layer->name, "Far") ? colour - (colour >> 2 & 0x3F3F3F) : colour;
}

/* Draws a capsule that fills the layer. Its point (u, v) lands at (a u + c v + x, b u + d v
 * + y). */
static void draw_layer(struct window *window, const kb_layer *layer, kb_sprite at, double left)
{
	float r = layer->width / 2, end = layer->height - r;
	double x = left + (double)(at.a * r + at.x), y = ORIGIN_Y + (double)(at.b * r + at.y);
	draw_stroke(window, x + (double)(at.c * r), y + (double)(at.d * r), x + (double)(at.c * end),
	            y + (double)(at.d * end), (double)r, (double)r,
	            faded(colour_of(layer), (double)at.opacity));
}

int main(int argc, char **argv)
{
	int move = HERO_MOVE_WALK;
	double now = 0, left = -MARGIN, dust_x = 0, dust_age = DUST_SECONDS;
	struct window window;
	window_open(&window, "hero", argc, argv);
	while (window_next_frame(&window)) {
		bool walks = move == HERO_MOVE_WALK;
		double before = now;
		now += window.elapsed;
		left += walks ? WALK_SPEED * window.elapsed : 0;
		left -= left > WINDOW_WIDTH - MARGIN ? WINDOW_WIDTH + 2 * MARGIN : 0;
		dust_age += window.elapsed;

		kb_sprite at[HERO_LAYERS] = {{0}};
		int ids[ROOM], count = kb_events(&rig.clip, move, before, now, KB_LOOP, ids, ROOM);
		kb_sample_rig(&rig, move, now, KB_LOOP, at);
		for (int i = 0; i < count && i < ROOM; i++) {
			if (ids[i] == HERO_EVENT_STEP) {
				dust_x = left +
				         (double)fmaxf(at[HERO_LAYER_NEAR_SHIN].x, at[HERO_LAYER_FAR_SHIN].x) + 30;
				dust_age = 0;
			}
		}

		draw_box(&window, 0, 0, WINDOW_WIDTH, GROUND_Y, SKY);
		draw_box(&window, 0, GROUND_Y, WINDOW_WIDTH, WINDOW_HEIGHT, GROUND);
		for (int side = -1; side <= 1; side += 2)
			draw_ellipse(&window, dust_x + side * (20 + 60 * dust_age),
			             GROUND_Y - 4 - 25 * dust_age, 13, 8,
			             faded(DUST, 1 - dust_age / DUST_SECONDS));
		for (int i = 0; i < HERO_LAYERS; i++)
			draw_layer(&window, &rig.layers[i], at[i], left);

		if (now >= (walks ? WALK_SECONDS : WAVE_SECONDS)) {
			move = walks ? HERO_MOVE_WAVE : HERO_MOVE_WALK;
			now = 0;
		}
	}
	return window_close(&window);
}
