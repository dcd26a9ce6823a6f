/* A rig: the layers of a picture, each with a rest pose and the channels that move it from there. A
 * pose is relative to the layer's parent. In a flat rig, no layer has one. */
#ifndef MODEL_RIG_H
#define MODEL_RIG_H

#include "model/image.h"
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

/* The field is its rest plus `unit` times the channel. A unit of 0 means that it never moves. */
typedef struct {
	size_t channel;
	double unit;
} Drive;

/* keybake_rig.h has the same, in this order. */
typedef enum {
	LOOK_NULL,
	LOOK_SOLID,
	LOOK_IMAGE,
	LOOK_SHAPE,
	LOOK_TEXT,
	LOOK_OTHER,
	LOOK_KINDS
} LookKind;

extern const char *const look_kind_names[LOOK_KINDS], *const blend_names[BLENDS];

/* What a game needs to draw a layer. */
typedef struct {
	LookKind kind;
	Blend blend;
	uint32_t colour;
	double left, top, width, height;

	/* Only a film or a sequence has the rest, and a film has no images. */
	size_t image_count;
	size_t first_image; /* among the rig's, from 1; or 0 */
	uint32_t *frames;   /* the image that shows on each frame of each move in turn */
} RigLook;

typedef struct RigLayer {
	const char *name, *image; /* the artist's text; the image may be NULL */
	const char *id;           /* an identifier, unique in the rig */
	double width, height;
	const struct Instance *art;    /* what the preview shows of it; NULL if it never draws */
	const struct RigLayer *parent; /* in the same rig, or NULL */
	bool is_copy;                  /* it lies on its parent, and draws that one in some moves */
	RigLook look;
	double rest[POSE_FIELDS];
	Drive drives[POSE_FIELDS];
} RigLayer;

/* The furthest that a corner gets from its true place, half way between two frames of a move. */
typedef struct {
	double pixels;
	const RigLayer *layer; /* NULL if none strays at all */
	size_t step;
	bool lost_parent; /* the layer has a parent that --bones would keep */
	bool jumps;       /* it, or a parent, does so in that step */
} Stray;

typedef struct Rig {
	RigLayer *layers; /* back to front */
	size_t count;
	double width, height; /* of the picture */
	const char **images;  /* of its sequences, one after another */
	size_t image_count;
	size_t frame_count; /* of all its moves, with their closing frames */
	size_t *order;      /* from --bones: every layer's index, a parent's before its children's */
	Stray *strays;      /* for each move; NULL unless they were asked for */
	struct Evaluator *evaluator; /* for the preview to draw shape layers with */
} Rig;

static inline bool rig_has_bones(const Rig *rig)
{
	return rig->order;
}

static inline size_t rig_index(const Rig *rig, const RigLayer *layer)
{
	return (size_t)(layer - rig->layers);
}

typedef struct {
	double of[POSE_FIELDS];
} Pose;

/* For samples of which `scale` make 1. The step may lie between two frames. */
Pose rig_pose(const RigLayer *layer, const Move *move, double step, double scale);

/* The layer's point (u, v) lands at (a u + c v + x, b u + d v + y). */
typedef struct {
	double a, b, c, d, x, y;
	double u, v; /* its anchor */
	double opacity;
} Sprite;

/* In the parent's space. */
Sprite pose_sprite(const Pose *pose);

/* Carries each layer's sprite from its parent's space to the picture. */
void rig_attach(const Rig *rig, Sprite *sprites);

/* Writes each layer's sprite in the picture. The arguments are as for rig_pose. */
void rig_sprites(const Rig *rig, const Move *move, double step, double scale, Sprite *sprites);

enum { CORNERS = 4, SIZELESS_REACH = 100 };

typedef struct {
	double x[CORNERS], y[CORNERS];
} Corners;

/* In order round the layer. One with no size reaches `reach` pixels each way from its anchor. */
Corners sprite_corners(const RigLayer *layer, const Sprite *sprite, double reach);

/* The furthest that a corner of the layer lies from where `exact` has it. */
double sprite_error(const RigLayer *layer, const Sprite *exact, const Sprite *played);

size_t rig_drive_count(const Rig *rig);

/* How many layers are films or sequences. */
size_t rig_film_count(const Rig *rig);

/* The bytes of the layers, their names, rests, drives and joints, on a 64-bit machine. */
size_t rig_bytes(const Rig *rig);

#endif
