#include "bake/baker.h"

static bool changes(const Motion *motion, const Move *move)
{
	for (size_t c = 0; c < motion->channel_count; c++)
		for (size_t n = 1; n <= move->steps; n++)
			if (move->samples[c][n] != move->samples[c][0])
				return true;
	return false;
}

static void warn_of_stillness(Baker *baker)
{
	const Motion *motion = baker->motion;
	const char *advice = NULL;
	for (size_t m = 0; m < motion->move_count; m++) {
		if (changes(motion, &motion->moves[m]))
			continue;
		if (!advice)
			advice = motion->move_count > 1 || baker->options->range_count
			             ? "--list shows which tracks have keys, and on which frames"
			             : advise_motion(baker, baker->cuts[m].selection->source);
		diag_warn(baker->diag, NOWHERE, "nothing changes in %s%s; %s",
		          motion->named ? "move " : "this move", motion->named ? motion->moves[m].name : "",
		          advice);
	}
}

/* clang-format off */
static bool bake_tracks(Baker *baker, Sources *sources)
{
	return select_channels(baker, sources) && vet_tracks(baker) && hold_tracks(baker)
	    && check_guesses(baker) && unwrap_angles(baker)
	    && cut_moves(baker) && sample_moves(baker) && place_events(baker)
	    && edit_points(baker) && edit_mappings(baker) && edit_loops(baker) && edit_settings(baker)
	    && add_heading(baker);
}

static bool bake_rig(Baker *baker, Sources *sources)
{
	return select_layers(baker, sources) && vet_tracks(baker) && check_guesses(baker)
	    && cut_moves(baker) && sample_moves(baker) && place_events(baker)
	    && edit_picture(baker) && edit_loops(baker) && reduce_rig(baker);
}
/* clang-format on */

bool bake_moves(Pool *pool, Sources *sources, const BakeOptions *options, Motion *motion,
                Diag *diag)
{
	Baker baker = {.pool = pool, .diag = diag, .options = options, .motion = motion};
	*motion = (Motion){0};
	bool ok = check_chosen(&baker, sources) &&
	          (options->layers ? bake_rig : bake_tracks)(&baker, sources);
	if (ok)
		warn_of_stillness(&baker);
	return ok;
}
