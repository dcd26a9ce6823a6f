/* A rig: the layers of a picture, each with a rest pose and the channels that move it
 * from there. */
#ifndef MODEL_RIG_H
#define MODEL_RIG_H

#include "model/motion.h"

/* A layer's point p lands at (x, y) + turn * [scale_x shear; 0 scale_y] * (p - (u, v)).
 * keybake_rig.h stores them in this order. */
typedef enum {
	PART_X,
	PART_Y,
	PART_SCALE_X,
	PART_SHEAR,
	PART_SCALE_Y,
	PART_U,
	PART_V,
	PART_OPACITY, /* from 0 to 1 */
	PART_TURN,    /* in degrees */
	RIG_PARTS
} RigPart;

extern const char *const rig_part_names[RIG_PARTS];

/* The part is its rest plus `unit` times the channel. A unit of 0 means that it never moves. */
typedef struct {
	size_t channel;
	double unit;
} Drive;

typedef struct {
	const char *name, *image; /* the artist's text; the image may be NULL */
	const char *id;           /* an identifier, unique in the rig */
	double width, height;
	double rest[RIG_PARTS];
	Drive drives[RIG_PARTS];
} RigLayer;

typedef struct Rig {
	RigLayer *layers; /* back to front */
	size_t count;
} Rig;

typedef struct {
	double of[RIG_PARTS];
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
