/* A face. One timeline runs its expressions, one after another; a second one blinks. */
#include "keybake_tween.h"
#include "window.h"

enum { SLOTS = 8, EYE_RX = 46, EYE_RY = 52, MOUTH_PIXELS = 84 };
enum { BACKDROP = 0x2F4B6E, SKIN = 0xF4C08A, SHADE = 0xD99A62, HAIR = 0x4A2C1A };
enum { WHITE = 0xFFFFFF, IRIS = 0x2E8B74, PUPIL = 0x101418, LIPS = 0x8A2A2A, CHEEK = 0xF06A6A };

#define BLINK_EVERY_SECONDS 2.5
#define EXPRESSION_SECONDS 1.5

struct features {
	float gaze[2];  /* x and y, in pixels */
	float brows[2]; /* how far their inner and outer ends are raised */
	float mouth[2]; /* how far it smiles, and how far it is open */
	float blush;    /* from 0 to 1 */
};

static const struct expression {
	struct features features;
	float shiver; /* in pixels */
} expressions[] = {
    {{.gaze = {18, 4}, .brows = {6, 6}, .mouth = {34, 0}, .blush = 0.5F}, 0},   /* pleased */
    {{.gaze = {-18, -12}, .brows = {-14, 12}, .mouth = {-8, 0}}, 0},            /* cross */
    {{.brows = {24, 10}, .mouth = {-14, 36}}, 7},                               /* frightened */
    {{.gaze = {-6, 18}, .brows = {14, -12}, .mouth = {-24, 0}}, 0},             /* sad */
    {{.gaze = {0, -4}, .brows = {14, 14}, .mouth = {20, 36}, .blush = 0.7F}, 2} /* laughing */
};

struct face {
	struct features now;
	float lids, shift[2];
	kb_timeline mood, blinks;
	size_t next;
};

static kb_tween pair_to(float *at, const float *to, double start, double duration, int bias)
{
	return (kb_tween){{start, duration},
	                  {.kind = bias},
	                  {.at = at, .count = 2, .to = {to[0], to[1]}, .from_here = 1}};
}

/* Queues the next expression: the eyes lead, and the rest of the face follows. This function is
 * also the group's `done` callback, so each expression queues the one after it. */
static void express(int cut, void *user)
{
	(void)cut;
	struct face *face = user;
	const struct expression *goal =
	    &expressions[face->next++ % (sizeof expressions / sizeof *expressions)];
	const kb_tween tweens[] = {
	    pair_to(face->now.gaze, goal->features.gaze, 0, 0.15, KB_BIAS_OUT),
	    pair_to(face->now.brows, goal->features.brows, 0.1, 0.3, KB_BIAS_BOTH),
	    pair_to(face->now.mouth, goal->features.mouth, 0.2, 0.4, KB_BIAS_BOTH),
	    {.driver = {.duration = EXPRESSION_SECONDS},
	     .animator = {.at = &face->now.blush, .to = {goal->features.blush}, .from_here = 1}},
	    {.driver = {.start = 0.3, .duration = 1},
	     .animator = {.kind = KB_ANIMATE_VIBRATION,
	                  .at = face->shift,
	                  .count = 2,
	                  .amplitude = fmaxf(goal->shiver, KB_ZERO),
	                  .shakes = 20}},
	};
	int count = (int)(sizeof tweens / sizeof *tweens);
	kb_timeline_add(&face->mood,
	                &(kb_group){.tweens = tweens, .count = count, .done = express, .user = face});
}

static void blink(struct face *face)
{
	const kb_tween tweens[] = {
	    {{BLINK_EVERY_SECONDS - 0.3, 0.1}, {.kind = KB_BIAS_IN}, {.at = &face->lids, .to = {1}}},
	    {{BLINK_EVERY_SECONDS - 0.2, 0.2}, {.kind = KB_BIAS_IN}, {.at = &face->lids, .from = {1}}},
	};
	kb_timeline_add(&face->blinks, &(kb_group){.tweens = tweens, .count = 2, .if_busy = KB_IGNORE});
}

/* `side` is -1 or 1. */
static void draw_eye(struct window *window, const struct face *face, double x, double y, int side)
{
	const float *gaze = face->now.gaze, *brows = face->now.brows;
	draw_ellipse(window, x, y, EYE_RX, EYE_RY, WHITE);
	draw_ellipse(window, x + gaze[0], y + gaze[1], 24, 24, IRIS);
	draw_ellipse(window, x + gaze[0], y + gaze[1], 12, 12, PUPIL);
	draw_ellipse(window, x + gaze[0] - 8, y + gaze[1] - 9, 5, 5, WHITE);
	/* The lid comes down a row at a time, as wide as the eye is there. */
	for (int row = -EYE_RY; row < EYE_RY * (1.7 * face->lids - 0.7); row++) {
		double half = EYE_RX * sqrt(1 - pow((double)row / EYE_RY, 2));
		draw_stroke(window, x - half, y + row, x + half, y + row, 1.5, 1.5, SHADE);
	}
	draw_stroke(window, x - side * 36, y - 74 - brows[0], x + side * 44, y - 74 - brows[1], 9, 6,
	            HAIR);
	draw_ellipse(window, x + side * 44, y + 88, 36, 24, faded(CHEEK, face->now.blush));
}

/* The lips are two parabolas, and the gap between them is filled. */
static void draw_mouth(struct window *window, const float *mouth, double x, double y)
{
	for (int dx = -MOUTH_PIXELS; dx <= MOUTH_PIXELS; dx++) {
		double bow = 1 - pow((double)dx / MOUTH_PIXELS, 2), lip = y + mouth[0] * (bow - 0.5);
		draw_stroke(window, x + dx, lip, x + dx, lip + mouth[1] * bow, 6, 6, LIPS);
	}
}

static void draw_face(struct window *window, const struct face *face)
{
	double x = WINDOW_WIDTH / 2.0 + face->shift[0], y = WINDOW_HEIGHT / 2.0 + face->shift[1];
	draw_box(window, 0, 0, WINDOW_WIDTH, WINDOW_HEIGHT, BACKDROP);
	draw_ellipse(window, x, y - 50, 214, 200, HAIR);
	draw_ellipse(window, x - 200, y + 20, 30, 44, SHADE);
	draw_ellipse(window, x + 200, y + 20, 30, 44, SHADE);
	draw_ellipse(window, x, y + 24, 200, 214, SKIN);
	draw_eye(window, face, x - 76, y - 16, -1);
	draw_eye(window, face, x + 76, y - 16, 1);
	draw_stroke(window, x, y + 26, x, y + 68, 6, 18, SHADE);
	draw_mouth(window, face->now.mouth, x, y + 140);
}

int main(int argc, char **argv)
{
	kb_slot mood_slots[SLOTS], blink_slots[SLOTS];
	struct face face = {
	    .mood = {.slots = mood_slots, .capacity = SLOTS},
	    .blinks = {.slots = blink_slots, .capacity = SLOTS},
	};
	express(0, &face);

	struct window window;
	window_open(&window, "eyes", argc, argv);
	while (window_next_frame(&window)) {
		blink(&face); /* ignored, until the last blink is over */
		kb_timeline_advance(&face.mood, window.elapsed);
		kb_timeline_advance(&face.blinks, window.elapsed);
		draw_face(&window, &face);
	}
	return window_close(&window);
}
