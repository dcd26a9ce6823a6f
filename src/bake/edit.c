/* The edits that move, turn and map values. */
#include "bake/baker.h"
#include "base/trig.h"

void point_factors(const BakeOptions *options, double factors[ARC_AXES])
{
	factors[X] = options->flip_x ? -1 : 1;
	factors[Y] = options->flip_y ? -1 : 1;
	factors[Z] = 1;
	for (int axis = X; options->has_scale && axis <= Z; axis++)
		factors[axis] *= options->scale[axis];
}

void rotate_point(const Baker *baker, size_t x, size_t y)
{
	const Motion *motion = baker->motion;
	double sine = sin_degrees(baker->options->rotate), cosine = cos_degrees(baker->options->rotate);
	motion_rotate_jumps(baker->pool, motion, x, y, baker->options->rotate);
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		double *xs = move->samples[x], *ys = move->samples[y];
		for (size_t n = 0; n <= move->steps; n++) {
			double old_x = xs[n];
			xs[n] = cosine * old_x - sine * ys[n];
			ys[n] = sine * old_x + cosine * ys[n];
		}
	}
}

void scale_and_shift(const Motion *motion, size_t channel, double factor, double shift)
{
	if (factor == 1 && shift == 0)
		return;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		double *samples = move->samples[channel];
		for (size_t n = 0; n <= move->steps; n++)
			samples[n] = samples[n] * factor + shift;
	}
}

/* The axis of a channel that lies in the composition, as an Anchor Point does not; else -1. */
static int position_axis(const Channel *channel)
{
	return channel->track->kind == KIND_POINT ? channel_axis(channel) : -1;
}

/* The same for a channel that --rotate turns, as it does a velocity too. */
static int turned_axis(const Channel *channel)
{
	return channel->track->kind == KIND_VECTOR ? channel_axis(channel) : position_axis(channel);
}

/* Whether an edit would change the channel if its kind were the other one that it may be. A plain
 * track in doubt is either an axis, such as vx, or an angle, such as heading. */
static bool kind_matters(const BakeOptions *options, const Channel *channel)
{
	bool may_be_point = channel->track->kind != KIND_PLAIN || channel_letter(channel);
	if (!may_be_point && !str_ends(channel->name, "x"))
		return options->flip_x != options->flip_y || options->has_rotate;
	return options->has_scale || options->flip_x || options->flip_y || options->has_rotate ||
	       (may_be_point && (options->from_origin || options->has_offset));
}

static void warn_of_doubted_kinds(Baker *baker)
{
	enum { MOST_WARNINGS = 4 }; /* more would only hide the other messages */
	const Motion *motion = baker->motion;
	size_t warnings = 0;
	for (size_t c = 0; c < motion->channel_count; c++) {
		const Track *track = motion->channels[c].track;
		if (track->kind_doubt && starts_track(motion->channels, c) &&
		    kind_matters(baker->options, &motion->channels[c]) && warnings++ < MOST_WARNINGS)
			diag_warn(baker->diag, track_place(track), "%s %s", track_label(baker->pool, track),
			          track->kind_doubt);
	}
}

static bool check_targets(Baker *baker)
{
	const BakeOptions *options = baker->options;
	const Motion *motion = baker->motion;
	bool axes[ARC_AXES] = {false}, positions[ARC_AXES] = {false}, rotation = false, turns = false;
	for (const Channel *channel = motion->channels;
	     channel < motion->channels + motion->channel_count; channel++) {
		if (channel_axis(channel) >= 0)
			axes[channel_axis(channel)] = true;
		if (position_axis(channel) >= 0)
			positions[position_axis(channel)] = true;
		rotation = rotation || channel->track->kind == KIND_ROTATION;
		turns = turns || turned_axis(channel) == X || turned_axis(channel) == Y;
	}
	bool any_position = positions[X] || positions[Y] || positions[Z];
	const struct {
		bool idle;
		const char *option, *target;
	} checks[] = {
	    {options->from_origin && !any_position, "--from-origin", "points other than Anchor Point"},
	    {options->has_scale && !axes[X] && !axes[Y] && !axes[Z], "--scale", "points"},
	    {options->flip_x && !axes[X] && !rotation, "--flip-x", "the x of points, and Rotation"},
	    {options->flip_y && !axes[Y] && !rotation, "--flip-y", "the y of points, and Rotation"},
	    {options->has_rotate && !turns && !rotation, "--rotate",
	     "points other than Anchor Point, and Rotation"},
	    {options->has_offset && !any_position, "--offset", "points other than Anchor Point"},
	    {options->offset[Z] != 0 && !positions[Z], "the third number of --offset",
	     "the z of points"},
	};
	for (size_t i = 0; i < COUNT_OF(checks); i++)
		if (checks[i].idle)
			return diag_error(baker->diag, NOWHERE,
			                  "%s has nothing to act on: it takes %s, and the channels are %s; use "
			                  "--map for other tracks%s",
			                  checks[i].option, checks[i].target,
			                  channel_names(baker->pool, motion->channels, motion->channel_count),
			                  motion->channels->track->source->facts.has_columns
			                      ? ", or if --list shows the wrong kind, which comes from a "
			                        "column's name and unit, rename the column with --columns"
			                      : "");
	return true;
}

static void from_origin(const Motion *motion)
{
	size_t first = 0;
	while (position_axis(&motion->channels[first]) < 0)
		first++;
	for (int axis = 0; axis < ARC_AXES; axis++) {
		size_t origin = motion_sibling(motion, first, axis);
		for (size_t m = 0; origin != NO_CHANNEL && m < motion->move_count; m++) {
			const Move *move = &motion->moves[m];
			double start = move->samples[origin][0];
			for (size_t c = 0; c < motion->channel_count; c++)
				for (size_t n = 0; position_axis(&motion->channels[c]) == axis && n <= move->steps;
				     n++)
					move->samples[c][n] -= start;
		}
	}
}

