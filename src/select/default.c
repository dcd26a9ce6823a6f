/* The tracks that are taken when there is no --select. */
#include "model/idiom.h"
#include "select/selector.h"

/* In the order that they are tried. */
typedef enum {
	TAKE_KEYED, /* the main tracks that have keys */
	TAKE_OTHER, /* what has keys inside a layer, or an expression as plain as time * 90 */
	TAKE_REST,  /* all else that moves: by another expression, or Time Remap on footage */
	TAKE_STILL  /* every main track */
} Choice;

/* Whether its keys change, or its expression is as plain as time * 90. */
static bool moves_plainly(const Selector *selector, const Property *property)
{
	for (int lane = 0; lane < property->lane_count && !ignores_expressions(selector); lane++)
		if (property->lanes[lane]->expression &&
		    idiom_of(property->lanes[lane]->expression).rate != 0)
			return true;
	return property_changes(property, ANY_COMPONENT);
}

static bool is_chosen(Selector *selector, const Track *track, Choice choice)
{
	if (track->derived || !track->property->lane_count)
		return false;
	if (choice == TAKE_OTHER)
		return track->instance && track->rank != RANK_LATE &&
		       moves_plainly(selector, track->property);
	if (choice == TAKE_REST)
		return track->instance && !track_is_still(selector->evaluator, track) &&
		       is_usable(selector, track);
	return track->rank == RANK_MAIN &&
	       (choice == TAKE_STILL || track_keys(track) || track->property->fault);
}

/* A main track that only an expression moves. One as plain as time * 90 is TAKE_OTHER's. */
static bool is_driven(Selector *selector, const Track *track)
{
	return track->type == TRACK_PROPERTY && track->rank == RANK_MAIN && !track->derived &&
	       property_has_expression(track->property) && !track_keys(track) &&
	       !moves_plainly(selector, track->property) && is_chosen(selector, track, TAKE_REST);
}

static Choice choose(Selector *selector, const Source *source)
{
	for (Choice choice = TAKE_KEYED; choice < TAKE_STILL; choice++)
		for (size_t t = 0; t < source->track_count; t++)
			if (is_chosen(selector, source->tracks[t], choice))
				return choice;
	return TAKE_STILL;
}

/* Layers do not belong in one row unless the user says so. Joined files may each give one. */
static bool has_one_layer(Selector *selector, const Source *source, Choice choice)
{
	Map seen = {.pool = selector->pool}, counts = {.pool = selector->pool};
	const Source *crowded = NULL;
	const Instance *firsts[NAMES_LISTED];
	NameList layers = {0};
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (!track->instance || !is_chosen(selector, track, choice) ||
		    !map_add(&seen, track->instance->owner, ""))
			continue;
		if (layers.count < NAMES_LISTED)
			firsts[layers.count] = track->instance->owner;
		layers.count++;
		if (!map_add(&counts, track->source, "") && !crowded)
			crowded = track->source;
	}
	if (!crowded || (selector->options->per_layer && choice != TAKE_STILL))
		return true;
	Place place = {.file = crowded->file};
	if (choice == TAKE_STILL)
		return diag_error(selector->diag, place, "the %zu layers have no keys; %s", layers.count,
		                  advise_motion(selector, source));
	/* Three uses of one precomp would otherwise read 'Eye', 'Eye' and 'Eye'. */
	TrackIndex index = track_index(selector->pool, source);
	for (size_t i = 0; i < layers.count && i < NAMES_LISTED; i++)
		layers.names[i] = layer_spec(selector->pool, &index, firsts[i]);
	return diag_error(selector->diag, place, "%zu layers %s (%s); %s", layers.count,
	                  choice == TAKE_KEYED ? "have keys" : "are animated",
	                  names_text(selector->pool, &layers, "'"), advise_motion(selector, source));
}

/* The layers that have a chosen track. */
static Map chosen_layers(Selector *selector, const Source *source, Choice choice)
{
	Map layers = {.pool = selector->pool};
	for (size_t t = 0; t < source->track_count; t++)
		if (source->tracks[t]->instance && is_chosen(selector, source->tracks[t], choice))
			*map_slot(&layers, source->tracks[t]->instance->owner, "") = 1;
	return layers;
}

static bool is_taken(Selector *selector, const Track *track, Choice choice, const Map *layers)
{
	return is_chosen(selector, track, choice) ||
	       (is_driven(selector, track) &&
	        (selector->options->per_layer || map_get(layers, track->instance->owner, "")));
}

/* Motion that the user should hear of if it is not taken. left_out.c tells of what is inside the
 * other layers. */
static bool is_worth_a_note(Selector *selector, const Track *track, const Map *layers)
{
	if (track->type != TRACK_PROPERTY)
		return false;
	const Property *property = track->property;
	if (property->node || property == &property->layer->properties[LAYER_TIME_REMAP])
		return is_chosen(selector, track, TAKE_OTHER) &&
		       map_get(layers, track->instance->owner, "");
	return is_chosen(selector, track, TAKE_OTHER) || is_chosen(selector, track, TAKE_REST);
}

