/* A cut-out character from a saved project, holding a balloon. His stride carries him across the
 * window, raising dust. He looks at a moth and waves it away, stops, turns round, and walks back.
 */
#include "hero.h"
#include "image.h"
#include "keybake_event.h"

#include <stdlib.h>

/* Where the images are. The Makefile gives the whole path. */
#ifndef ART_FOLDER
#define ART_FOLDER "fixtures/art"
#endif

enum { SKY = 0xDDEBF4, GROUND = 0x8FB573, DUST = 0xB39B72, BALLOON = 0x9B4DCA, STRING = 0x55505C };
enum { MOTH = 0x1F7A8C, BOX = 0xFF00AA, MAX_EVENTS = 8, STRING_LENGTH = 150, MOTH_SPEED = 250 };
enum { START_X = 153, GROUND_Y = 464, MOTH_X = 480, MOTH_Y = 232 };
enum { FEET_Y = 380 }; /* in the composition */

/* One crossing of the window, in seconds. He sets out and stops as his planted foot passes the
 * place where it stands at rest, so the fades do not drag it. */
static const double GO_AT = 0.46, WAVE_AT = 0.8, WAVE_UNTIL = 1.65, STOP_AT = 3.46, TURN_AT = 4.6;
static const double CROSSING = 5, FADE_SECONDS = 0.2, DUST_SECONDS = 0.4;

static const kb_rig rig = HERO_RIG;

/* Goes from 0 to 1 just after `start`, gently at both ends. */
static double fade_in(double now, double start)
{
	double part = fmin(fmax((now - start) / FADE_SECONDS, 0), 1);
	return part * part * (3 - 2 * part);
}

static void pose(double now, double walking, double waving, kb_bone *bones)
{
	kb_bone other[HERO_LAYERS];
	kb_sample_bones(&rig, HERO_MOVE_IDLE, now, KB_LOOP, bones);
	kb_sample_bones(&rig, HERO_MOVE_STRIDE, now, KB_LOOP, other);
	kb_blend_bones(bones, other, walking, HERO_LAYERS, bones);
	kb_sample_bones(&rig, HERO_MOVE_WAVE, now, KB_LOOP, other);
	kb_blend_limb(&rig, HERO_LAYER_NEAR_ARM, bones, other, waving, bones);
	bones[HERO_LAYER_TORSO].x = 0; /* its travel goes to the root instead */
}

/* Turns his head by `amount` of the way to a point on screen. */
static void look_at(const float *point, double amount, const kb_sprite *root, kb_bone *bones)
{
	kb_bone *head = &bones[HERO_LAYER_HEAD], ahead = *head;
	kb_aim_bone(&rig, bones, root, HERO_LAYER_HEAD, point[0], point[1]);
	kb_blend_bones(&ahead, head, amount, 1, head);
}

/* The hit box is a guide layer that only the wave has, so its opacity says when it is live. */
static bool is_hit(const kb_sprite *box, const float *point)
{
	const kb_layer *size = &rig.layers[HERO_LAYER_HIT_BOX];
	float own[2] = {point[0], point[1]};
	return box->opacity > 0.5F && kb_from_screen(box, own) && own[0] >= 0 && own[1] >= 0 &&
	       own[0] < size->width && own[1] < size->height;
}

static void outline_hit_box(struct window *window, const kb_sprite *box)
{
	const kb_layer *size = &rig.layers[HERO_LAYER_HIT_BOX];
	float corners[4][2] = {
	    {0, 0}, {size->width, 0}, {size->width, size->height}, {0, size->height}};
	for (int i = 0; i < 4; i++)
		kb_to_screen(box, corners[i]);
	for (int i = 0; i < 4; i++) {
		const float *from = corners[i], *to = corners[(i + 1) % 4];
		draw_stroke(window, from[0], from[1], to[0], to[1], 1, 1, faded(BOX, box->opacity));
	}
}

