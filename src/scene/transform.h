/* A transform: what places a layer or a shape group in the space around it. */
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

typedef enum { ORIENT_OFF, ORIENT_LIKE_LOTTIE_WEB, ORIENT_EXACTLY } AutoOrient;

typedef struct Transform {
	Property *of[TRANSFORM_MEMBERS]; /* each must have a key */
	const struct Transform *parent;  /* for a shape group, that of the group or layer around it */
	AutoOrient auto_orient;
	bool is_3d, has_lost_parent;
	double pixel_aspect; /* the width of its own pixels over their height; 0 for the usual */
	Property *caveat;    /* NULL, or what is unknown about it, such as a parent that is missing */

	const struct Layer *layer; /* the scene sets this */
} Transform;

/* For the readers. */
void transform_set(Pool *pool, Transform *transform, TransformMember member, Property property);
void transform_lose_parent(Pool *pool, Transform *transform);

/* A `difference` for whatever the transform places. The name is that of its subject. */
void transform_add_caveat(Pool *pool, Transform *transform, const char *name,
                          const char *difference);

/* Which member a property is. It must have a transform. */
TransformMember transform_member_of(const Property *property);

#endif
