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

#define EASED(seconds, ...) \
	{ \
		seconds, {__VA_ARGS__}, AEP_EASY, AEP_EASY \
	}
#define HELD(seconds, value) \
	{ \
		seconds, {value}, .out = { AEP_HOLD } \
	}

/* The hero's parts, from front to back, as the timeline lists them. */
typedef enum {
	NO_PART,
	GRIP,
	NEAR_FOREARM,
	NEAR_ARM,
	EYE,
	HEAD,
	NEAR_THIGH,
	NEAR_SHIN,
	TORSO,
	FAR_THIGH,
	FAR_SHIN,
	FAR_FOREARM,
	LANTERN,
	FAR_ARM,
	PARTS
} Part;

enum { FIRST_FOOTAGE_ID = 100, HIT_BOX_ID = FIRST_FOOTAGE_ID + PARTS, BEATS = 4 };

static const struct {
	const char *name, *image; /* no image for a null */
	int width, height;
	double anchor[2];
	Part parent;
	double position[2];
} parts[PARTS] = {
    [GRIP] = {"Grip", NULL, 100, 100, {0, 0}, NEAR_FOREARM, {12, 57}},
    [NEAR_FOREARM] = {"Near forearm", "art/forearm.png", 26, 68, {13, 12}, NEAR_ARM, {13, 52}},
    [NEAR_ARM] = {"Near arm", "art/arm.png", 26, 64, {13, 13}, TORSO, {25, 30}},
    [EYE] = {"Eye", "art/eye.png", 8, 12, {4, 6}, HEAD, {58, 47}},
    [HEAD] = {"Head", "art/head.png", 92, 84, {42, 76}, TORSO, {29, 8}},
    [NEAR_THIGH] = {"Near thigh", "art/thigh.png", 32, 82, {16, 16}, TORSO, {26, 102}},
    [NEAR_SHIN] = {"Near shin", "art/shin.png", 52, 80, {14, 13}, NEAR_THIGH, {16, 68}},
    [TORSO] = {"Torso", "art/torso.png", 56, 112, {28, 102}},
    [FAR_THIGH] = {"Far thigh", "art/far_thigh.png", 32, 82, {16, 16}, TORSO, {30, 102}},
    [FAR_SHIN] = {"Far shin", "art/far_shin.png", 52, 80, {14, 13}, FAR_THIGH, {16, 68}},
    [FAR_FOREARM] = {"Far forearm", "art/far_forearm.png", 26, 68, {13, 12}, FAR_ARM, {13, 52}},
    [LANTERN] = {"Lantern", "art/lantern.png", 36, 64, {18, 2}, FAR_FOREARM, {12, 57}},
    [FAR_ARM] = {"Far arm", "art/far_arm.png", 26, 64, {13, 13}, TORSO, {33, 30}},
};

/* An action goes through four poses, at even beats, and back to the first. */
typedef struct {
	const char *name;
	double seconds;
	double hip_heights[BEATS];
	double turns[PARTS][BEATS];
	bool blinks, steps, strikes, travels;
} Action;

