#include "write/svg/outlines.h"

#include "base/buffer.h"

/* A layer that would take the preview past this many vertices stays a box. */
enum { MOST_VERTICES = 200000 };

enum { EVEN_ODD = 2 };

enum { GRADIENT_GREY = 0x999999, NEARLY_WHITE = 0xF0F0F0 };

/* Writes a vertex's point, or the end of one of its handles. */
static void put_point(Buffer *out, char before, const Vertex *vertex, VertexPart part)
{
	for (int axis = 0; axis < PATH_AXES; axis++) {
		double handle = part == VERTEX_POINT ? 0 : vertex->of[part][axis];
		buffer_printf(out, "%c%.5g", axis ? ' ' : before,
		              vertex->of[VERTEX_POINT][axis] + handle + 0.0);
	}
}

static void put_path(Buffer *out, const Path *path)
{
	if (!path->count)
		return;
	put_point(out, 'M', path->vertices, VERTEX_POINT);
	for (size_t i = 0; i < path_segments(path); i++) {
		const Vertex *next = &path->vertices[(i + 1) % path->count];
		put_point(out, 'C', &path->vertices[i], VERTEX_OUT);
		put_point(out, ' ', next, VERTEX_IN);
		put_point(out, ' ', next, VERTEX_POINT);
	}
	buffer_puts(out, path->is_closed ? "Z" : "");
}

/* Ends the style of a path element, and the element. */
static void put_outlines(Buffer *out, const Drawing *drawing, const Paint *paint)
{
	if (paint->opacity < 1)
		buffer_printf(out, ";opacity:%.3g", paint->opacity);
	buffer_puts(out, "\" d=\"");
	for (size_t i = paint->first; i < paint->end; i++)
		put_path(out, drawing->outlines[i]);
	buffer_puts(out, "\"/>");
}

/* White would vanish on the page, so it gets a thin line as well. */
static void put_paint(Buffer *out, const Drawing *drawing, const Paint *paint)
{
	static const char *const caps[] = {"butt", "butt", "round", "square"};
	static const char *const joins[] = {"miter", "miter", "round", "bevel"};
	const uint8_t *menus = paint->node->menus;
	unsigned long colour = paint->has_colour ? paint->colour : GRADIENT_GREY;
	if (paint->node->item->role == ROLE_STROKE)
		buffer_printf(
		    out,
		    "<path style=\"stroke:#%06lx;stroke-width:%.4g;stroke-linecap:%s;stroke-linejoin:%s",
		    colour, paint->width, caps[menus[MENU_CAP]], joins[menus[MENU_JOIN]]);
	else
		buffer_printf(out, "<path style=\"fill:#%06lx%s", colour,
		              menus[MENU_FILL_RULE] == EVEN_ODD ? ";fill-rule:evenodd" : "");
	put_outlines(out, drawing, paint);
	if ((colour & NEARLY_WHITE) == NEARLY_WHITE) {
		buffer_puts(out, "<path vector-effect=\"non-scaling-stroke\" style=\"stroke:#c8cdd6");
		put_outlines(out, drawing, paint);
	}
}

/* It stops counting once it is past `most`. */
static size_t count_vertices(const Drawing *drawing, size_t most)
{
	size_t count = 0;
	for (size_t p = 0; p < drawing->paint_count && count <= most; p++)
		for (size_t i = drawing->paints[p].first; i < drawing->paints[p].end; i++)
			count += drawing->outlines[i]->count + 1;
	return count;
}

/* NULL if there is nothing to see, or too much. */
static const char *elements_of(Pool *pool, const Drawing *drawing, size_t *room)
{
	size_t count = count_vertices(drawing, *room);
	Bounds bounds = drawing->bounds;
	if (count > *room || !(bounds.x.low < bounds.x.high && bounds.y.low < bounds.y.high))
		return NULL;
	*room -= count;
	Buffer elements = {.pool = pool};
	for (size_t p = drawing->paint_count; p--;)
		if (drawing->paints[p].opacity > 0)
			put_paint(&elements, drawing, &drawing->paints[p]);
	return elements.size ? buffer_text(&elements) : NULL;
}

const Outlines *outlines_collect(Pool *pool, const Rig *rig)
{
	Outlines *all = POOL_NEW(pool, Outlines, rig->count);
	Map firsts = {.pool = pool};
	size_t room = MOST_VERTICES;
	for (size_t i = 0; i < rig->count; i++) {
		const Instance *art = rig->layers[i].art;
		if (!art || art->layer->looks.kind != LAYER_IS_SHAPE)
			continue;
		Pool scratch = {.exhausted = pool->exhausted};
		Drawing drawing = drawing_of(rig->evaluator, art,
		                             instance_first_showing(rig->evaluator, art), true, &scratch);
		const char *elements = elements_of(pool, &drawing, &room);
		pool_release(&scratch);
		if (!elements)
			continue;
		size_t *first = map_slot(&firsts, NULL, elements);
		if (!*first)
			*first = i + 1;
		all[i] = (Outlines){elements, drawing.bounds, *first - 1};
	}
	return all;
}
