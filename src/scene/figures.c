#include "scene/figures.h"

#include "base/trig.h"
#include "scene/path.h"
#include "scene/value.h"

/* The handle of a quarter circle, as a share of its radius. */
#define ROUND_HANDLE 0.5522847498307936

enum { CORNERS = 4, LEAST_POINTS = 3, MOST_POINTS = 500 };

/* Choices in the menus. */
enum { POLYGON = 2, REVERSED = 3 };

Sample figure_number(Evaluator *evaluator, const Node *item, const char *name, When when)
{
	const ShapeNumber *number = item->item->numbers;
	while (number->name && strcmp(number->name, name) != 0)
		number++;
	for (const Node *child = item->first_child; child; child = child->next)
		if (child->shape_number == number)
			return property_value(evaluator, &child->property, when);
	double usual = number->name ? number->usual : (double)NAN;
	return (Sample){.of = {usual, usual, usual, usual}};
}

/* A box with a quarter ellipse at each corner. It runs clockwise from the top right. */
static Path *rounded_box(Evaluator *evaluator, const double *half, const double *radius)
{
	static const double sides[CORNERS][PATH_AXES] = {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
	Path *path = path_new(evaluator, 2 * (size_t)CORNERS, true);
	for (size_t corner = 0; corner < CORNERS; corner++) {
		Vertex *before = &path->vertices[2 * corner], *after = before + 1;
		size_t along = corner % 2, across = 1 - along;
		const double *side = sides[corner];
		for (int axis = X; axis <= Y; axis++)
			before->of[VERTEX_POINT][axis] = side[axis] * half[axis];
		*after = *before;
		before->of[VERTEX_POINT][along] -= side[along] * radius[along];
		before->of[VERTEX_OUT][along] = side[along] * radius[along] * ROUND_HANDLE;
		after->of[VERTEX_POINT][across] -= side[across] * radius[across];
		after->of[VERTEX_IN][across] = side[across] * radius[across] * ROUND_HANDLE;
	}
	return path;
}

static Path *box_of(Evaluator *evaluator, const Node *item, When when)
{
	Sample size = figure_number(evaluator, item, "Size", when);
	double half[] = {fabs(size.of[X]) / 2, fabs(size.of[Y]) / 2};
	if (item->item->role == ROLE_ELLIPSE)
		return rounded_box(evaluator, half, half);
	double roundness = figure_number(evaluator, item, "Roundness", when).of[0];
	double radius = max_of(0, min_of(roundness, min_of(half[X], half[Y])));
	return rounded_box(evaluator, half, (double[]){radius, radius});
}

/* A fraction of a point moves and shortens the first vertex alone. */
static Path *star_of(Evaluator *evaluator, const Node *item, When when)
{
	static const char *const names[][2] = {{"Outer Radius", "Outer Roundness"},
	                                       {"Inner Radius", "Inner Roundness"}};
	double points = max_of(LEAST_POINTS, figure_number(evaluator, item, "Points", when).of[0]);
	if (!(points <= MOST_POINTS))
		return NULL;
	size_t rings = item->menus[MENU_STAR_TYPE] == POLYGON ? 1 : 2;
	double half_step = 180 / points, missing = ceil(points) - points, radii[2], roundness[2];
	double start = figure_number(evaluator, item, "Rotation", when).of[0] - 90;
	for (size_t ring = 0; ring < rings; ring++) {
		radii[ring] = figure_number(evaluator, item, names[ring][0], when).of[0];
		roundness[ring] = figure_number(evaluator, item, names[ring][1], when).of[0] / 100;
	}
	Path *path = path_new(evaluator, rings * (size_t)ceil(points), true);
	for (size_t i = 0; i < path->count; i++) {
		double radius = radii[i % rings], angle = start + 2 * half_step * (double)i / (double)rings;
		if (i == 0 && rings == 2)
			radius -= missing * (radii[0] - radii[1]);
		else if (i == 0)
			radius *= 1 - (1 - cos_degrees(half_step)) * (1 - cos_degrees(90 * missing));
		angle += i == 0 ? missing * half_step : 0;
		double x = radius * cos_degrees(angle), y = radius * sin_degrees(angle);
		double handle = roundness[i % rings] * ROUND_HANDLE * sin_degrees(half_step);
		path->vertices[i] =
		    (Vertex){{{x, y}, {y * handle, -x * handle}, {-y * handle, x * handle}}};
	}
	return path;
}

/* Turning a path round decides whether it makes a hole in another. */
static Path *copy_of(Evaluator *evaluator, const Path *path, bool is_reversed)
{
	Path *copy = path_new(evaluator, path->count, path->is_closed);
	for (size_t i = 0; i < path->count; i++) {
		const Vertex *vertex = &path->vertices[is_reversed ? path->count - 1 - i : i];
		copy->vertices[i] = *vertex;
		for (int axis = X; is_reversed && axis <= Y; axis++) {
			copy->vertices[i].of[VERTEX_IN][axis] = vertex->of[VERTEX_OUT][axis];
			copy->vertices[i].of[VERTEX_OUT][axis] = vertex->of[VERTEX_IN][axis];
		}
	}
	return copy;
}

Path *figure_outline(Evaluator *evaluator, const Node *item, When when)
{
	bool is_reversed = item->menus[MENU_DIRECTION] == REVERSED;
	if (item->type == NODE_PATH)
		return copy_of(evaluator, property_value(evaluator, &item->property, when).path,
		               is_reversed);
	Path *path = item->item->role == ROLE_STAR ? star_of(evaluator, item, when)
	                                           : box_of(evaluator, item, when);
	if (!path)
		return NULL;
	Sample position = figure_number(evaluator, item, "Position", when);
	for (size_t i = 0; i < path->count; i++)
		for (int axis = X; axis <= Y; axis++)
			path->vertices[i].of[VERTEX_POINT][axis] += position.of[axis];
	return is_reversed ? copy_of(evaluator, path, true) : path;
}