static void scale_and_flip(Baker *baker)
{
	const BakeOptions *options = baker->options;
	Motion *motion = baker->motion;
	double factors[ARC_AXES];
	bool mirrors = options->flip_x != options->flip_y, warned = false;
	point_factors(options, factors);
	motion->y_up = factors[Y] < 0;
	bool scale_mirrors = options->has_scale && (options->scale[X] < 0) != (options->scale[Y] < 0);
	for (size_t c = 0; c < motion->channel_count; c++) {
		const Channel *channel = &motion->channels[c];
		Kind kind = channel->track->kind;
		if (channel_axis(channel) >= 0) {
			double factor = factors[channel_axis(channel)];
			scale_and_shift(motion, c, kind == KIND_SIZE ? fabs(factor) : factor, 0);
		} else if (kind == KIND_ROTATION) {
			scale_and_shift(motion, c, mirrors ? -1 : 1, options->rotate);
			if (scale_mirrors)
				diag_warn(baker->diag, NOWHERE,
				          "a negative --scale mirrors the points but not %s; to mirror both, make "
				          "the scale positive and use --flip-%c",
				          channel->name, options->scale[X] < 0 ? 'x' : 'y');
			scale_mirrors = false;
		} else if ((kind_is_angle(kind) || kind == KIND_RADIANS) &&
		           (mirrors || options->has_rotate) && !warned) {
			diag_warn(baker->diag, NOWHERE,
			          "flips and --rotate leave %s as it is, since it is no Rotation in degrees "
			          "in the plane; use --map if it should change too",
			          channel->name);
			warned = true;
		}
	}
}

static bool rotate(Baker *baker)
{
	const Motion *motion = baker->motion;
	for (size_t c = 0; c < motion->channel_count; c++) {
		int axis = turned_axis(&motion->channels[c]);
		if (axis != X && axis != Y)
			continue;
		size_t other = motion_sibling(motion, c, axis == X ? Y : X);
		if (other == NO_CHANNEL)
			return diag_error(baker->diag, NOWHERE,
			                  "--rotate needs both the x and the y of a point, and only %s is "
			                  "selected; select both",
			                  motion->channels[c].name);
		if (axis == X)
			rotate_point(baker, c, other);
	}
	return true;
}

bool edit_points(Baker *baker)
{
	const BakeOptions *options = baker->options;
	const Motion *motion = baker->motion;
	warn_of_doubted_kinds(baker);
	if (!check_targets(baker))
		return false;
	if (options->from_origin)
		from_origin(motion);
	scale_and_flip(baker);
	if (options->has_rotate && !rotate(baker))
		return false;
	for (size_t c = 0; c < motion->channel_count; c++)
		if (position_axis(&motion->channels[c]) >= 0)
			scale_and_shift(motion, c, 1, options->offset[position_axis(&motion->channels[c])]);
	return true;
}

bool edit_mappings(Baker *baker)
{
	const BakeOptions *options = baker->options;
	const Motion *motion = baker->motion;
	for (size_t i = 0; i < options->mapping_count; i++) {
		const Mapping *map = &options->mappings[i];
		double from = map->from[1] - map->from[0], to = map->to[1] - map->to[0];
		const bool *flags = channels_match(baker->pool, motion->channels, motion->channel_count,
		                                   &map->spec, "--map", baker->diag);
		if (!flags)
			return false;
		for (size_t c = 0; c < motion->channel_count; c++) {
			if (!flags[c])
				continue;
			motion->channels[c].turn *= fabs(to / from);
			motion->channels[c].mapped =
			    (Range){min_of(map->to[0], map->to[1]), max_of(map->to[0], map->to[1])};
			/* Multiplying first keeps an exact half exact, which matters to the rounding. */
			for (const Move *move = motion->moves; move < motion->moves + motion->move_count;
			     move++)
				for (size_t n = 0; n <= move->steps; n++)
					move->samples[c][n] =
					    map->to[0] + (move->samples[c][n] - map->from[0]) * to / from;
		}
	}
	return true;
}

static Move *move_to_set(Baker *baker, const Setting *setting)
{
	const Motion *motion = baker->motion;
	const char *name = setting->move ? str_slug(baker->pool, setting->move) : NULL;
	for (Move *move = motion->moves; move < motion->moves + motion->move_count; move++)
		if (name ? str_same(move->name, name) : motion->move_count == 1)
			return move;
	diag_report(baker->diag, LEVEL_ERROR, NOWHERE,
	            "--set %s %s; start it with a move's name, such as %s:", setting->text,
	            name ? "names no move" : "does not say which move", motion->moves->name);
	return NULL;
}

bool edit_settings(Baker *baker)
{
	const Motion *motion = baker->motion;
	for (size_t i = 0; i < baker->options->setting_count; i++) {
		const Setting *setting = &baker->options->settings[i];
		Move *move = move_to_set(baker, setting);
		size_t c = 0;
		if (!move)
			return false;
		while (c < motion->channel_count && !str_same(motion->channels[c].name, setting->channel))
			c++;
		if (c == motion->channel_count)
			return diag_error(baker->diag, NOWHERE, "--set %s names no channel; there are %s",
			                  setting->text,
			                  channel_names(baker->pool, motion->channels, motion->channel_count));
		if (setting->frame > move->steps)
			return diag_error(baker->diag, NOWHERE,
			                  "--set %s is past the end; frames run from 0 to %zu, as --format csv "
			                  "shows them",
			                  setting->text, move->steps);
		double *sample = &move->samples[c][setting->frame];
		*sample = setting->value + (setting->nudges ? *sample : 0);
	}
	return true;
}
