#include "scene/drawing.h"

#include "scene/clock.h"
#include "scene/figures.h"
#include "scene/path.h"
#include "scene/placement.h"
#include "scene/value.h"

/* A layer's first showing is looked for on at most this many frames. */
enum { MOST_LOOKS = 2000 };

enum { ITEM_STEPS = 20 };

#define NO_BOUNDS ((Bounds){RANGE_EMPTY, RANGE_EMPTY})

typedef struct {
	Evaluator *evaluator;
	When when;
	Pool *pool; /* NULL if only the bounds are wanted */
	bool wants_widths;
	Drawing drawing;
} Pen;

/* A group, or the layer's own list. */
typedef struct {
	Placement at;
	double opacity;
	size_t first; /* of its outlines */
	Bounds above; /* of those that have been met so far */
} Space;

static void join_bounds(Bounds *bounds, Bounds other, double x_reach, double y_reach)
{
	if (range_is_empty(other.x) || range_is_empty(other.y))
		return;
	range_join(&bounds->x, (Range){other.x.low - x_reach, other.x.high + x_reach});
	range_join(&bounds->y, (Range){other.y.low - y_reach, other.y.high + y_reach});
}

static void pass_over(Pen *pen, const Node *item)
{
	if (!pen->drawing.reshaper)
		pen->drawing.reshaper = item;
}

static void add_outline(Pen *pen, const Node *item, Space *space)
{
	bool has_room = pen->evaluator->path_bytes < MOST_PATH_BYTES;
	Path *path = has_room ? figure_outline(pen->evaluator, item, pen->when) : NULL;
	if (!path) {
		pass_over(pen, item);
		return;
	}
	for (size_t i = 0; i < path->count; i++) {
		for (VertexPart part = 0; part < VERTEX_PARTS; part++) {
			double *pair = path->vertices[i].of[part], vector[ARC_AXES] = {pair[X], pair[Y]};
			placement_carry_vector(vector, &space->at);
			for (int axis = X; axis <= Y; axis++)
				pair[axis] =
				    vector[axis] + (part == VERTEX_POINT ? space->at.vectors[ORIGIN][axis] : 0);
		}
	}
	path_widen(path, X, &space->above.x);
	path_widen(path, Y, &space->above.y);
	if (pen->pool)
		POOL_APPEND(pen->pool, pen->drawing.outlines, pen->drawing.outline_count, path);
}

/* A project leaves out the colour of a fill that is red. */
static void colour_paint(const Pen *pen, Paint *paint)
{
	Sample colour = figure_number(pen->evaluator, paint->node, "Color", pen->when);
	paint->has_colour = str_among(paint->node->item->type, "fl|st");
	if (isnan(colour.of[0]))
		colour = (Sample){.of = {FULL_COLOUR, FULL_COLOUR}};
	for (int c = 1; c < MAX_COMPONENTS; c++)
		paint->colour =
		    paint->colour << 8 | (uint32_t)rint(max_of(0, min_of(colour.of[c], FULL_COLOUR)));
	paint->opacity *= figure_number(pen->evaluator, paint->node, "Opacity", pen->when).of[0] / 100;
}

/* It paints all the outlines above it in its group, and in the groups among those. */
static void add_paint(Pen *pen, const Node *item, const Space *space)
{
	Drawing *drawing = &pen->drawing;
	const double *x = space->at.vectors[X], *y = space->at.vectors[Y];
	double width = 0;
	if (item->item->role == ROLE_STROKE && pen->wants_widths) {
		width = max_of(0, figure_number(pen->evaluator, item, "Stroke Width", pen->when).of[0]);
		drawing->has_stroke = true;
	}
	join_bounds(&drawing->bounds, space->above, width / 2 * sqrt(x[X] * x[X] + y[X] * y[X]),
	            width / 2 * sqrt(x[Y] * x[Y] + y[Y] * y[Y]));
	if (!pen->pool || space->first == drawing->outline_count)
		return;
	Paint paint = {item, space->first, drawing->outline_count, .opacity = space->opacity,
	               .width = width * sqrt(fabs(x[X] * y[Y] - x[Y] * y[X]))};
	colour_paint(pen, &paint);
	POOL_APPEND(pen->pool, drawing->paints, drawing->paint_count, paint);
}