/* A null draws nothing, but its sprite says where the hand is. The balloon trails behind. */
static void draw_balloon(struct window *window, const kb_sprite *grip, float trail)
{
	double x = grip->x - trail, y = grip->y - STRING_LENGTH;
	draw_stroke(window, grip->x, grip->y, x, y, 0.8, 0.8, STRING);
	draw_ellipse(window, x, y - 30, 26, 32, BALLOON);
}

static bool steps_between(double before, double now)
{
	int ids[MAX_EVENTS], steps = 0;
	int count = kb_events(&rig.clip, HERO_MOVE_STRIDE, before, now, KB_LOOP, ids, MAX_EVENTS);
	for (int i = 0; i < count && i < MAX_EVENTS; i++)
		steps += ids[i] == HERO_EVENT_STEP;
	return steps > 0;
}

static void draw_scenery(struct window *window, const float *moth, double dust_x, double dust_age)
{
	draw_box(window, 0, 0, WINDOW_WIDTH, GROUND_Y, SKY);
	draw_box(window, 0, GROUND_Y, WINDOW_WIDTH, WINDOW_HEIGHT, GROUND);
	double wing = 6 + 2 * sin(40 * window->seconds);
	for (int side = -1; side <= 1; side += 2) {
		draw_ellipse(window, moth[0] + side * wing, moth[1], wing, 8, MOTH);
		draw_ellipse(window, dust_x + side * (20 + 60 * dust_age), GROUND_Y - 4 - 25 * dust_age, 13,
		             8, faded(DUST, 1 - dust_age / DUST_SECONDS));
	}
}

int main(int argc, char **argv)
{
	struct image images[HERO_LAYERS] = {{0}};
	for (int i = 0; i < HERO_LAYERS; i++)
		if (rig.layers[i].image)
			images[i] = image_load(ART_FOLDER, rig.layers[i].image);
	double x = START_X, before = 0, dust_x = 0, stepped_at = -CROSSING, hit_at = -CROSSING;
	struct window window;
	window_open(&window, "hero", argc, argv);
	while (window_next_frame(&window)) {
		double now = window.seconds, crossed = fmod(now, CROSSING);
		double way = fmod(now, 2 * CROSSING) < CROSSING ? 1 : -1;
		double walking = fade_in(crossed, GO_AT) - fade_in(crossed, STOP_AT);
		double waving = fade_in(crossed, WAVE_AT) - fade_in(crossed, WAVE_UNTIL);

		/* The stride moves him by its share of the blend, so he stops where he is. */
		float by[2] = {0};
		kb_travel(&rig, HERO_MOVE_STRIDE, HERO_LAYER_TORSO, before, now, KB_LOOP, by);
		x += way * walking * by[0];
		if (steps_between(before, now) && walking > 0.5) {
			dust_x = x + way * 50;
			stepped_at = now;
		}
		before = now;

		/* Once it is hit, the moth flies off until the next crossing. */
		bool has_fled = now - hit_at <= crossed;
		float moth[2] = {MOTH_X, (float)(MOTH_Y - (has_fled ? MOTH_SPEED * (now - hit_at) : 0))};

		/* The root puts his feet on the ground at x. To turn round, its x axis reverses. */
		float facing = (float)(way * (1 - 2 * fade_in(crossed, TURN_AT)));
		kb_sprite root = {facing, 0, 0, 1, (float)x, GROUND_Y - FEET_Y, 1}, at[HERO_LAYERS];
		kb_bone bones[HERO_LAYERS];
		pose(now, walking, waving, bones);
		look_at(moth, waving, &root, bones);
		kb_place_bones(&rig, bones, &root, at);
		if (!has_fled && is_hit(&at[HERO_LAYER_HIT_BOX], moth))
			hit_at = now;

		draw_scenery(&window, moth, dust_x, now - stepped_at);
		draw_balloon(&window, &at[HERO_LAYER_GRIP], 70 * facing);
		for (int i = 0; i < HERO_LAYERS; i++)
			draw_image(&window, &images[i], &at[i]);
		outline_hit_box(&window, &at[HERO_LAYER_HIT_BOX]);
	}
	for (int i = 0; i < HERO_LAYERS; i++)
		free(images[i].pixels);
	return window_close(&window);
}
