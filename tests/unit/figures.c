/* Random figures, whose rigs and World tracks are held to plain matrices. */
#include "figure.h"
#include "made_up.h"
#include "written.h"

enum { LIMBS = 4, STEPS = 4 };

typedef enum { FLAT, TILTED } Depth;

static Limb limbs[LIMBS];

static Stance random_transform(uint64_t *seed, const double *signs, Depth depth)
{
	bool is_3d = depth != FLAT;
	Stance t = {.rotation = test_uniform(seed, -200, 200),
	            .skew = test_uniform(seed, -30, 30),
	            .skew_axis = test_uniform(seed, -90, 90),
	            .opacity = test_uniform(seed, 10, 100),
	            .scale[AXIS_Z] = 100};
	for (int axis = AXIS_X; axis <= (is_3d ? AXIS_Z : AXIS_Y); axis++) {
		t.anchor[axis] = test_uniform(seed, -20, 20);
		t.position[axis] = test_uniform(seed, -90, 90);
		t.scale[axis] = signs[axis] * test_uniform(seed, 50, 160);
		t.orientation[axis] = is_3d ? test_uniform(seed, 10, 170) : 0;
	}
	t.x_rotation = is_3d ? test_uniform(seed, -200, 200) : 0;
	t.y_rotation = is_3d ? test_uniform(seed, -200, 200) : 0;
	return t;
}

static void put_keys(Buffer *out, const char *name, const double *from, const double *to, int count)
{
	buffer_printf(out, "%s'%s': {'k': [", strcmp(name, "a") != 0 ? ", " : "", name);
	for (int key = 0; key < 2; key++) {
		buffer_printf(out, "{'t': %d, 's': [", key * STEPS);
		for (int i = 0; i < count; i++)
			buffer_printf(out, "%s%.17g", i ? ", " : "", key ? to[i] : from[i]);
		buffer_puts(out, key ? "]}]}" : "]}, ");
	}
}

static void put_limb(Buffer *out, int index, bool is_3d)
{
	const Limb *limb = &limbs[index];
	const Stance *from = &limb->from, *to = &limb->to;
	buffer_printf(out, "{'ty': 1, 'nm': 'limb%d', 'ind': %d, 'sw': %g, 'sh': %g, ", index,
	              index + 1, limb->width, limb->height);
	if (limb->parent)
		buffer_printf(out, "'parent': %d, ", (int)(limb->parent - limbs) + 1);
	buffer_printf(out, "'ddd': %d, 'ks': {", is_3d);
	put_keys(out, "a", from->anchor, to->anchor, 3);
	put_keys(out, "p", from->position, to->position, 3);
	put_keys(out, "s", from->scale, to->scale, 3);
	put_keys(out, is_3d ? "rz" : "r", &from->rotation, &to->rotation, 1);
	put_keys(out, "sk", &from->skew, &to->skew, 1);
	put_keys(out, "sa", &from->skew_axis, &to->skew_axis, 1);
	put_keys(out, "o", &from->opacity, &to->opacity, 1);
	if (is_3d) {
		put_keys(out, "rx", &from->x_rotation, &to->x_rotation, 1);
		put_keys(out, "ry", &from->y_rotation, &to->y_rotation, 1);
		put_keys(out, "or", from->orientation, to->orientation, 3);
	}
	buffer_puts(out, "}}");
}