static void add_items(Pen *pen, const Node *list, Space *space);

static void add_group(Pen *pen, const Node *group, Space *outer)
{
	Space space = {transform_in_parent(pen->evaluator, group->transform, PLACE_FLAT, pen->when),
	               outer->opacity, pen->drawing.outline_count, NO_BOUNDS};
	placement_carry(&space.at, &outer->at);
	if (pen->pool)
		space.opacity *=
		    member_value(pen->evaluator, group->transform, TRANSFORM_OPACITY, pen->when).of[0] /
		    100;
	add_items(pen, group, &space);
	join_bounds(&outer->above, space.above, 0, 0);
}

/* An item that keybake does not know, such as Merge Paths, may do anything to those above it. */
static void add_items(Pen *pen, const Node *list, Space *space)
{
	for (const Node *item = list ? list->first_child : NULL; item; item = item->next) {
		ShapeRole role = item->item ? item->item->role : ROLE_RESHAPER;
		pen->evaluator->effort += ITEM_STEPS;
		if (item->is_off || role == ROLE_NONE)
			continue;
		if (role == ROLE_GROUP)
			add_group(pen, item, space);
		else if (role == ROLE_FILL || role == ROLE_STROKE)
			add_paint(pen, item, space);
		else if (role != ROLE_RESHAPER)
			add_outline(pen, item, space);
		else if (!range_is_empty(space->above.x))
			pass_over(pen, item);
	}
}

static Drawing draw(Pen pen, const Layer *layer)
{
	pen.drawing.bounds = NO_BOUNDS;
	add_items(&pen, layer->contents, &(Space){placement_in_place, 1, 0, NO_BOUNDS});
	Bounds *bounds = &pen.drawing.bounds;
	if (!isfinite(bounds->x.high - bounds->x.low + bounds->y.high - bounds->y.low))
		*bounds = (Bounds){0};
	return pen.drawing;
}

Drawing layer_bounds(Evaluator *evaluator, const Layer *layer, const When *when, bool with_strokes)
{
	return draw((Pen){evaluator, *when, .wants_widths = with_strokes}, layer);
}

/* It looks as gauge_peek does, through a cell that holds only needs. */
Drawing drawing_of(Evaluator *evaluator, const Instance *instance, double frame, bool with_strokes,
                   Pool *pool)
{
	Cell *cell = POOL_NEW(evaluator->pool, Cell, 1);
	Drawing drawing;
	paths_tidy(evaluator);
	evaluator->is_peeking = true;
	do {
		Work work = {.cell = cell, .frame = frame};
		Nesting nesting;
		evaluator->work = &work;
		clock_nest(evaluator, instance, (When){.frame = frame}, &nesting);
		drawing =
		    draw((Pen){evaluator, {.frame = nesting.frames[0]}, pool, .wants_widths = with_strokes},
		         instance->layer);
		evaluator->work = NULL;
	} while (evaluator->put_off.cell && evaluator_catch_up(evaluator));
	evaluator->is_peeking = false;
	return drawing;
}

double instance_first_showing(Evaluator *evaluator, const Instance *instance)
{
	const Track *opacity = instance->tracks[TRANSFORM_OPACITY]->on_screen;
	Gauge *gauge = gauge_of(evaluator, track_probe(opacity));
	double first = instance->source->first, length = instance->source->last - first;
	double stride = ceil(max_of(1, length / MOST_LOOKS));
	for (int n = 0; n <= MOST_LOOKS && n * stride <= length; n++)
		if (gauge_peek(gauge, first + n * stride, 0).of[0] > 0)
			return first + n * stride;
	return first;
}
