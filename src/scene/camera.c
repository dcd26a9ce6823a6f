#include "scene/camera.h"

#include "scene/clock.h"
#include "scene/value.h"

const Layer *active_camera(Evaluator *evaluator, const Composition *composition, When when)
{
	const Layer *camera = composition->camera;
	while (camera && !clock_is_on(evaluator, camera, when))
		camera = camera->next_camera;
	return camera;
}

static Placement place_camera(Evaluator *evaluator, const Composition *composition,
                              const Layer *camera, When when)
{
	if (camera)
		return transform_placement(evaluator, &camera->transform, PLACE_WHOLE, when);
	Placement eye = placement_in_place;
	placement_widen(&eye, 1 / composition->pixel_aspect);
	eye.vectors[ORIGIN][X] = composition->width / 2;
	eye.vectors[ORIGIN][Y] = composition->height / 2;
	eye.vectors[ORIGIN][Z] = -usual_zoom(composition->width, composition->pixel_aspect);
	return eye;
}

Placement camera_placement(Evaluator *evaluator, const Composition *composition, When when)
{
	return place_camera(evaluator, composition, active_camera(evaluator, composition, when), when);
}

View camera_view(Evaluator *evaluator, const Composition *composition, When when)
{
	const Layer *camera = active_camera(evaluator, composition, when);
	View view = {composition, place_camera(evaluator, composition, camera, when),
	             .zoom = usual_zoom(composition->width, composition->pixel_aspect)};
	if (camera)
		view.zoom = property_value(evaluator, &camera->zoom, when).of[0];
	placement_invert(&view.eye, &view.sight);
	return view;
}

void view_project(const View *view, Placement *at)
{
	double *point = at->vectors[ORIGIN], size = view->zoom / point[Z];
	for (int axis = X; axis <= Y; axis++) {
		for (int i = X; i <= Z; i++)
			at->vectors[i][axis] =
			    size * (at->vectors[i][axis] - point[axis] * at->vectors[i][Z] / point[Z]);
		point[axis] *= size;
	}
	placement_widen(at, 1 / view->composition->pixel_aspect);
	point[X] += view->composition->width / 2;
	point[Y] += view->composition->height / 2;
}

void view_unproject(const View *view, const double *screen, double depth, double *point)
{
	const Composition *composition = view->composition;
	point[X] =
	    (screen[X] - composition->width / 2) * composition->pixel_aspect * depth / view->zoom;
	point[Y] = (screen[Y] - composition->height / 2) * depth / view->zoom;
	point[Z] = depth;
}
