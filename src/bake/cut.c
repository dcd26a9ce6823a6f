/* Cuts the sources into moves, and chooses the frames at which each is sampled. */
#include "bake/baker.h"
#include "model/limits.h"

static void report_guessed_rate(const Baker *baker, Place place)
{
	if (baker->options->checks_speed)
		diag_differs(baker->diag, place,
		             "the input gives no frame rate, so --max-speed would check a guess of %u fps; "
		             "give the true one with --source-fps",
		             RATE_DEFAULT.num);
	else
		diag_warn(baker->diag, place,
		          "the input gives no frame rate, so it is taken as %u fps; give the true one with "
		          "--source-fps",
		          RATE_DEFAULT.num);
}

static bool choose_rate(Baker *baker, const Selections *selections)
{
	const Source *first = selections->items->channels->track->source;
	bool is_guessed = false;
	Rate chosen = baker->options->rate;
	for (size_t s = 0; s < selections->count; s++) {
		for (size_t c = 0; c < selections->items[s].count; c++) {
			const Source *source = selections->items[s].channels[c].track->source;
			Place place = {.file = source->file};
			if (!source->rate.num && !is_guessed)
				report_guessed_rate(baker, place);
			is_guessed |= !source->rate.num;
			if (!chosen.num && !rate_equal(source_rate(source), source_rate(first)))
				return diag_error(
				    baker->diag, place,
				    "%s is at %.8g fps, but %s is at %.8g; choose the table's rate with --fps",
				    source->file == first->file ? source->name : "this",
				    rate_fps(source_rate(source)),
				    source->file == first->file ? first->name : first->file,
				    rate_fps(source_rate(first)));
		}
	}
	baker->motion->rate = chosen.num ? chosen : source_rate(first);
	return true;
}

/* From the first key to the last or, unless `by_keys`, over a composition. It is in the frames of
 * the selection's source, and ends before it starts if there are no keys. */
static Grid extent(const Baker *baker, const Selection *selection, bool by_keys)
{
	Grid grid = {.rate = source_rate(selection->source), .first = INFINITY, .last = -INFINITY};
	for (size_t c = 0; c < selection->count; c++) {
		const Track *track = selection->channels[c].track;
		Range frames;
		if (!starts_track(selection->channels, c))
			continue;
		double scale = rate_fps(grid.rate) / rate_fps(source_rate(track->source));
		if (track->source->facts.has_span && !by_keys)
			frames = (Range){track->source->first, track->source->last};
		else if (track->type == TRACK_TEXT)
			frames = property_extent(track->property);
		else
			frames = gauge_key_extent(gauge_of(baker->evaluator, selection->channels[c].probe));
		grid.first = min_of(grid.first, frame_snap(frames.low * scale));
		grid.last = max_of(grid.last, frame_snap(frames.high * scale));
	}
	return grid;
}

static Grid usual_extent(const Baker *baker, const Selection *selection)
{
	Grid grid = extent(baker, selection, false);
	if (grid.first > grid.last)
		grid.first = grid.last = 0;
	return grid;
}

static bool key_extent(Baker *baker, const Selection *selection, Grid *grid)
{
	*grid = extent(baker, selection, true);
	return grid->first <= grid->last ||
	       diag_error(baker->diag, (Place){.file = selection->source->file},
	                  "--range keys has nothing to act on, since nothing selected in %s has keys; "
	                  "--list shows which tracks do",
	                  selection->source->name);
}

/* Keys past the ends of the composition itself never show, so they are not missed. */
static void note_work_area(const Baker *baker, const Selections *selections)
{
	for (size_t s = 0; s < selections->count; s++) {
		const Source *source = selections->items[s].source;
		if (!source->facts.has_compositions || !source->layer_count)
			continue;
		double end = source->layers[0]->layer->composition->frames;
		if (source->first <= 0 && source->last >= end)
			continue;
		Grid keys = extent(baker, &selections->items[s], true);
		if (max_of(keys.first, 0) < source->first || min_of(keys.last, end) > source->last) {
			diag_note(baker->diag, (Place){.file = source->file},
			          "the move is the work area, frames %.10g to %.10g, but the keys run from "
			          "%.10g to %.10g; for all of them, add --range keys",
			          source->first, source->last, keys.first, keys.last);
			return;
		}
	}
}

