/* Cuts the sources into moves, and chooses the frames at which each is sampled. */
#include "bake/baker.h"
#include "model/limits.h"
#include "scene/depends.h"

static bool choose_rate(Baker *baker)
{
	const Source *first = baker->selections->channels->track->source, *warned = NULL;
	Rate chosen = baker->options->rate;
	for (size_t s = 0; s < baker->selection_count; s++) {
		for (size_t c = 0; c < baker->selections[s].count; c++) {
			const Source *source = baker->selections[s].channels[c].track->source;
			Place place = {.file = source->file};
			if (!source->rate.num && (!warned || warned->file != source->file)) {
				diag_warn(baker->diag, place,
				          "the input gives no frame rate, so it is taken as %u fps; give "
				          "the true one with --source-fps",
				          RATE_DEFAULT.num);
				warned = source;
			}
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
static Grid extent(const Selection *selection, bool by_keys)
{
	Grid grid = {.rate = source_rate(selection->source), .first = INFINITY, .last = -INFINITY};
	for (size_t c = 0; c < selection->count; c++) {
		const Track *track = selection->channels[c].track;
		double first = INFINITY, last = -INFINITY;
		double scale = rate_fps(grid.rate) / rate_fps(source_rate(track->source));
		if (track->source->facts.has_span && !by_keys) {
			first = track->source->first;
			last = track->source->last;
		} else if (track->instance) {
			world_key_extent(track, &first, &last);
		} else {
			property_extent(track->property, &first, &last);
		}
		grid.first = min_of(grid.first, frame_snap(first * scale));
		grid.last = max_of(grid.last, frame_snap(last * scale));
	}
	return grid;
}

static Grid usual_extent(const Selection *selection)
{
	Grid grid = extent(selection, false);
	if (grid.first > grid.last)
		grid.first = grid.last = 0;
	return grid;
}

static bool key_extent(Baker *baker, const Selection *selection, Grid *grid)
{
	*grid = extent(selection, true);
	return grid->first <= grid->last ||
	       diag_error(baker->diag, (Place){.file = selection->source->file},
	                  "--range keys has nothing to act on, since nothing selected in %s has keys; "
	                  "--list shows which tracks do",
	                  selection->source->name);
}

static void add_cut(Baker *baker, const Selection *selection, const char *name, Grid grid)
{
	POOL_APPEND(baker->pool, baker->cuts, baker->cut_count, (Cut){selection, name, grid});
}

static bool cut_ranges(Baker *baker)
{
	const BakeOptions *options = baker->options;
	const Selection *selection = baker->selections;
	Grid full = usual_extent(selection);
	if (baker->selection_count > 1)
		return diag_error(baker->diag, (Place){.file = selection->source->file},
		                  "--range cuts one move, and this holds %zu; keep one, or use --join",
		                  baker->selection_count);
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
		add_cut(baker, selection, range->name ? range->name : name, grid);
		baker->motion->named |= range->name != NULL;
	}
	return true;
}

static bool cut_source(Baker *baker, const Selection *selection)
{
	const Source *source = selection->source;
	Grid grid = usual_extent(selection);
	baker->motion->named |= baker->options->markers || source->is_named;
	if (baker->options->range_count && !key_extent(baker, selection, &grid))
		return false;
	if (!baker->options->markers) {
		add_cut(baker, selection, source->name, grid);
		return true;
	}
	size_t before = baker->cut_count;
	for (const Marker *m = source->markers; m && m < source->markers + source->marker_count; m++) {
		grid.first = m->first;
		grid.last = m->last;
		if (!(m->is_instant && baker->options->events))
			add_cut(baker, selection, m->name, grid);
	}
	return baker->cut_count > before ||
	       diag_error(baker->diag, (Place){.file = source->file},
	                  "--markers has nothing to act on, since this input has no composition "
	                  "markers%s; cut moves with --range",
	                  source->marker_count ? " with a duration, and --events takes the others"
	                                       : "");
}

/* Sets each grid's steps. Nothing is allocated for a table until all of it is known to fit. */
static bool space_cuts(Baker *baker)
{
	const BakeOptions *options = baker->options;
	const Motion *motion = baker->motion;
	double values = 0;
	if (baker->cut_count > LIMIT_MOVES)
		return diag_error(baker->diag, NOWHERE,
		                  "more moves than the limit of %d; split them over several runs",
		                  LIMIT_MOVES);
	for (Cut *cut = baker->cuts; cut < baker->cuts + baker->cut_count; cut++) {
		Grid *grid = &cut->grid;
		grid->num = (double)grid->rate.num * motion->rate.den;
		grid->den = (double)grid->rate.den * motion->rate.num;
		double length = grid->last - grid->first,
		       exact = frame_snap(length * grid->den / grid->num);
		double steps = max_of(1, joins_ends(options) ? round_away(exact) : ceil(exact));
		if (joins_ends(options) && steps != exact) {
			grid->num = length;
			grid->den = steps;
		}
		if (options->loop == LOOP_WRAP && !rate_equal(grid->rate, motion->rate) &&
		    cut == baker->cuts)
			diag_warn(
			    baker->diag, NOWHERE,
			    "--loop wrap adds one step at %g fps, not one frame at the source's %g, so the "
			    "cycle's length changes; to keep the length, run with --loop wrap -o loop.csv and "
			    "no --fps, then convert loop.csv with --fps",
			    rate_fps(motion->rate), rate_fps(grid->rate));
		values += (steps + 1 + (options->loop == LOOP_WRAP)) * (double)motion->channel_count;
		if (!(values <= LIMIT_VALUES) || !isfinite(length))
			return diag_error(
			    baker->diag, (Place){.file = cut->selection->source->file},
			    "frames %.10g to %.10g at %g fps make more values than the limit of "
			    "%d; check the frames and rates, or take less with --range or --select",
			    grid->first, grid->last, rate_fps(motion->rate), LIMIT_VALUES);
		grid->count = (size_t)steps + 1;
	}
	return true;
}

static bool name_moves(Baker *baker)
{
	Map taken = {.pool = baker->pool};
	for (size_t m = 0; m < baker->cut_count; m++) {
		const char *name = str_slug(baker->pool, baker->cuts[m].name);
		if (!*name)
			name = pool_printf(baker->pool, "move_%zu", m + 1);
		size_t *twin = map_slot(&taken, NULL, name);
		if (*twin)
			return diag_error(baker->diag, NOWHERE,
			                  "the moves '%s' and '%s' would both be named %s; rename one",
			                  baker->cuts[*twin - 1].name, baker->cuts[m].name, name);
		*twin = m + 1;
		baker->motion->moves[m].name = name;
	}
	return true;
}

bool cut_moves(Baker *baker)
{
	Motion *motion = baker->motion;
	bool by_ranges = baker->options->range_count && !bake_cuts_each_source(baker->options);
	bool ok = choose_rate(baker) && (!by_ranges || cut_ranges(baker));
	for (size_t s = 0; ok && !by_ranges && s < baker->selection_count; s++)
		ok = cut_source(baker, &baker->selections[s]);
	if (!ok || !space_cuts(baker))
		return false;
	motion->moves = POOL_NEW(baker->pool, Move, baker->cut_count);
	motion->move_count = baker->cut_count;
	motion->named |= baker->cut_count > 1;
	return name_moves(baker);
}
