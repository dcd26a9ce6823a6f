/* A Lottie layer, and where its parents and precomps put it on screen. */
#ifndef MODEL_LAYER_H
#define MODEL_LAYER_H

#include "model/keys.h"

/* The first five are tracks. */
typedef enum {
	LAYER_POSITION,
	LAYER_ANCHOR,
	LAYER_SCALE,
	LAYER_ROTATION,
	LAYER_OPACITY,
	LAYER_SKEW,
	LAYER_SKEW_AXIS,
	LAYER_ROTATION_X,
	LAYER_ROTATION_Y,
	LAYER_ORIENTATION,
	LAYER_TIME_REMAP,
	LAYER_PROPERTIES
} LayerProperty;

extern const char *const layer_property_names[LAYER_PROPERTIES];

typedef struct Layer {
	const char *name;
	const struct Layer *parent;
	Property properties[LAYER_PROPERTIES];
	double in, out;        /* the frames from and before which it shows */
	double start, stretch; /* of a precomp's time */
	double remap_fps;      /* 0 without a time remap */
	bool auto_orient, is_3d, hidden, lost_parent;
} Layer;

/* A layer as one precomp uses it: an asset's layers may appear many times. */
typedef struct Instance {
	const Layer *layer;
	const struct Instance *precomp; /* NULL in the root composition */
} Instance;

typedef enum { WORLD_NONE, WORLD_POSITION, WORLD_ROTATION, WORLD_SCALE, WORLD_OPACITY } World;

/* The frame that the layer's keys see at a frame of the root composition. */
double instance_frame(Pool *pool, const Instance *instance, double frame);

/* What is on screen at a frame of the root. Opacity is that of just before the frame if `closing`.
 * Rotation gives two values: the angle, and the sum of the keyed rotations in it. */
void instance_world(Pool *pool, const Instance *instance, World what, double frame, bool closing,
                    double *value);

/* Calls `visit` for each property that a World track depends on, or for WORLD_NONE each time remap
 * that a keyed one does. Stops, and returns false, when `visit` does. */
typedef bool LayerVisitor(void *context, const Layer *layer, LayerProperty property);
bool instance_visit(const Instance *instance, World what, LayerVisitor *visit, void *context);

#endif