static const Action actions[] = {
    {"Idle",
     2,
     {118, 117, 116, 117},
     {[TORSO] = {0, 1, 2, 1},
      [HEAD] = {0, -2, -3, -1},
      [NEAR_ARM] = {8, 6, 4, 6},
      [NEAR_FOREARM] = {-12, -14, -16, -14},
      [FAR_ARM] = {-32, -34, -36, -34},
      [FAR_FOREARM] = {-52, -52, -52, -52},
      [NEAR_THIGH] = {7, 4, 1, 4},
      [NEAR_SHIN] = {0, 3, 6, 3},
      [FAR_THIGH] = {-9, -13, -17, -13},
      [FAR_SHIN] = {6, 11, 16, 11}},
     .blinks = true},
    {"Walk",
     1,
     {118, 111, 118, 111},
     {[TORSO] = {3, 5, 3, 5},
      [HEAD] = {-1, -4, -1, -4},
      [NEAR_ARM] = {0, 30, 0, -30},
      [NEAR_FOREARM] = {-20, -10, -20, -40},
      [FAR_ARM] = {-42, -50, -42, -34},
      [FAR_FOREARM] = {-50, -44, -50, -56},
      [NEAR_THIGH] = {-22, -31, -5, 16},
      [NEAR_SHIN] = {62, 6, 4, 16},
      [FAR_THIGH] = {-5, 16, -22, -31},
      [FAR_SHIN] = {4, 16, 62, 6}},
     .steps = true},
    {"Wave",
     1,
     {118, 117, 118, 117},
     {[TORSO] = {-2, -1, -2, -1},
      [HEAD] = {-6, -3, -6, -3},
      [NEAR_ARM] = {-98, -104, -98, -104},
      [NEAR_FOREARM] = {-58, -14, -58, -14},
      [FAR_ARM] = {-32, -34, -32, -34},
      [FAR_FOREARM] = {-52, -52, -52, -52},
      [NEAR_THIGH] = {9, 6, 9, 6},
      [NEAR_SHIN] = {0, 3, 0, 3},
      [FAR_THIGH] = {-7, -11, -7, -11},
      [FAR_SHIN] = {6, 11, 6, 11}},
     .strikes = true},
};

enum { WALK = 1 };

/* Where the hips of a walk that travels are, at each beat. They advance by as much as the legs take
 * the planted toe, and then the next heel, backwards. */
static const double hips_x[BEATS + 1] = {91, 154, 200, 263, 309};

/* A turn that eases into each extreme, and passes through the poses between at speed. A leg that
 * carries the body cannot ease, or its foot would slide. */
static void swing(const double *turns, double seconds, bool eases)
{
	AepKey keys[BEATS + 1];
	for (int k = 0; k <= BEATS; k++) {
		double before = turns[(k + BEATS - 1) % BEATS], turn = turns[k % BEATS];
		double after = turns[(k + 1) % BEATS];
		bool passes = (turn - before) * (after - turn) > 0;
		AepSide side = {AEP_BEZIER, 1.0 / 3, {passes ? (after - before) * BEATS / seconds / 2 : 0}};
		if (!eases)
			side = (AepSide){AEP_LINEAR};
		keys[k] = (AepKey){seconds * k / BEATS, {turn}, side, side};
	}
	AEP_ROTATION(.keys = keys, .key_count = COUNT_OF(keys));
}

/* On the spot, the hero stands on the point (200, 380). */
static void move_hips(const Action *action)
{
	AepKey keys[BEATS + 1];
	for (int k = 0; k <= BEATS; k++) {
		double seconds = action->seconds * k / BEATS, y = 380 - action->hip_heights[k % BEATS];
		keys[k] =
		    action->travels ? (AepKey){seconds, {hips_x[k], y}} : (AepKey)EASED(seconds, 200, y);
	}
	AEP_POSITION(.keys = keys, .key_count = COUNT_OF(keys));
}

/* The lantern undoes the turns of all that it hangs from. */
static const char hangs_level[] = "-(parent.rotation + parent.parent.rotation +\n"
                                  "  thisComp.layer('Torso').transform.rotation)";

static void add_part(const Action *action, Part part)
{
	bool is_leg = part == NEAR_THIGH || part == NEAR_SHIN || part == FAR_THIGH || part == FAR_SHIN;
	AEP_LAYER(parts[part].name, part, parts[part].parent, FIRST_FOOTAGE_ID + part,
	          .flags = parts[part].image ? 0 : AEP_NULL);
	AEP_PROPERTY(
	    "Anchor Point", 3, AEP_SPATIAL,
	    {parts[part].anchor[0] / parts[part].width, parts[part].anchor[1] / parts[part].height});
	if (part == TORSO)
		move_hips(action);
	else
		AEP_POSITION({parts[part].position[0], parts[part].position[1]});
	if (part == LANTERN)
		AEP_ROTATION(.expression = hangs_level);
	else if (part != EYE && part != GRIP)
		swing(action->turns[part], action->seconds, !(is_leg && action->travels));
	if (part == EYE && action->blinks)
		AEP_PROPERTY("Opacity", AEP_KEYS(HELD(0, 1), HELD(0.6, 0), HELD(0.7, 1)));
}

