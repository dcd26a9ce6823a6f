/* Compares a rig with its source half way between frames, where the runtime has only a line. */
#include "bake/rig/rig.h"
#include "base/trig.h"

/* Less than this is the noise of arithmetic. */
#define LEAST_PIXELS 1e-6

static Sprite true_sprite(const Baker *baker, const Move *move, size_t layer, double grid_frame)
{
	const Channel *channels = move->selection->channels + layer * POSE_FIELDS;
	double frame = grid_ratio(&move->grid, channels->track->source) * grid_frame;
	Sample sample = {0};
	Pose pose;
	for (PoseField f = 0; f < POSE_FIELDS; f++) {
		if (starts_track(channels, f))
			sample = gauge_peek(gauge_of(baker->evaluator, channels[f].probe), frame, 0);
		pose.of[f] = sample.of[channels[f].component];
	}
	return pose_sprite(&pose);
}

static void edit_vector(const BakeOptions *options, double *x, double *y)
{
	double factors[ARC_AXES];
	double sine = sin_degrees(options->rotate), cosine = cos_degrees(options->rotate);
	point_factors(options, factors);
	double scaled_x = factors[X] * *x, scaled_y = factors[Y] * *y;
	*x = cosine * scaled_x - sine * scaled_y;
	*y = sine * scaled_x + cosine * scaled_y;
}

static Sprite edited(const BakeOptions *options, Sprite sprite)
{
	edit_vector(options, &sprite.a, &sprite.b);
	edit_vector(options, &sprite.c, &sprite.d);
	edit_vector(options, &sprite.x, &sprite.y);
	sprite.x += options->offset[X];
	sprite.y += options->offset[Y];
	return sprite;
}

/* `exact` and `played` are room for a sprite for each layer. */
static Stray measure_move(const Baker *baker, const Move *move, Sprite *exact, Sprite *played)
{
	const Rig *rig = baker->motion->rig;
	Stray worst = {0};
	for (size_t n = 0; n < move->steps; n++) {
		double middle = (grid_frame(&move->grid, n) + grid_frame(&move->grid, n + 1)) / 2;
		for (size_t i = 0; i < rig->count; i++) {
			Pose pose;
			for (PoseField f = 0; f < POSE_FIELDS; f++)
				pose.of[f] = move_value(move, i * POSE_FIELDS + f, (double)n + 0.5);
			played[i] = pose_sprite(&pose);
			exact[i] = true_sprite(baker, move, i, middle);
		}
		rig_attach(rig, played);
		rig_attach(rig, exact);
		for (size_t i = 0; i < rig->count; i++) {
			if (!(played[i].opacity > 0 && exact[i].opacity > 0))
				continue;
			const Instance *instance = move->selection->channels[i * POSE_FIELDS].probe.instance;
			Sprite wanted = edited(baker->options, exact[i]);
			double pixels = sprite_error(&rig->layers[i], &wanted, &played[i]);
			bool has_parent = instance->transform->parent || instance->precomp;
			if (pixels > worst.pixels + LEAST_PIXELS)
				worst = (Stray){pixels, &rig->layers[i], n, has_parent && !rig_has_bones(rig)};
		}
	}
	return worst;
}

Stray *measure_strays(const Baker *baker)
{
	const Motion *motion = baker->motion;
	Stray *strays = POOL_NEW(baker->pool, Stray, motion->move_count);
	Sprite *exact = POOL_NEW(baker->pool, Sprite, motion->rig->count);
	Sprite *played = POOL_NEW(baker->pool, Sprite, motion->rig->count);
	for (size_t m = 0; m < motion->move_count; m++)
		strays[m] = measure_move(baker, &motion->moves[m], exact, played);
	return strays;
}
