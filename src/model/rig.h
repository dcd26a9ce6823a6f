/* A rig: the layers of a picture, each with a rest pose and the channels that move it
 * from there. */
#ifndef MODEL_RIG_H
#define MODEL_RIG_H

#include "model/motion.h"

/* A layer's point p lands at (x, y) + turn * [scale_x shear; 0 scale_y] * (p - (u, v)).
 * keybake_rig.h stores them in this order. */
typedef enum {
	POSE_X,
	POSE_Y,
	POSE_SCALE_X,
	POSE_SHEAR,
	POSE_SCALE_Y,
	POSE_U,
	POSE_V,
	POSE_OPACITY, /* from 0 to 1 */
	POSE_TURN,    /* in degrees */
	POSE_FIELDS
} PoseField;

extern const char *const pose_field_names[POSE_FIELDS];

/* The part is its rest plus `unit` times the channel. A unit of 0 means that it never moves. */
typedef struct {
	size_t channel;
	double unit;
} Drive;

typedef struct {
	const char *name, *image; /* the artist's text; the image may be NULL */
	const char *id;           /* an identifier, unique in the rig */
	double width, height;
	double rest[POSE_FIELDS];
	Drive drives[POSE_FIELDS];
} RigLayer;

typedef struct Rig {
	RigLayer *layers; /* back to front */
	size_t count;
} Rig;

typedef struct {
	double of[POSE_FIELDS];
} Pose;

/* For samples of which `scale` make 1. The step may lie between two frames. */
Pose rig_pose(const RigLayer *layer, const Move *move, double step, double scale);

enum { CORNERS = 4, SIZELESS_REACH = 100 };

typedef struct {
	double x[CORNERS], y[CORNERS];
} Corners;

/* In order round the layer. One with no size reaches `reach` pixels each way from its anchor. */
Corners rig_corners(const RigLayer *layer, const Pose *pose, double reach);

size_t rig_drive_count(const Rig *rig);

/* The bytes of the layers, their names, rests and drives, on a 64-bit machine. */
size_t rig_bytes(const Rig *rig);

#endif