static void add_action(unsigned id, const Action *action)
{
	AEP_COMPOSITION(id, action->name, .fps = 30, .seconds = action->seconds, .width = 400,
	                .height = 400);
	if (action->strikes) {
		AEP_LAYER("Hit box", PARTS, NEAR_FOREARM, HIT_BOX_ID, .flags = AEP_GUIDE);
		AEP_POSITION({12, 50});
	}
	for (Part part = NO_PART + 1; part < PARTS; part++)
		add_part(action, part);
	if (action->steps) {
		aep_marker_layer();
		aep_markers((AepMarker[]){{"step", 8.0 / 30}, {"step", 23.0 / 30}}, 2);
	}
}

/* A cut-out character, with a composition for each action. */
static void hero(void)
{
	for (Part part = NO_PART + 1; part < PARTS; part++) {
		if (parts[part].image)
			aep_image(FIRST_FOOTAGE_ID + part, parts[part].image, parts[part].width,
			          parts[part].height);
		else
			aep_solid(FIRST_FOOTAGE_ID + part, "Null", parts[part].width, parts[part].height);
	}
	aep_solid(HIT_BOX_ID, "Hit box", 44, 56);
	for (unsigned a = 0; a < COUNT_OF(actions); a++)
		add_action(a + 1, &actions[a]);
	Action stride = actions[WALK];
	stride.name = "Stride";
	stride.travels = true;
	/* The knee comes higher, so that the foot clears the ground as it passes. */
	stride.turns[NEAR_THIGH][0] = stride.turns[FAR_THIGH][2] = -45;
	stride.turns[NEAR_SHIN][0] = stride.turns[FAR_SHIN][2] = 100;
	add_action(COUNT_OF(actions) + 1, &stride);
}

/* Three servos, in degrees. A marker on the greeting sounds a buzzer. */
static void puppet(void)
{
	AEP_COMPOSITION(1, "Idle", .fps = 50, .seconds = 2);
	AEP_LAYER("Neck");
	AEP_ROTATION(AEP_KEYS(EASED(0, 80), EASED(1, 100), EASED(2, 80)));
	AEP_LAYER("Arm");
	AEP_ROTATION(AEP_KEYS(EASED(0, 40), EASED(0.6, 50), EASED(2, 40)));
	AEP_LAYER("Jaw");
	AEP_ROTATION(.value = {20});
	AEP_COMPOSITION(2, "Greet", .fps = 50, .seconds = 2);
	AEP_LAYER("Neck");
	AEP_ROTATION(AEP_KEYS(EASED(0, 90), EASED(0.8, 130), EASED(2, 110)));
	AEP_LAYER("Arm");
	AEP_ROTATION(
	    AEP_KEYS(EASED(0, 90), EASED(0.4, 150), EASED(0.9, 70), EASED(1.4, 150), EASED(2, 90)));
	AEP_LAYER("Jaw");
	AEP_ROTATION(AEP_KEYS(EASED(0.6, 20), EASED(1, 60), EASED(1.4, 20)));
	aep_marker_layer();
	aep_markers((AepMarker[]){{"beep", 1}}, 1);
}

/* A camera pans across flat scenery at four depths. Each hill and crown is a square on its corner.
 */
