/* Compares a rig with its source half way between frames, where the runtime has only a line. */
#include "bake/rig/rig.h"
#include "base/trig.h"

static Sprite true_sprite(const Baker *baker, const Move *move, size_t part, double grid_frame)
{
	const Channel *channels = move->selection->channels + part * POSE_FIELDS;
	double frame = grid_ratio(&move->grid, channels->track->source) * grid_frame;
	Sample sample = {0};
	Pose pose;
	for (PoseField f = 0; f < POSE_FIELDS; f++) {
		if (starts_track(channels, f))
			sample = gauge_peek(gauge_of(baker->evaluator, channels[f].probe), frame, 0);
		pose.of[f] = sample.of[channels[f].component];
	}
	if (baker->motion->rig->layers[move->selection->parts[part].layer].is_copy)
		pose = pose_in_place(pose.of[POSE_OPACITY]);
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

static bool chain_jumps(const Rig *rig, const Move *move, const RigLayer *layer, size_t step)
{
	for (; layer; layer = layer->parent)
		for (PoseField f = 0; f < POSE_FIELDS; f++)
			if (f != POSE_OPACITY &&
			    move_jumps(move, rig_index(rig, layer) * POSE_FIELDS + f, step))
				return true;
	return false;
}

/* `exact` and `played` are room for a sprite for each layer. */
static Stray measure_move(const Baker *baker, const Move *move, Sprite *exact, Sprite *played)
{
	const Rig *rig = baker->motion->rig;
	const Selection *selection = move->selection;
	Stray worst = {0};
	for (size_t n = 0; n < move->steps; n++) {
		double middle = (grid_frame(&move->grid, n) + grid_frame(&move->grid, n + 1)) / 2;
		for (size_t i = 0; i < rig->count; i++) {
			Pose pose;
			for (PoseField f = 0; f < POSE_FIELDS; f++)
				pose.of[f] = move_value(move, i * POSE_FIELDS + f, (double)n + 0.5);
			played[i] = pose_sprite(&pose);
			exact[i] = played[i];
		}
		for (size_t p = 0; p < selection->part_count; p++)
			exact[selection->parts[p].layer] = true_sprite(baker, move, p, middle);
		rig_attach(rig, played);
		rig_attach(rig, exact);
		for (size_t p = 0; p < selection->part_count; p++) {
			size_t i = selection->parts[p].layer;
			if (!(played[i].opacity > 0 && exact[i].opacity > 0))
				continue;
			const Instance *instance = selection->channels[p * POSE_FIELDS].probe.instance;
			Sprite wanted = edited(baker->options, exact[i]);
			double pixels = sprite_error(&rig->layers[i], &wanted, &played[i]);
			bool has_parent = instance->transform->parent || instance->precomp;
			if (pixels > worst.pixels + LEAST_PIXELS)
				worst = (Stray){pixels, &rig->layers[i], n, has_parent && !rig_has_bones(rig),
				                chain_jumps(rig, move, &rig->layers[i], n)};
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
