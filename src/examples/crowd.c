/* A whole crowd from one ten-frame walk. Some break into a cheer, and one keeps tripping up. */
#include "figure.h"
#include "keybake_pose.h"
#include "window.h"

#include <string.h>

/* clang-format off */
enum {
	HIPS, CHEST, HEAD,
	L_SHOULDER, L_ELBOW, L_HAND, R_SHOULDER, R_ELBOW, R_HAND,
	L_HIP, L_KNEE, L_ANKLE, L_TOE, R_HIP, R_KNEE, R_ANKLE, R_TOE,
	JOINTS
};
static const int parents[JOINTS] = {
	-1, HIPS, CHEST,
	CHEST, L_SHOULDER, L_ELBOW, CHEST, R_SHOULDER, R_ELBOW,
	HIPS, L_HIP, L_KNEE, L_ANKLE, HIPS, R_HIP, R_KNEE, R_ANKLE,
};
/* clang-format on */
_Static_assert(FIGURE_CHANNELS == 3 * JOINTS, "the table holds x, y and z of each joint");

enum { PEOPLE = 44, STRIDE_CM = 140, HORIZON_Y = 150, MARGIN_PIXELS = 120 };
enum { SKY = 0xD8E8F0, PAVEMENT = 0xD9CFBD, SHADOW = 0xBDB29F, HAIR = 0x33241C };
enum { UPRIGHT_SECONDS = 4, FALLEN_SECONDS = 2, RISING_SECONDS = 1 };
enum {
	TRIPPER = PEOPLE - 1,
	TRIPPER_Y = 512,
	TRIPPER_SHIRT = 0x18B5B0,
	TOWARD_VIEWER_DEGREES = 22
};

#define BUCKLE_SECONDS 0.25 /* the last of the time upright */
#define DEPTH_SCALE 0.4     /* how far down the screen a point moves for each unit of z */

static const kb_clip clip = FIGURE_CLIP;
static const kb_skeleton skeleton = {
    .parents = parents, .joints = JOINTS, .dimensions = 3, .y_up = 1};
static const uint32_t shirts[] = {0xD1453B, 0x2F7FC1, 0xE8A820, 0x3F9B5B,
                                  0x8757B2, 0xF2F2EE, 0xE2719B};
static const uint32_t trousers[] = {0x2B3550, 0x4A4038, 0x3D5F86};
static const uint32_t skins[] = {0xF0C49C, 0xC68A5A, 0x7A4E30, 0xE0AC80};

struct person {
	kb_action walk;
	double legs, arms, width, swing; /* factors */
	double stoop_degrees;
	kb_tremor tremor;
	bool cheers, trembles;
	double x, y, pixels_per_cm;
	int heading; /* -1 or 1 */
	uint32_t shirt, trousers, skin;
};

/* Person 0 is at the back of the square, and the last is at the front. */
static struct person random_person(uint32_t *seed, int n)
{
	double nearness = pow((n + 1.0) / PEOPLE, 1.6);
	struct person person = {
	    .walk = {.clip = &clip, .move = FIGURE_MOVE_WALK, .mode = KB_LOOP},
	    .tremor = {.amplitude = 1.5, .seed = (uint32_t)n},
	    .cheers = n % 5 == 1,
	    .trembles = n % 9 == 4,
	    .y = HORIZON_Y + 20 + 330 * nearness,
	    .pixels_per_cm = 0.45 + 0.6 * nearness,
	    .heading = n % 2 ? 1 : -1,
	    .shirt = shirts[n % 7],
	    .trousers = trousers[n % 3],
	    .skin = skins[n % 4],
	};
	person.x = kb_random(seed, -MARGIN_PIXELS, WINDOW_WIDTH + MARGIN_PIXELS);
	person.walk.cycle = kb_random(seed, 0.9, 1.5);
	person.walk.phase = kb_random(seed, 0, 1);
	person.legs = kb_random(seed, 0.75, 1.2);
	person.arms = kb_random(seed, 0.85, 1.1);
	person.width = kb_random(seed, 0.7, 1.4);
	person.swing = person.trembles ? 0.5 : kb_random(seed, 0.7, 1.3);
	person.stoop_degrees = person.trembles ? 25 : kb_random(seed, -4, 8);
	return person;
}

