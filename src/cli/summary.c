/* The opening of --list for a project or a Lottie: what moves, layer by layer. */
#include "base/pairs.h"
#include "cli/print.h"
#include "scene/survey.h"

enum { LAYERS_SHOWN = 20 };

/* For each layer, the names of its own tracks that change, each name once. */
static NameList *animated_tracks(Pool *pool, Evaluator *evaluator, const Source *source)
{
	NameList *lists = POOL_NEW(pool, NameList, source->layer_count);
	Pairs list_of = {.pool = pool};
	Map seen = {.pool = pool};
	for (size_t i = 0; i < source->layer_count; i++)
		pairs_put(&list_of, (uintptr_t)source->layers[i], 0, &lists[i]);
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (!track_is_own(track) || track_is_still(evaluator, track))
			continue;
		const Instance *layer = track->instance->owner;
		const char *name = track->path->name;
		if (address_up(track->path) != layer->path)
			name = pool_printf(pool, ".../%s", name);
		if (map_add(&seen, layer, name))
			names_add(pairs_get(&list_of, (uintptr_t)layer, 0), name);
	}
	return lists;
}

static bool changes_on_screen(Evaluator *evaluator, const Instance *layer, TransformMember which)
{
	return !track_is_still(evaluator, layer->tracks[which]->on_screen);
}

static void print_group(Buffer *out, const char *title, const NameList *layers)
{
	if (layers->count)
		buffer_printf(out, "      %s: %s\n", title, names_text(out->pool, layers, "'"));
}

void print_summary(Buffer *out, Evaluator *evaluator, const Source *source)
{
	Pool *pool = out->pool;
	const NameList *own = animated_tracks(pool, evaluator, source);
	NameList more = {0}, carried = {0}, switched = {0}, unread = {0}, still = {0};
	size_t shown = 0;
	for (size_t i = 0; i < source->layer_count; i++) {
		const Instance *layer = source->layers[i];
		const char *name = layer->path->name;
		if (own[i].count && shown < LAYERS_SHOWN) {
			buffer_printf(out, "      moves: %s (%s)\n",
			              address_spec(pool, layer->path, WHOLE_ADDRESS),
			              names_text(pool, &own[i], ""));
			shown++;
		} else if (own[i].count) {
			names_add(&more, name);
		} else if (changes_on_screen(evaluator, layer, TRANSFORM_POSITION) ||
		           changes_on_screen(evaluator, layer, TRANSFORM_ROTATION) ||
		           changes_on_screen(evaluator, layer, TRANSFORM_SCALE)) {
			names_add(&carried, name);
		} else if (changes_on_screen(evaluator, layer, TRANSFORM_OPACITY)) {
			names_add(&switched, name);
		} else {
			names_add(layer->layer->unread ? &unread : &still, name);
		}
	}
	print_group(out, "also moving", &more);
	print_group(out, "moved by a parent, precomp, camera or effect", &carried);
	print_group(out, "only appearing or disappearing", &switched);
	print_group(out, "animated only in ways that are not read", &unread);
	print_group(out, "not moving", &still);
}