static void parallax(void)
{
	static const struct {
		const char *name;
		int width, height;
		unsigned colour;
		double place[3], turn;
	} scenery[] = {{"Mountain", 1500, 1500, 0x8FA3C4, {500, 620, 3000}, 45},
	               {"Hill", 900, 900, 0x6FA36B, {1000, 700, 1000}, 45},
	               {"Crown", 130, 130, 0x2F6B3C, {420, 170, 0}, 45},
	               {"Trunk", 24, 200, 0x6B4A2F, {420, 300, 10}, 0},
	               {"Post", 16, 120, 0x3A2E25, {600, 240, -500}, 0}};
	for (unsigned i = 0; i < COUNT_OF(scenery); i++)
		aep_coloured_solid(10 + i, scenery[i].name, scenery[i].width, scenery[i].height,
		                   scenery[i].colour);
	aep_coloured_solid(9, "Sky", 640, 360, 0xCFE6F5);
	AEP_COMPOSITION(.name = "Valley", .fps = 30, .seconds = 3, .width = 640, .height = 360);
	AEP_LAYER("Camera", .type = AEP_CAMERA);
	AEP_POSITION(AEP_KEYS(EASED(0, 320, 180, -1000), EASED(3, 720, 180, -1000)));
	aep_end_group();
	aep_group("Camera Options Group", NULL);
	AEP_PROPERTY("Camera Zoom", .value = {1000});
	for (unsigned i = 0; i < COUNT_OF(scenery); i++) {
		const double *place = scenery[i].place;
		AEP_LAYER(scenery[i].name, .source = 10 + i, .flags = AEP_3D);
		AEP_POSITION(.value = {place[0], place[1], place[2]});
		AEP_ROTATION(.value = {scenery[i].turn});
	}
	AEP_LAYER("Sky", .source = 9);
}

static void route(void)
{
	aep_coloured_solid(9, "Bee", 24, 12, 0xF2B705);
	AEP_COMPOSITION(.name = "Garden", .fps = 30, .seconds = 2, .width = 640, .height = 360);
	AEP_LAYER("Bee", .source = 9);
	AEP_POSITION(.expression = "var route = thisComp.layer('Route');\n"
	                           "route.toComp(route.content('Path 1').path.pointOnPath(time / 2))");
	AEP_ROTATION(.expression = "var way = thisComp.layer('Route').content('Path "
	                           "1').path.tangentOnPath(time / 2);\n"
	                           "radiansToDegrees(Math.atan2(way[1], way[0]))");
	aep_end_group();
	aep_group("Mask Parade", NULL);
	aep_group("Mask Atom", "Body");
	aep_path((AepProperty){"Mask Shape", AEP_KEYS(EASED(0, 0), EASED(1, 0))},
	         (AepOutline[]){{AEP_OUTLINE({0, 0}, {1, 0.5}, {0, 1}), true},
	                        {AEP_OUTLINE({0, 0}, {1, 0}, {1, 1}, {0, 1}), true}});
	AEP_LAYER("Route", .type = AEP_SHAPE);
	aep_end_group();
	aep_group("Root Vectors Group", NULL);
	aep_group("Vector Shape - Group", NULL);
	aep_path((AepProperty){"Vector Shape"},
	         &(AepOutline){AEP_OUTLINE({-260, 80, 0, 0, 80, -200}, {0, 0, -120, -120, 120, 120},
	                                   {260, -80, -80, 200, 0, 0})});
	aep_end_group();
	aep_group("Vector Graphic - Stroke", NULL);
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*build)(void);
	} projects[] = {{"leaf", leaf},
	                {"hero", hero},
	                {"puppet", puppet},
	                {"parallax", parallax},
	                {"route", route}};
	for (size_t i = 0; argc == 2 && i < COUNT_OF(projects); i++) {
		if (strcmp(argv[1], projects[i].name) != 0)
			continue;
		Pool pool = {0};
		aep_begin(&pool, (AepProject){0});
		projects[i].build();
		const Buffer *file = aep_end();
		int status = fwrite(file->bytes, 1, file->size, stdout) != file->size;
		pool_release(&pool);
		return status;
	}
	return 2;
}