/* Fills in `limbs`, from back to front, and returns their Lottie. Some are mirrored. */
static const char *random_figure(uint64_t *seed, Depth depth)
{
	for (int i = 0; i < LIMBS; i++) {
		double signs[3];
		for (int axis = AXIS_X; axis <= AXIS_Z; axis++)
			signs[axis] = test_random(seed) % 3 ? 1 : -1;
		limbs[i].width = floor(test_uniform(seed, 5, 90));
		limbs[i].height = floor(test_uniform(seed, 5, 90));
		limbs[i].parent = i ? &limbs[test_random(seed) % (unsigned)i] : NULL;
		limbs[i].from = random_transform(seed, signs, depth);
		limbs[i].to = random_transform(seed, signs, depth);
		/* Between two keys, an Orientation's three angles would not change evenly. */
		memcpy(limbs[i].to.orientation, limbs[i].from.orientation, sizeof limbs[i].to.orientation);
	}
	test_reset();
	Buffer layers = {.pool = &test_pool};
	for (int i = LIMBS - 1; i >= 0; i--) {
		put_limb(&layers, i, depth != FLAT);
		buffer_puts(&layers, i ? ", " : "");
	}
	return animation(buffer_text(&layers), "");
}

/* A field of a layer is [rest] or [rest, channel, unit]. */
static double field(const cJSON *layer, const char *name, size_t frame)
{
	const cJSON *numbers = member(layer, name);
	double rest = item(numbers, 0)->valuedouble;
	if (cJSON_GetArraySize(numbers) == 1)
		return rest;
	return rest + item(numbers, 2)->valuedouble * played(frame, (size_t)item(numbers, 1)->valueint);
}

/* As keybake(5) tells a loader to do it. */
static Matrix matrix_in_json(const cJSON *layer, size_t frame)
{
	Matrix anchor = editing(1, 1, 0, -field(layer, "u", frame), -field(layer, "v", frame));
	Matrix shape = editing(field(layer, "scale_x", frame), field(layer, "scale_y", frame), 0, 0, 0);
	shape.of[AXIS_X][AXIS_Y] = field(layer, "shear", frame);
	return then(then(anchor, shape), editing(1, 1, field(layer, "turn", frame),
	                                         field(layer, "x", frame), field(layer, "y", frame)));
}

/* Checks the rig that was baked last, and returns the worst error at a corner. */
static double error_of_rig(Matrix edit)
{
	const cJSON *layers = member(written_json(), "layers");
	double worst = 0;
	ASSERT_EQUAL(cJSON_GetArraySize(layers), LIMBS);
	for (int i = 0; i < LIMBS; i++) {
		const cJSON *layer = item(layers, i);
		const Limb *limb = &limbs[i];
		ASSERT_EQUAL(member(layer, "width")->valuedouble, limb->width);
		ASSERT_EQUAL(member(layer, "height")->valuedouble, limb->height);
		for (size_t n = 0; n <= played_steps(); n++) {
			double share = (double)n / (double)played_steps();
			double gap =
			    corner_gap(limb, matrix_in_json(layer, n), then(limb_matrix(limb, share), edit));
			ASSERT_EQUAL(isnan(gap), 0);
			worst = fmax(worst, gap);
			ASSERT_NEAR(field(layer, "opacity", n),
			            mix(limb->from.opacity, limb->to.opacity, share) / 100, 0.005);
		}
	}
	return worst;
}

TEST(a_rig_in_json_puts_every_corner_in_its_place_after_any_edits)
{
	uint64_t seed = 31;
	for (int run = 0; run < 48; run++) {
		bool flips_x = run & 1, flips_y = run & 2;
		double scale_x = run & 4 ? 2.5 : 1, scale_y = run & 8 ? 0.75 : 1, degrees = run * 23 - 400;
		char options[200];
		snprintf(options, sizeof options,
		         "--force --layers --scale %g,%g --rotate %g --offset 5,-7%s%s", scale_x, scale_y,
		         degrees, flips_x ? " -x" : "", flips_y ? " -y" : "");
		const char *figure = random_figure(&seed, run < 32 ? FLAT : TILTED);
		ck_assert_msg(BAKE(options, figure), "%s", messages());
		Matrix edit =
		    editing(flips_x ? -scale_x : scale_x, flips_y ? -scale_y : scale_y, degrees, 5, -7);
		ASSERT_NEAR(error_of_rig(edit), 0, 0.001);
		ASSERT_EQUAL(table.motion.y_up, flips_y);
	}
}