static void add_move(Baker *baker, const Selection *selection, const char *name, Grid grid)
{
	POOL_APPEND(baker->pool, baker->motion->moves, baker->motion->move_count,
	            (Move){.title = name, .selection = selection, .grid = grid});
}

/* Layers that are cut alike need their own names in those of their moves. */
static const char *part_name(const Baker *baker, const Selection *selection, const char *name)
{
	if (!baker->options->per_layer)
		return name;
	return pool_printf(baker->pool, "%s %s", selection->source->name, name);
}

static bool cut_ranges(Baker *baker, const Selection *selection)
{
	const BakeOptions *options = baker->options;
	Grid full = usual_extent(baker, selection);
	for (const FrameRange *range = options->ranges; range < options->ranges + options->range_count;
	     range++) {
		Grid grid = full;
		grid.first = isnan(range->first) ? full.first : frame_snap(range->first);
		grid.last = isnan(range->last) ? full.last : frame_snap(range->last);
		if (range->by_keys && !key_extent(baker, selection, &grid))
			return false;
		if (grid.first > grid.last)
			return diag_error(baker->diag, NOWHERE,
			                  "--range %s would end before it starts, since the keys run from "
			                  "frame %.10g to %.10g; give both ends",
			                  range->text, full.first, full.last);
		const char *name =
		    pool_printf(baker->pool, "%s%.10g to %s%.10g", grid.first < 0 ? "minus" : "",
		                grid.first, grid.last < 0 ? "minus" : "", grid.last);
		name = part_name(baker, selection, range->name ? range->name : name);
		if (options->per_layer && options->range_count == 1 && !range->name)
			name = selection->source->name;
		add_move(baker, selection, name, grid);
		baker->motion->named |= range->name != NULL || options->per_layer;
	}
	return true;
}

static bool cut_source(Baker *baker, const Selection *selection)
{
	const Source *source = selection->source;
	Grid grid = usual_extent(baker, selection);
	baker->motion->named |= baker->options->markers || source->is_named;
	if (baker->options->range_count && !key_extent(baker, selection, &grid))
		return false;
	if (!baker->options->markers) {
		add_move(baker, selection, source->name, grid);
		return true;
	}
	const Marker *uncut = NULL;
	size_t before = baker->motion->move_count;
	for (const Marker *m = source->markers; m && m < source->markers + source->marker_count; m++) {
		grid.first = m->first;
		grid.last = m->last;
		if (m->is_instant && baker->options->events)
			continue;
		if (!m->is_joined)
			add_move(baker, selection, part_name(baker, selection, m->name), grid);
		else if (!uncut)
			uncut = m;
	}
	if (uncut)
		diag_note(baker->diag, NOWHERE,
		          "with --join, only the first file that has markers cuts the moves, so the marker "
		          "'%s' of a later one cuts none",
		          uncut->name);
	return baker->motion->move_count > before ||
	       diag_error(baker->diag, (Place){.file = source->file},
	                  "--markers has nothing to act on, since this input has no composition "
	                  "markers%s; cut moves with --range",
	                  source->marker_count ? " with a duration, and --events takes the others"
	                                       : "");
}

