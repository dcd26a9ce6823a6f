/* A transform: what places a layer, a shape group, a camera or a Transform effect's picture in the
 * space around it. */
#ifndef SCENE_TRANSFORM_H
#define SCENE_TRANSFORM_H

#include "model/track.h"

typedef enum {
	TRANSFORM_POSITION,
	TRANSFORM_ANCHOR,
	TRANSFORM_SCALE,
	TRANSFORM_ROTATION,
	TRANSFORM_OPACITY,
	TRANSFORM_SKEW,
	TRANSFORM_SKEW_AXIS,
	TRANSFORM_ROTATION_X,
	TRANSFORM_ROTATION_Y,
	TRANSFORM_ORIENTATION,
	TRANSFORM_MEMBERS
} TransformMember;

typedef struct {
	const char *name;
	int components;
	double usual; /* the value of each component that a file leaves out */
	Kind kind;
	World world; /* the track that shows it on screen, if there is one */
	Range range;
} MemberInfo;

extern const MemberInfo transform_members[TRANSFORM_MEMBERS];

typedef enum {
	ORIENT_OFF,
	ORIENT_ALONG_PATH,
	ORIENT_LIKE_LOTTIE_WEB, /* along its path too, but as that player measures it */
	ORIENT_AT_INTEREST,     /* a camera or a light aims at its anchor */
	ORIENT_AT_CAMERA
} AutoOrient;

typedef struct Transform {
	Property *of[TRANSFORM_MEMBERS]; /* each must have a key */
	const struct Transform *parent;  /* for a shape group, that of the group or layer around it */
	AutoOrient auto_orient;
	bool is_3d;
	bool is_eye; /* of a camera or a light: it has no scale, and its anchor is only a point to aim
	                at */
	double pixel_aspect; /* the width of its own pixels over their height; 0 for square */
	Property
	    *lost_parent; /* NULL, or a `difference` that stands for a parent which the file lacks */

	/* A Transform effect has only a height for its Scale, and these. */
	const Property *width, *is_uniform;
	const struct Transform *next; /* the layer's next such effect */

	/* The scene sets these. */
	const struct Layer *layer;
	double outer_aspect; /* of the pixels that it is placed among */
	bool has_3d;         /* it or a parent is 3D */
} Transform;

/* The zoom of a composition's default camera, which stands that far from the picture. */
static inline double usual_zoom(double width, double pixel_aspect)
{
	return width * pixel_aspect / 0.72;
}

/* For the readers. The first makes an angle jump where it wraps, and a switch hold. */
void property_mark_kind(Pool *pool, Property *property, Kind kind);
void transform_set(Pool *pool, Transform *transform, TransformMember member, Property property);
void transform_lose_parent(Pool *pool, Transform *transform);

/* Which member a property is. It must have a transform. */
TransformMember transform_member_of(const Property *property);

#endif