TEST(the_error_of_a_rig_is_that_of_its_worst_corner_and_a_curve_keeps_it_within_the_tolerance)
{
	uint64_t seed = 32;
	for (int run = 0; run < 12; run++) {
		const char *figure = random_figure(&seed, FLAT);
		ck_assert_msg(BAKE(run % 3 ? "--layers --fps 150 -e curve --tolerance 0.4"
		                           : "--layers --fps 150 -t int16 --frac-bits 1",
		                   figure),
		              "%s", messages());
		double error = error_of_rig(identity);
		ASSERT_NEAR(error, 0, 0.4001);
		ASSERT_NEAR(table.moves[0].error, error, 1e-4);
	}
}

/* With one channel moving, all of its error shows at the corners. */
TEST(a_curve_keeps_a_layer_that_only_slides_within_the_tolerance)
{
	const char *slider =
	    animation("{'ty': 1, 'sw': 20, 'sh': 10, 'ks': {'p': {'k': ["
	              "{'t': 0, 's': [3, 7], 'o': {'x': 0.9, 'y': 0}, 'i': {'x': 0.2, 'y': 1}},"
	              "{'t': 4, 's': [900, 7]}]}}}",
	              "");
	double exact[121];
	ck_assert(BAKE("--fps 300 -s position:x", slider));
	for (size_t n = 0; n < COUNT_OF(exact); n++)
		exact[n] = played(n, 0);
	ck_assert(BAKE("--fps 300 --layers -e curve --tolerance 0.4", slider));
	const cJSON *layer = item(member(written_json(), "layers"), 0);
	for (size_t n = 0; n < COUNT_OF(exact); n++)
		ASSERT_NEAR(field(layer, "x", n), exact[n], 0.4001);
}

TEST(world_position_is_where_the_anchor_lands_in_2d_and_3d)
{
	uint64_t seed = 33;
	for (int run = 0; run < 20; run++) {
		const char *figure = random_figure(&seed, run % 2 ? TILTED : FLAT);
		ck_assert_msg(BAKE("--force -s limb3/world~position", figure), "%s", messages());
		const Limb *limb = &limbs[3];
		for (size_t n = 0; n <= STEPS; n++) {
			double share = (double)n / STEPS;
			Matrix anchor = identity;
			for (int axis = AXIS_X; axis <= AXIS_Z; axis++)
				anchor.of[axis][SHIFT] = mix(limb->from.anchor[axis], limb->to.anchor[axis], share);
			anchor = then(anchor, limb_matrix(limb, share));
			ASSERT_NEAR(played(n, 0), anchor.of[AXIS_X][SHIFT], 1e-4);
			ASSERT_NEAR(played(n, 1), anchor.of[AXIS_Y][SHIFT], 1e-4);
		}
	}
}

/* Together they give the layer's x axis, and the area of its pixels. */
TEST(world_rotation_and_scale_describe_the_layer_on_screen)
{
	uint64_t seed = 34;
	for (int run = 0; run < 20; run++) {
		const char *figure = random_figure(&seed, FLAT);
		ck_assert_msg(BAKE("-s limb3/world~rotation -s limb3/world~scale", figure), "%s",
		              messages());
		for (size_t n = 0; n <= STEPS; n++) {
			Matrix want = limb_matrix(&limbs[3], (double)n / STEPS);
			const double *x = want.of[AXIS_X], *y = want.of[AXIS_Y];
			double turn = RADIANS(played(n, 0)), width = played(n, 1) / 100;
			ASSERT_NEAR(width * cos(turn), x[AXIS_X], 1e-5);
			ASSERT_NEAR(width * sin(turn), y[AXIS_X], 1e-5);
			ASSERT_NEAR(width * played(n, 2) / 100, x[AXIS_X] * y[AXIS_Y] - x[AXIS_Y] * y[AXIS_X],
			            1e-5);
		}
	}
}
