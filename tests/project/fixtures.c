/* fixtures NAME writes the made-up project fixtures/NAME.aep to standard output. */
#include "project/builder.h"

#include <stdio.h>
#include <string.h>

#define SIDE(speed, influence, x, y) \
	{ \
		AEP_BEZIER, influence, {speed}, \
		{ \
			x, y \
		} \
	}

/* It swings from side to side as it falls, and slows at each turn. */
static void leaf(void)
{
	aep_image(2, "art/leaf.png", 64, 32);
	AEP_COMPOSITION(.name = "Falling leaf", .fps = 60, .seconds = 5, .width = 720, .height = 540);
	AEP_LAYER(.name = "Leaf", .source = 2);
	AEP_POSITION(AEP_KEYS({0, {360, 80}, .out = SIDE(300, 0.3, 70, 30)},
	                      {0.75, {560, 110}, SIDE(40, 0.5, -10, 25), SIDE(40, 0.5, -20, 70)},
	                      {2, {170, 260}, SIDE(40, 0.5, 30, 50), SIDE(40, 0.5, 20, 80)},
	                      {3.25, {530, 400}, SIDE(40, 0.5, -30, 45), SIDE(40, 0.5, -15, 60)},
	                      {4, {360, 500}, .in = SIDE(300, 0.3, 70, -5)}));
}

enum { LIMB = 10, TORSO, HEAD, EYE };
enum { TORSO_ID = 1, HEAD_ID, FAR_THIGH_ID, NEAR_THIGH_ID, NEAR_ARM_ID, FAR_ARM_ID };

#define EASED(seconds, ...) \
	{ \
		seconds, {__VA_ARGS__}, AEP_EASY, AEP_EASY \
	}
#define HELD(seconds, value) \
	{ \
		seconds, {value}, .out = { AEP_HOLD } \
	}

/* A part hangs from (x, y) of its parent, and turns through four angles in the second. */
static void part(AepLayer layer, double anchor_x, double anchor_y, double x, double y,
                 const double *turn)
{
	aep_layer(layer);
	aep_group("Transform Group", NULL);
	AEP_PROPERTY("Anchor Point", 3, AEP_SPATIAL, {anchor_x, anchor_y});
	if (layer.parent)
		AEP_POSITION({x, y});
	AEP_ROTATION(AEP_KEYS(EASED(0, turn[0]), EASED(0.25, turn[1]), EASED(0.5, turn[2]),
	                      EASED(0.75, turn[3]), EASED(1, turn[0])));
}

/* An arm or a leg has two parts of 24 x 76 pixels. */
static void limb(const char *upper, const char *lower, unsigned id, double y, const double *turns)
{
	part((AepLayer){lower, id + 10, id, LIMB}, 0.5, 12.0 / 76, 12, 64, turns + 4);
	part((AepLayer){upper, id, TORSO_ID, LIMB}, 0.5, 12.0 / 76, 26, y, turns);
}

static void action(unsigned id, const char *name, bool walks)
{
	static const double limbs[2][4][8] = {{{-125, -135, -125, -135, -50, 5, -50, 5},
	                                       {-6, -6, -6, -6, 4, 4, 4, 4},
	                                       {7, 7, 7, 7, 0, 0, 0, 0},
	                                       {8, 12, 8, 12, -12, -12, -12, -12}},
	                                      {{0, 30, 0, -30, -20, -10, -20, -40},
	                                       {-14, -28, 0, 22, 55, 4, 4, 18},
	                                       {0, 22, -14, -28, 4, 18, 55, 4},
	                                       {0, -30, 0, 30, -20, -40, -20, -10}}};
	double dip = walks ? 9 : 1;
	AEP_COMPOSITION(id, name, .fps = 30, .seconds = 1, .width = 400, .height = 400);
	limb("Near arm", "Near forearm", NEAR_ARM_ID, 24, limbs[walks][0]);
	part((AepLayer){"Eye", 20, HEAD_ID, EYE}, 0.5, 0.5, 46, 26, (double[4]){0});
	AEP_PROPERTY("Opacity", AEP_KEYS(HELD(0, 1), HELD(0.6, walks), HELD(0.7, 1)));
	part((AepLayer){"Head", HEAD_ID, TORSO_ID, HEAD}, 0.5, 1, 28, 4, (double[]){0, 3, 0, -3});
	limb("Near thigh", "Near shin", NEAR_THIGH_ID, 98, limbs[walks][1]);
	part((AepLayer){"Torso", TORSO_ID, 0, TORSO}, 0.5, 0.9, 0, 0, (double[]){3, 5, 3, 5});
	AEP_POSITION(AEP_KEYS(EASED(0, 200, 260), EASED(0.25, 200, 260 + dip), EASED(0.5, 200, 260),
	                      EASED(0.75, 200, 260 + dip), EASED(1, 200, 260)));
	limb("Far thigh", "Far shin", FAR_THIGH_ID, 98, limbs[walks][2]);
	limb("Far arm", "Far forearm", FAR_ARM_ID, 24, limbs[walks][3]);
	if (!walks)
		return;
	aep_marker_layer();
	aep_markers((AepMarker[]){{"step", 8.0 / 30}, {"step", 23.0 / 30}}, 2);
}

/* A cut-out character, with a composition for each action. */
static void hero(void)
{
	aep_image(LIMB, "art/limb.png", 24, 76);
	aep_image(TORSO, "art/torso.png", 52, 112);
	aep_image(HEAD, "art/head.png", 62, 66);
	aep_image(EYE, "art/eye.png", 8, 12);
	action(1, "Walk", true);
	action(2, "Wave", false);
}

int main(int argc, char **argv)
{
	Pool pool = {0};
	if (argc != 2 || (strcmp(argv[1], "leaf") != 0 && strcmp(argv[1], "hero") != 0))
		return 2;
	aep_begin(&pool, (AepProject){0});
	(strcmp(argv[1], "leaf") == 0 ? leaf : hero)();
	const Buffer *file = aep_end();
	int status = fwrite(file->bytes, 1, file->size, stdout) != file->size;
	pool_release(&pool);
	return status;
}
