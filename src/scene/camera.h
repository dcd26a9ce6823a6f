/* The camera that a composition's 3D layers are seen through. */
#ifndef SCENE_CAMERA_H
#define SCENE_CAMERA_H

#include "scene/placement.h"

/* Nearer to a camera than this many pixels, a point counts as behind it. */
#define LEAST_DEPTH 0.01

typedef struct {
	const Composition *composition;
	Placement eye;   /* from the camera's own space, whose pixels are square, to the scene */
	Placement sight; /* the way back */
	double zoom;     /* the depth at which things have their own size */
} View;

/* The highest camera layer that is on, or NULL for the default camera. */
const Layer *active_camera(Evaluator *evaluator, const Composition *composition, When when);

/* Where that camera stands, and all that is needed to look through it. */
Placement camera_placement(Evaluator *evaluator, const Composition *composition, When when);
View camera_view(Evaluator *evaluator, const Composition *composition, When when);

/* Takes a placement from the camera's own space to the screen. Its axes become those of the picture
 * around its origin, and each z stays as it is. */
void view_project(const View *view, Placement *at);

/* The point of the camera's own space that shows at a point of the screen, at some depth. */
void view_unproject(const View *view, const double *screen, double depth, double *point);

#endif
