/* The compositions that no move uses. They are read only when a script calls comp(), which no
 * search of its text can foresee: it may be written thisLayer["co" + "mp"]. */
#include "read/project/project.h"
#include "scene/node.h"

/* What outlives project_read. */
typedef struct {
	Reader reader;
	Chunk root;
	const Source *source;
	Compositions *all;
	Composition **of_items; /* for each item, its composition if that has been read */
} Linked;

/* Damage here spoils only an expression that asks for the composition, which is left unfinished. */
static void read_rest(void *context)
{
	Linked *linked = context;
	Reader *reader = &linked->reader;
	Diag quiet = {.pool = reader->pool};
	Project project;
	project_begin(&project, reader);
	project.root = linked->root;
	project.compositions = linked->all;
	reader->diag = &quiet;
	reader->paths = address_book(reader->pool);
	items_read(&project);
	for (size_t i = 0; i < project.item_count; i++)
		project.items[i].composition = linked->of_items[i];
	for (Item *item = project.items; item < project.items + project.item_count; item++) {
		if (!item->path || layers_read_with_precomps(&project, item))
			continue;
		for (const Item *spoilt = item; spoilt; spoilt = spoilt->next)
			spoilt->composition->state = FINISHING;
	}
	for (size_t i = 0; i < linked->all->count; i++)
		scene_finish(reader->pool, linked->all->items[i], linked->source, &quiet);
	linked->all->read_rest = NULL;
	reader->diag = NULL;
	pool_release(&project.scratch);
	address_book_drop(&reader->paths);
	buffer_drop(&reader->bytes);
}

static bool transform_has_expression(const Transform *transform)
{
	for (TransformMember p = 0; transform && p < TRANSFORM_MEMBERS; p++)
		if (property_has_expression(transform->of[p]))
			return true;
	return false;
}

static bool has_expression(const Composition *composition)
{
	for (size_t i = 0; i < composition->count; i++) {
		const Layer *layer = &composition->layers[i];
		if (transform_has_expression(&layer->transform) || property_has_expression(&layer->remap) ||
		    property_has_expression(&layer->zoom))
			return true;
		for (size_t n = 0; n < layer->node_count; n++)
			if (property_has_expression(&layer->nodes[n]->property) ||
			    transform_has_expression(layer->nodes[n]->transform))
				return true;
	}
	return false;
}

void linked_prepare(Project *project)
{
	Reader *reader = project->reader;
	Compositions *all = project->compositions;
	bool may_link = project->has_outer_expression;
	for (size_t i = 0; all && i < all->count && !may_link; i++)
		may_link = has_expression(all->items[i]);
	if (!all || !may_link || reader->options->ignore_expressions)
		return;
	Linked *linked = POOL_NEW(reader->pool, Linked, 1);
	*linked = (Linked){.reader = *reader,
	                   .root = project->root,
	                   .source = reader->sources->items[reader->sources->count - 1],
	                   .all = all,
	                   .of_items = POOL_NEW(reader->pool, Composition *, project->item_count)};
	for (size_t i = 0; i < project->item_count; i++)
		linked->of_items[i] = project->items[i].composition;
	all->read_rest = read_rest;
	all->reader = linked;
	reader->bytes = (Buffer){.pool = reader->pool};
}
