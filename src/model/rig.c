#include "model/rig.h"

#include "base/trig.h"

#include <string.h>

enum { LAYER_BYTES = 24, REST_BYTES = 40, DRIVE_BYTES = 8, JOINT_BYTES = 8 };

const char *const pose_field_names[POSE_FIELDS] = {"x", "y", "scale_x", "shear", "scale_y",
                                                   "u", "v", "opacity", "turn"};

const char *const look_kind_names[LOOK_KINDS] = {"null",  "solid", "image",
                                                 "shape", "text",  "other"};
const char *const blend_names[BLENDS] = {"normal", "add", "multiply", "screen", "other"};

Pose rig_pose(const RigLayer *layer, const Move *move, double step, double scale)
{
	Pose pose;
	for (PoseField p = 0; p < POSE_FIELDS; p++) {
		Drive drive = layer->drives[p];
		pose.of[p] = layer->rest[p];
		if (drive.unit != 0)
			pose.of[p] += drive.unit * move_value(move, drive.channel, step) / scale;
	}
	return pose;
}

Sprite pose_sprite(const Pose *pose)
{
	const double *of = pose->of;
	double sine = sin_degrees(of[POSE_TURN]), cosine = cos_degrees(of[POSE_TURN]);
	Sprite sprite = {.a = cosine * of[POSE_SCALE_X],
	                 .b = sine * of[POSE_SCALE_X],
	                 .c = cosine * of[POSE_SHEAR] - sine * of[POSE_SCALE_Y],
	                 .d = sine * of[POSE_SHEAR] + cosine * of[POSE_SCALE_Y],
	                 .u = of[POSE_U],
	                 .v = of[POSE_V],
	                 .opacity = of[POSE_OPACITY]};
	sprite.x = of[POSE_X] - sprite.a * sprite.u - sprite.c * sprite.v;
	sprite.y = of[POSE_Y] - sprite.b * sprite.u - sprite.d * sprite.v;
	return sprite;
}

void rig_attach(const Rig *rig, Sprite *sprites)
{
	for (size_t i = 0; rig_has_bones(rig) && i < rig->count; i++) {
		const RigLayer *layer = &rig->layers[rig->order[i]];
		if (!layer->parent)
			continue;
		Sprite *sprite = &sprites[rig->order[i]];
		const Sprite own = *sprite, *parent = &sprites[rig_index(rig, layer->parent)];
		sprite->a = parent->a * own.a + parent->c * own.b;
		sprite->b = parent->b * own.a + parent->d * own.b;
		sprite->c = parent->a * own.c + parent->c * own.d;
		sprite->d = parent->b * own.c + parent->d * own.d;
		sprite->x = parent->a * own.x + parent->c * own.y + parent->x;
		sprite->y = parent->b * own.x + parent->d * own.y + parent->y;
	}
}

void rig_sprites(const Rig *rig, const Move *move, double step, double scale, Sprite *sprites)
{
	for (size_t i = 0; i < rig->count; i++) {
		Pose pose = rig_pose(&rig->layers[i], move, step, scale);
		sprites[i] = pose_sprite(&pose);
	}
	rig_attach(rig, sprites);
}

Corners sprite_corners(const RigLayer *layer, const Sprite *sprite, double reach)
{
	bool has_size = layer->width > 0;
	double left = has_size ? 0 : sprite->u - reach, top = has_size ? 0 : sprite->v - reach;
	double right = has_size ? layer->width : sprite->u + reach;
	double bottom = has_size ? layer->height : sprite->v + reach;
	const double u[CORNERS] = {left, right, right, left}, v[CORNERS] = {top, top, bottom, bottom};
	Corners corners;
	for (int i = 0; i < CORNERS; i++) {
		corners.x[i] = sprite->a * u[i] + sprite->c * v[i] + sprite->x;
		corners.y[i] = sprite->b * u[i] + sprite->d * v[i] + sprite->y;
	}
	return corners;
}

double sprite_error(const RigLayer *layer, const Sprite *exact, const Sprite *played)
{
	/* A layer with no size is measured round its true anchor. */
	Sprite difference = {.a = played->a - exact->a,
	                     .b = played->b - exact->b,
	                     .c = played->c - exact->c,
	                     .d = played->d - exact->d,
	                     .x = played->x - exact->x,
	                     .y = played->y - exact->y,
	                     .u = exact->u,
	                     .v = exact->v};
	Corners off = sprite_corners(layer, &difference, SIZELESS_REACH);
	double worst = 0;
	for (int i = 0; i < CORNERS; i++)
		worst = max_of(worst, off.x[i] * off.x[i] + off.y[i] * off.y[i]);
	return sqrt(worst);
}

size_t rig_drive_count(const Rig *rig)
{
	size_t count = 0;
	for (size_t i = 0; i < rig->count * POSE_FIELDS; i++)
		count += rig->layers[i / POSE_FIELDS].drives[i % POSE_FIELDS].unit != 0;
	return count;
}

size_t rig_film_count(const Rig *rig)
{
	size_t count = 0;
	for (size_t i = 0; i < rig->count; i++)
		count += rig->layers[i].look.image_count > 0;
	return count;
}

size_t rig_bytes(const Rig *rig)
{
	size_t bytes = rig->count * (LAYER_BYTES + REST_BYTES) + rig_drive_count(rig) * DRIVE_BYTES;
	bytes += rig_has_bones(rig) ? rig->count * JOINT_BYTES : 0;
	for (const RigLayer *layer = rig->layers; layer < rig->layers + rig->count; layer++)
		bytes += strlen(layer->name) + 1 + (layer->image ? strlen(layer->image) + 1 : 0);
	return bytes;
}
