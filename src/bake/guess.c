/* Clipboard text and CSV do not say how a value gets between keys. --ease and --path do. */
#include "bake/baker.h"
#include "base/trig.h"

static Guess guess_for(const BakeOptions *options, const Track *track)
{
	bool curved = options->path == PATH_CURVED ||
	              (options->path == PATH_DEFAULT && track->source->origin == FROM_CLIPBOARD);
	return (Guess){.hold = options->hold || track->kind == KIND_SWITCH,
	               .curved = curved && kind_is_point(track->kind),
	               .ease = options->ease};
}

/* After Effects keeps Orientation between 0 and 360, and turns it by the shorter way. */
static void unwrap(Pool *pool, Keys *keys)
{
	for (int c = 0; c < keys->components; c++) {
		Series unwrapped = {0};
		double angle = series_at(&keys->values[c], 0);
		for (size_t i = 0; i < keys->count; i++) {
			angle = nearest_turn(series_at(&keys->values[c], i), angle);
			series_push(pool, &unwrapped, i, angle);
		}
		pool_drop(pool, keys->values[c].values);
		keys->values[c] = unwrapped;
	}
}

/* Returns whether most of the track's way is a guess. */
static bool give_guess(Baker *baker, const Track *track)
{
	bool is_sparse = false;
	for (int part = 0; part < track->property->part_count; part++) {
		Keys *keys = track->property->parts[part];
		if (track->kind == KIND_ORIENTATION && !keys->guess)
			unwrap(baker->pool, keys);
		keys->guess = POOL_NEW(baker->pool, Guess, 1);
		*keys->guess = guess_for(baker->options, track);
		for (int c = 0; c < keys->components; c++)
			is_sparse = is_sparse || (keys_are_sparse(keys) && keys_change(keys, c));
	}
	return is_sparse && track->kind != KIND_SWITCH;
}

bool choose_guesses(Baker *baker)
{
	const BakeOptions *options = baker->options;
	const Track *sparse = NULL, *by_rows = NULL;
	bool any = false, any_point = false;
	for (size_t s = 0; s < baker->selection_count; s++) {
		const Selection *selection = &baker->selections[s];
		for (size_t c = 0; c < selection->count; c++) {
			const Track *track = selection->channels[c].track;
			if (!starts_track(selection->channels, c) || track->instance)
				continue;
			if (give_guess(baker, track) && !sparse && track->source->origin == FROM_CLIPBOARD)
				sparse = track;
			by_rows = track->source->rate_by_rows ? track : by_rows;
			any = true;
			any_point = any_point || kind_is_point(track->kind);
		}
	}
	if (!any && (options->has_ease || options->path))
		return diag_error(baker->diag, NOWHERE,
		                  "%s has nothing to act on, since Lottie keys carry their own easing "
		                  "and tangents; leave it out",
		                  options->has_ease ? "--ease" : "--path");
	if (!any_point && options->path)
		return diag_error(baker->diag, NOWHERE,
		                  "--path has nothing to act on, since no point is selected; leave it out");
	if (sparse && !options->has_ease)
		diag_warn(baker->diag, track_place(sparse),
		          "%s has keys several frames apart, and clipboard text carries no "
		          "easing, so linear is a guess; choose with --ease (easy is Easy Ease), or for "
		          "the true easing export "
		          "Lottie or bake a key on every frame",
		          track_label(baker->pool, sparse));
	if (by_rows && (!ease_is_linear(&options->ease) || options->path == PATH_CURVED))
		diag_warn(baker->diag, track_place(by_rows),
		          "the times are evenly spaced, so each row is one frame at %g fps "
		          "and is not eased or curved; if the rows are keys, give --source-fps",
		          rate_fps(by_rows->source->rate));
	return true;
}
