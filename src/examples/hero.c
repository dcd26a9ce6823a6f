/* A cut-out character from a saved project, holding a balloon. He walks, waves as he goes, stops in
 * mid-stride, turns round, and walks back. Each step raises dust. */
#include "hero.h"
#include "image.h"
#include "keybake_event.h"

/* Where the images are. The Makefile gives the whole path. */
#ifndef ART_FOLDER
#define ART_FOLDER "fixtures/art"
#endif

enum { SKY = 0xDDEBF4, GROUND = 0x8FB573, DUST = 0xB39B72, BALLOON = 0x9B4DCA, STRING = 0x55505C };
enum { GROUND_Y = 464, STRING_LENGTH = 150, MAX_EVENTS = 8 };

/* In the composition, he stands on this point. */
enum { FEET_X = 200, FEET_Y = 380 };

/* One crossing of the window, in seconds. */
static const double WAVE_AT = 0.9, WAVE_UNTIL = 2.4, STOP_AT = 3.3, TURN_AT = 4.4, CROSSING = 5;
static const double FADE_SECONDS = 0.3, DUST_SECONDS = 0.4, WALK_SPEED = 185, START_X = 170;

static const kb_rig rig = HERO_RIG;

/* From 0 until `start` to 1 at the end of a fade, gently at both ends. */
static double fade_in(double now, double start)
{
	double part = fmin(fmax((now - start) / FADE_SECONDS, 0), 1);
	return part * part * (3 - 2 * part);
}

static double walking(double now)
{
	return fade_in(now, 0) - fade_in(now, STOP_AT);
}

/* `clock` runs on, and `now` starts again with each crossing. */
static void pose(double clock, double now, kb_bone *bones)
{
	kb_bone walk[HERO_LAYERS], wave[HERO_LAYERS];
	kb_sample_bones(&rig, HERO_MOVE_IDLE, clock, KB_LOOP, bones);
	kb_sample_bones(&rig, HERO_MOVE_WALK, now, KB_LOOP, walk);
	kb_blend_bones(bones, walk, walking(now), HERO_LAYERS, bones);

	/* Only the near arm waves: two bones, since its forearm is the next layer. */
	double waving = fade_in(now, WAVE_AT) - fade_in(now, WAVE_UNTIL);
	kb_bone *arm = &bones[HERO_LAYER_NEAR_ARM];
	kb_sample_bones(&rig, HERO_MOVE_WAVE, now - WAVE_AT, KB_LOOP, wave);
	kb_blend_bones(arm, &wave[HERO_LAYER_NEAR_ARM], waving, 2, arm);

	/* The game can aim any bone. He looks up as he waves. */
	bones[HERO_LAYER_HEAD].turn -= (float)(12 * waving);
}

/* A null draws nothing, but its sprite says where the hand is. The balloon trails behind. */
static void draw_balloon(struct window *window, const kb_sprite *grip, double trail)
{
	double x = (double)grip->x - trail, y = (double)grip->y - STRING_LENGTH;
	draw_stroke(window, (double)grip->x, (double)grip->y, x, y, 0.8, 0.8, STRING);
	draw_ellipse(window, x, y - 30, 26, 32, BALLOON);
}

static int steps_between(double before, double now)
{
	int ids[MAX_EVENTS], steps = 0;
	int count = kb_events(&rig.clip, HERO_MOVE_WALK, before, now, KB_LOOP, ids, MAX_EVENTS);
	for (int i = 0; i < count && i < MAX_EVENTS; i++)
		steps += ids[i] == HERO_EVENT_STEP;
	return steps;
}

static void draw_scenery(struct window *window, double dust_x, double dust_age)
{
	draw_box(window, 0, 0, WINDOW_WIDTH, GROUND_Y, SKY);
	draw_box(window, 0, GROUND_Y, WINDOW_WIDTH, WINDOW_HEIGHT, GROUND);
	for (int side = -1; side <= 1; side += 2)
		draw_ellipse(window, dust_x + side * (20 + 60 * dust_age), GROUND_Y - 4 - 25 * dust_age, 13,
		             8, faded(DUST, 1 - dust_age / DUST_SECONDS));
}

int main(int argc, char **argv)
{
	struct image images[HERO_LAYERS] = {{0}};
	double x = START_X, before = 0, dust_x = 0, dust_age = DUST_SECONDS;
	struct window window;
	for (int i = 0; i < HERO_LAYERS; i++)
		if (rig.layers[i].image)
			images[i] = image_load(ART_FOLDER, rig.layers[i].image);
	window_open(&window, "hero", argc, argv);
	while (window_next_frame(&window)) {
		double now = fmod(window.seconds, CROSSING);
		double way = fmod(window.seconds, 2 * CROSSING) < CROSSING ? 1 : -1;
		x += way * WALK_SPEED * walking(now) * window.elapsed;
		dust_age += window.elapsed;
		if (steps_between(before, now) > 0 && walking(now) > 0.5) {
			dust_x = x + way * 60;
			dust_age = 0;
		}
		before = now;

		/* The root puts his feet on the ground at x. To turn round, its x axis reverses. */
		float facing = (float)(way * (1 - 2 * fade_in(now, TURN_AT)));
		kb_sprite root = {facing, 0, 0, 1, (float)x - facing * (float)FEET_X, GROUND_Y - FEET_Y, 1};
		kb_bone bones[HERO_LAYERS];
		kb_sprite at[HERO_LAYERS];
		pose(window.seconds, now, bones);
		kb_place_bones(&rig, bones, &root, at);

		draw_scenery(&window, dust_x, dust_age);
		draw_balloon(&window, &at[HERO_LAYER_GRIP], 70 * (double)facing);
		for (int i = 0; i < HERO_LAYERS; i++)
			draw_image(&window, &images[i], &at[i]);
	}
	for (int i = 0; i < HERO_LAYERS; i++)
		image_free(&images[i]);
	return window_close(&window);
}
