/* The frozen sample of KB_LOOK_V1, and one that has just been written. */
#include "test.h"

#include "fresh_looks.h"
#include "v4_looks.h"

static const kb_rig rigs[] = {V4_LOOKS_RIG, FRESH_LOOKS_RIG};
static const kb_look looks[][V4_LOOKS_LAYERS] = {V4_LOOKS_LOOKS, FRESH_LOOKS_LOOKS};

enum { LEGS = V4_LOOKS_LAYER_LEGS, SHADOW = V4_LOOKS_LAYER_SHADOW };

TEST(the_looks_are_those_of_the_source)
{
	static const char *const moves[] = V4_LOOKS_NAMES_OF_MOVES;
	static const char *const events[] = V4_LOOKS_NAMES_OF_EVENTS;
	ck_assert_str_eq(moves[0], "Set \"off\"");
	ck_assert_str_eq(events[V4_LOOKS_EVENT_LEFT_FOOT], "Left foot");
	for (int i = 0; i < 2; i++) {
		const kb_look *legs = &looks[i][LEGS], *shadow = &looks[i][SHADOW];
		ck_assert(legs->kind == KB_LOOK_IMAGE && legs->blend == KB_BLEND_ADD &&
		          legs->image_count == 3);
		ck_assert_str_eq(legs->images[2], "art/run_2.png");
		ck_assert(shadow->kind == KB_LOOK_SOLID && shadow->blend == KB_BLEND_MULTIPLY &&
		          shadow->colour == 0x336699 && shadow->width == 40 && shadow->height == 8);
		ck_assert(!shadow->images && kb_image(&rigs[i], shadow, 1, 0.3, KB_LOOP) == 0);
	}
}

/* Frames 0 to 8 show 0 0 0 1 1 2 2 2 2, and the second move starts at frame 3. */
TEST(kb_image_holds_each_frame_in_every_mode)
{
	static const struct {
		int move, mode;
		double seconds;
		int image;
	} cases[] = {{0, KB_ONCE, 0.29, 0},    {0, KB_ONCE, 0.3, 1},      {0, KB_ONCE, 0.7, 1},
	             {0, KB_LOOP, 0.3, 0},     {1, KB_ONCE, 0.19, 1},     {1, KB_TRAVEL, 0.7, 2},
	             {0, KB_PINGPONG, 0.3, 1}, {0, KB_PINGPONG, 0.35, 0}, {0, KB_CYCLE, 0.45, 1},
	             {0, KB_CYCLE, 0.5, 2},    {1, KB_CYCLE, 0.55, 0},    {2, KB_ONCE, 0, -1}};
	for (int i = 0; i < 2; i++)
		for (size_t c = 0; c < sizeof cases / sizeof *cases; c++)
			ck_assert_msg(kb_image(&rigs[i], &looks[i][LEGS], cases[c].move, cases[c].seconds,
			                       cases[c].mode) == cases[c].image,
			              "case %zu", c);
}