static void pose_person(const struct person *person, const float *rest, double seconds, float *at)
{
	kb_pose_sample(&skeleton, &person->walk, seconds, at);
	kb_pose_swing(&skeleton, HIPS, rest, person->swing, at);
	if (person->cheers) {
		float cheering[FIGURE_CHANNELS] = {0};
		kb_action cheer = person->walk;
		cheer.move = FIGURE_MOVE_CHEER;
		kb_pose_sample(&skeleton, &cheer, seconds, cheering);
		kb_pose_blend(&skeleton, at, cheering, 1 + 3 * sin(seconds + person->x), at);
	}
	kb_pose_lengthen(&skeleton, L_HIP, person->legs, at);
	kb_pose_lengthen(&skeleton, R_HIP, person->legs, at);
	kb_pose_lengthen(&skeleton, L_SHOULDER, person->arms, at);
	kb_pose_lengthen(&skeleton, R_SHOULDER, person->arms, at);
	kb_pose_widen(&skeleton, L_HIP, R_HIP, person->width, at);
	kb_pose_widen(&skeleton, L_SHOULDER, R_SHOULDER, person->width, at);
	/* A stoop: tilt all of it forward, then bring the legs back under it. */
	kb_pose_bend(&skeleton, HIPS, KB_ABOUT_Z, -person->stoop_degrees, at);
	kb_pose_bend(&skeleton, L_HIP, KB_ABOUT_Z, person->stoop_degrees, at);
	kb_pose_bend(&skeleton, R_HIP, KB_ABOUT_Z, person->stoop_degrees, at);
	if (person->trembles)
		kb_pose_tremble(&skeleton, &person->tremor, seconds, at);
	kb_pose_bend(&skeleton, HIPS, KB_ABOUT_Y, -TOWARD_VIEWER_DEGREES, at);
	kb_pose_stand(&skeleton, 0, at);
}

/* The legs give way and the body twists, as `amount` goes from 0 to 1. A ragdoll that starts from
 * this pose folds up, where an upright one would land stretched out. */
static void buckle(double amount, float *at)
{
	static const struct {
		int joint, axis;
		double degrees;
	} bends[] = {
	    {HIPS, KB_ABOUT_Z, -20},      {CHEST, KB_ABOUT_Z, -20},      {L_HIP, KB_ABOUT_Z, 80},
	    {L_KNEE, KB_ABOUT_Z, -80},    {R_HIP, KB_ABOUT_Z, 50},       {R_KNEE, KB_ABOUT_Z, -70},
	    {L_SHOULDER, KB_ABOUT_X, 50}, {R_SHOULDER, KB_ABOUT_X, -50}, {HIPS, KB_ABOUT_X, -25},
	};
	for (size_t n = 0; n < sizeof bends / sizeof *bends; n++)
		kb_pose_bend(&skeleton, bends[n].joint, bends[n].axis, amount * bends[n].degrees, at);
	kb_pose_stand(&skeleton, 0, at);
}

/* Walks, buckles, falls as a ragdoll, and gets up. Returns how long the person has been walking. */
static double trip_person(const struct person *person, const float *rest, kb_ragdoll *doll,
                          const struct window *window, float *at)
{
	double period = UPRIGHT_SECONDS + FALLEN_SECONDS + RISING_SECONDS;
	double down = fmod(window->seconds, period) - UPRIGHT_SECONDS;
	double walked = (floor(window->seconds / period) + 1) * UPRIGHT_SECONDS + fmin(down, 0);
	pose_person(person, rest, walked, at);
	float limp[FIGURE_CHANNELS];
	memcpy(limp, at, sizeof limp);
	if (down <= window->elapsed) { /* upright until this frame */
		buckle(fmin(fmax(1 + down / BUCKLE_SECONDS, 0), 1), limp);
		kb_ragdoll_start(doll, limp);
	}
	kb_ragdoll_advance(doll, fmin(window->elapsed, down), limp); /* a negative step counts as 0 */
	kb_pose_blend(&skeleton, limp, at, (down - FALLEN_SECONDS) / RISING_SECONDS, at);
	return walked;
}