/* Sets each grid's steps. Nothing is allocated for a table until all of it is known to fit. */
static bool space_moves(Baker *baker)
{
	const BakeOptions *options = baker->options;
	const Motion *motion = baker->motion;
	double values = 0;
	if (baker->motion->move_count > LIMIT_MOVES)
		return diag_error(baker->diag, NOWHERE,
		                  "more moves than the limit of %d; split them over several runs",
		                  LIMIT_MOVES);
	for (Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		Grid *grid = &move->grid;
		grid->num = (double)grid->rate.num * motion->rate.den;
		grid->den = (double)grid->rate.den * motion->rate.num;
		/* --loop wrap adds a frame of the source, in which the grid stays on its last. */
		double length = grid->last - grid->first + (options->loop == LOOP_WRAP);
		double exact = frame_snap(length * grid->den / grid->num);
		double steps = max_of(1, joins_ends(options) ? round(exact) : ceil(exact));
		if (joins_ends(options) && steps != exact) {
			grid->num = length;
			grid->den = steps;
		}
		double own = (steps + 1) * (double)motion->channel_count;
		values += own;
		if (own <= LIMIT_VALUES && values > LIMIT_VALUES)
			return diag_error(baker->diag, NOWHERE,
			                  "the %zu moves make more values than the limit of %d; split them "
			                  "over several runs, or take less with --select",
			                  motion->move_count, LIMIT_VALUES);
		if (!(own <= LIMIT_VALUES) || !isfinite(length))
			return diag_error(
			    baker->diag, (Place){.file = move->selection->source->file},
			    "frames %.10g to %.10g at %g fps make more values than the limit of "
			    "%d; check the frames and rates, or take less with --range or --select",
			    grid->first, grid->last, rate_fps(motion->rate), LIMIT_VALUES);
		move->steps = (size_t)steps;
		grid->count = move->steps + 1;
	}
	return true;
}

/* Turns the names that people gave the moves into identifiers. */
static bool name_moves(Baker *baker)
{
	Move *moves = baker->motion->moves;
	size_t count = baker->motion->move_count;
	Map taken = {.pool = baker->pool};
	for (size_t m = 0; m < count; m++) {
		const char *name = str_slug(baker->pool, moves[m].title);
		if (!*name)
			name = pool_printf(baker->pool, "move_%zu", m + 1);
		size_t *twin = map_slot(&taken, NULL, name);
		if (*twin)
			return diag_error(baker->diag, NOWHERE,
			                  "the moves '%s' and '%s' would both be named %s; rename one",
			                  moves[*twin - 1].title, moves[m].title, name);
		*twin = m + 1;
		moves[m].name = name;
	}
	return true;
}

/* Each channel is described as the first source that has its track describes it. */
static void list_channels(const Baker *baker, const Selections *selections)
{
	Motion *motion = baker->motion;
	motion->channel_count = selections->items->count;
	motion->channels = POOL_NEW(baker->pool, Channel, motion->channel_count);
	for (size_t c = 0; c < motion->channel_count; c++) {
		const Selection *selection = selections->items;
		while (selection->channels[c].is_lacking)
			selection++;
		motion->channels[c] = selection->channels[c];
	}
}

bool cut_moves(Baker *baker, const Selections *selections)
{
	Motion *motion = baker->motion;
	const Selection *first = selections->items;
	if (!motion->rig)
		list_channels(baker, selections);
	bool by_ranges = baker->options->range_count && !bake_cuts_each_source(baker->options);
	if (by_ranges && selections->count > 1 && !baker->options->per_layer)
		return diag_error(baker->diag, (Place){.file = first->source->file},
		                  "--range cuts one move, and there are %zu; keep one, or use --range keys "
		                  "to trim them all",
		                  selections->count);
	bool ok = choose_rate(baker, selections);
	for (size_t s = 0; ok && s < selections->count; s++)
		ok = by_ranges ? cut_ranges(baker, &first[s]) : cut_source(baker, &first[s]);
	if (ok && !baker->options->range_count && !baker->options->markers)
		note_work_area(baker, selections);
	motion->named |= motion->move_count > 1;
	return ok && space_moves(baker) && name_moves(baker);
}