static void note_left_out(Selector *selector, const Source *source, Choice choice,
                          const Map *layers)
{
	Pool *pool = selector->pool;
	const Track *first = NULL;
	size_t count = 0;
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (!is_worth_a_note(selector, track, layers) || is_taken(selector, track, choice, layers))
			continue;
		if (!first)
			first = track;
		count++;
		if (track->rank == RANK_INNER)
			*map_slot(&selector->noted_inside, track->instance->owner->layer, "") = 1;
	}
	if (!first || !is_first_telling(selector, NULL, "moves too"))
		return;
	TrackIndex index = track_index(pool, source);
	const char *spec = spec_shortest(pool, &index, first, 2), *remedy = "choose with --select";
	if (all_sources_have(selector, spec) && is_usable(selector, first) &&
	    !selector->options->per_layer)
		remedy =
		    pool_printf(pool, "to take it instead:%s",
		                diag_command(selector->diag, "",
		                             pool_printf(pool, "--select %s", str_shell_word(pool, spec))));
	diag_note(selector->diag, track_place(first), "%s%s moves too, and is left out; %s",
	          diag_name(selector->diag, track_label(pool, first)),
	          count > 1 ? pool_printf(pool, " (with %zu more)", count - 1) : "", remedy);
}

/* Clipboard text gives no value for an expression that has no keys. */
static bool is_bare_expression(const Track *track)
{
	return track->type == TRACK_TEXT && (track->property->has_bare_expression ||
	                                     property_has_unknown_expression(track->property));
}

static bool tell_of_damage(Selector *selector, const Track *track, const char *label)
{
	if (is_usable(selector, track))
		return false;
	diag_warn(selector->diag, track_place(track),
	          "%s is left out, as its expression reads a property that is damaged; %s", label,
	          track->source->facts.remedy);
	return true;
}

/* Whether it has said that this track, which is not taken, has an expression that may move it. */
static bool tell_of_expression(Selector *selector, const Selection *selection, const Track *track)
{
	if (track->rank != RANK_MAIN || track->derived || !property_has_expression(track->property) ||
	    (selection->count && ignores_expressions(selector)))
		return false;
	const char *label = diag_name(selector->diag, track_label(selector->pool, track));
	if (is_bare_expression(track)) {
		diag_report(selector->diag, selection->count ? LEVEL_WARNING : LEVEL_ERROR,
		            track_place(track), "%s has an expression and no keys%s; %s", label,
		            selection->count ? ", so it is left out" : "", EXPRESSION_REMEDY);
		return true;
	}
	const char *refusal = track->type == TRACK_PROPERTY ? refusal_behind(selector, track) : NULL;
	if (!refusal)
		return track->type == TRACK_PROPERTY && tell_of_damage(selector, track, label);
	if (evaluator_policy(selector->evaluator) == EXPRESSIONS_RUN)
		diag_warn(selector->diag, track_place(track), "%s is left out, as %s.\n%s", label, refusal,
		          refusal_remedies(selector));
	else
		diag_note(selector->diag, track_place(track), "%s is left out, as %s", label, refusal);
	return true;
}

bool select_by_default(Selector *selector, Selection *selection)
{
	const Source *source = selection->source;
	Choice choice = choose(selector, source);
	if (!has_one_layer(selector, source, choice))
		return false;
	Map layers = chosen_layers(selector, source, choice);
	for (size_t t = 0; t < source->track_count; t++)
		if (is_taken(selector, source->tracks[t], choice, &layers) &&
		    !select_track(selector, selection, source->tracks[t], true))
			return false;
	bool is_told = false;
	for (size_t t = 0; t < source->track_count && !is_told; t++)
		if (!is_taken(selector, source->tracks[t], choice, &layers))
			is_told = tell_of_expression(selector, selection, source->tracks[t]);
	if (!is_told && !selection->count)
		diag_report(
		    selector->diag, LEVEL_ERROR, (Place){.file = source->file},
		    "no track has keys; in After Effects, select the keyframes and copy them again");
	note_left_out(selector, source, choice, &layers);
	return selection->count;
}

void warn_of_layout(Selector *selector, const Selections *selections)
{
	Pool *pool = selector->pool;
	const Selection *selection = selections->items;
	const Channel *channels = selection->channels;
	bool from_table = true;
	for (size_t c = 0; c < selection->count; c++)
		from_table = from_table && channels[c].track->source->facts.has_columns;
	if (from_table || selection->count == 1 ||
	    (selection->count == 2 && channel_owner(&channels[0]) == channel_owner(&channels[1])))
		return;
	Buffer pins = {.pool = pool};
	bool is_split = selector->options->per_layer && selector->sources->count == 1;
	for (size_t s = 0; s < (is_split ? selections->count : 1); s++)
		buffer_printf(&pins, "%s%s", s ? " " : "", pinning_options(pool, &selections->items[s]));
	diag_warn(selector->diag, (Place){.file = selection->source->file},
	          "new keys in the input could change the table's layout (%s), so --strict asks you to "
	          "pin it:%s",
	          channel_names(pool, channels, selection->count),
	          diag_command(selector->diag, "", buffer_text(&pins)));
}