/* Draws a person seen from a little above, the far limbs first. A shadow is all one colour. */
static void draw_person(struct window *window, const struct person *person, double walked,
                        const float *at, bool shadow)
{
	double scale = person->pixels_per_cm, x[JOINTS], y[JOINTS];
	double pixels = walked / person->walk.cycle * STRIDE_CM * person->legs * person->swing * scale;
	double span = WINDOW_WIDTH + 2 * MARGIN_PIXELS, spot = person->x + person->heading * pixels;
	spot -= span * floor((spot + MARGIN_PIXELS) / span);
	for (size_t j = 0; j < JOINTS; j++) {
		x[j] = spot + scale * person->heading * at[3 * j];
		y[j] = person->y - scale * (at[3 * j + 1] - DEPTH_SCALE * at[3 * j + 2]);
	}
	const struct {
		int joint;
		uint32_t colour;
		double from_cm, to_cm; /* its radius at each end */
	} bones[] = {
	    {L_ELBOW, person->shirt, 5.5, 4.5},
	    {L_HAND, person->skin, 4, 3.5},
	    {L_KNEE, person->trousers, 8, 6},
	    {L_ANKLE, person->trousers, 6, 4},
	    {L_TOE, HAIR, 4.5, 3},
	    {R_KNEE, person->trousers, 8, 6},
	    {R_ANKLE, person->trousers, 6, 4},
	    {R_TOE, HAIR, 4.5, 3},
	    {CHEST, person->shirt, 11 * person->width, 11 * person->width},
	    {HEAD, person->skin, 4, 11},
	    {R_ELBOW, person->shirt, 5.5, 4.5},
	    {R_HAND, person->skin, 4, 3.5},
	};
	draw_ellipse(window, x[HEAD] - person->heading * 2 * scale, y[HEAD] - 3 * scale, 12 * scale,
	             12 * scale, shadow ? SHADOW : HAIR);
	for (size_t n = 0; n < sizeof bones / sizeof *bones; n++) {
		int j = bones[n].joint;
		draw_stroke(window, x[parents[j]], y[parents[j]], x[j], y[j], bones[n].from_cm * scale,
		            bones[n].to_cm * scale, shadow ? SHADOW : bones[n].colour);
	}
}

int main(int argc, char **argv)
{
	uint32_t seed = 1;
	struct person people[PEOPLE];
	for (int n = 0; n < PEOPLE; n++)
		people[n] = random_person(&seed, n);
	people[TRIPPER].x = 0;
	people[TRIPPER].y = TRIPPER_Y;
	people[TRIPPER].shirt = TRIPPER_SHIRT;
	float rest[FIGURE_CHANNELS] = {0};
	kb_pose_mean(&skeleton, &clip, FIGURE_MOVE_WALK, rest);
	kb_particle particles[JOINTS];
	kb_ragdoll doll = {.skeleton = &skeleton, .particles = particles, .vx = 100, .vz = -100};

	struct window window;
	window_open(&window, "crowd", argc, argv);
	while (window_next_frame(&window)) {
		float at[PEOPLE][FIGURE_CHANNELS] = {{0}}, shadow[FIGURE_CHANNELS] = {0};
		double walked[PEOPLE];
		for (int n = 0; n < TRIPPER; n++) {
			walked[n] = window.seconds;
			pose_person(&people[n], rest, walked[n], at[n]);
		}
		walked[TRIPPER] = trip_person(&people[TRIPPER], rest, &doll, &window, at[TRIPPER]);

		draw_box(&window, 0, 0, WINDOW_WIDTH, HORIZON_Y, SKY);
		draw_box(&window, 0, HORIZON_Y, WINDOW_WIDTH, WINDOW_HEIGHT, PAVEMENT);
		for (int n = 0; n < PEOPLE; n++) {
			/* A person who walks left is drawn mirrored, so mirror the sun to match. */
			kb_shadow sun = {.reach_x = 0.45 * people[n].heading, .reach_z = 0.4};
			kb_pose_shadow(&skeleton, &sun, at[n], shadow);
			draw_person(&window, &people[n], walked[n], shadow, true);
		}
		for (int n = 0; n < PEOPLE; n++)
			draw_person(&window, &people[n], walked[n], at[n], false);
	}
	return window_close(&window);
}
