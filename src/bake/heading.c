/* --heading: the direction in which the first point travels, as one more channel. */
#include "bake/baker.h"
#include "base/trig.h"
#include "model/limits.h"

#include <string.h>

/* A step this small, beside the point's own coordinates, is the noise of arithmetic. */
#define NOISE_SHARE 1e-12

/* A corner this near a right angle or a full reverse is one, whichever way the numbers rounded. */
#define NOISE_DEGREES 1e-4

typedef struct {
	double x, y;
} Step;

typedef struct {
	const Baker *baker;
	size_t x, y; /* channels */
} Point;

static bool has_length(Step step)
{
	return step.x != 0 || step.y != 0;
}

/* A jump is no travel. */
static Step step_at(const Point *point, const Move *move, size_t n)
{
	const double *x = move->samples[point->x] + n, *y = move->samples[point->y] + n;
	Step step = {x[1] - x[0], y[1] - y[0]};
	bool travels = !move_jumps(move, point->x, n) && !move_jumps(move, point->y, n) &&
	               fabs(step.x) + fabs(step.y) > NOISE_SHARE * (fabs(x[0]) + fabs(y[0]));
	return travels ? step : (Step){0};
}

/* The way through a frame. In a loop, the ends see the step on the other side of the join. */
static Step way_at(const Point *point, size_t m, size_t n)
{
	const Move *moves = point->baker->motion->moves, *move = &moves[m];
	const Move *earlier = &moves[neighbour_move(point->baker, m, -1)];
	const Move *later = &moves[neighbour_move(point->baker, m, 1)];
	bool loops = joins_ends(point->baker->options);
	Step in = {0}, out = {0};
	if (n > 0)
		in = step_at(point, move, n - 1);
	else if (loops)
		in = step_at(point, earlier, earlier->steps - 1);
	if (n < move->steps)
		out = step_at(point, move, n);
	else if (loops)
		out = step_at(point, later, 0);
	/* At a bounce, the mean of the two would point sideways. */
	double along = in.x * out.x + in.y * out.y, across = fabs(in.x * out.y - in.y * out.x);
	bool bounces = along < -NOISE_DEGREES * RADIANS_PER_DEGREE * across;
	return bounces ? out : (Step){in.x + out.x, in.y + out.y};
}

/* The way in which the point last travels in move m, if it does. */
static Step last_way(const Point *point, size_t m)
{
	Step way = {0};
	for (size_t n = point->baker->motion->moves[m].steps + 1; n-- && !has_length(way);)
		way = way_at(point, m, n);
	return way;
}

/* For each move of a loop, the way in which the point last travelled before it starts. The first
 * move of a cycle needs the last, so this goes round twice. */
static const Step *ways_before(const Point *point)
{
	size_t count = point->baker->motion->move_count;
	Step *ways = POOL_NEW(point->baker->pool, Step, count);
	for (size_t i = 0; joins_ends(point->baker->options) && i < 2 * count; i++) {
		size_t m = i % count, earlier = neighbour_move(point->baker, m, -1);
		Step way = last_way(point, earlier);
		ways[m] = has_length(way) ? way : ways[earlier];
	}
	return ways;
}

/* The angle of a way that is nearest to the angle before. A way straight back could turn to either
 * side, so that takes the one nearer to 0, and a point that goes to and fro does not wind up. */
static double turn_toward(Step way, double before)
{
	double angle = nearest_turn(atan2_degrees(way.y, way.x), before, 360);
	if (fabs(angle - before) < 180 - NOISE_DEGREES)
		return angle;
	return nearest_turn(angle, before > NOISE_DEGREES ? before - 180 : before + 180, 360);
}

/* Before its first motion, the point faces as the last lap left it, or else already that way. */
static double *headings(const Point *point, size_t m, Step way_before)
{
	size_t steps = point->baker->motion->moves[m].steps;
	double *angles = pool_resize(point->baker->pool, NULL, steps + 1, sizeof(double)), angle = 0;
	bool has_moved = false;
	for (size_t n = 0; n <= steps; n++) {
		Step way = way_at(point, m, n);
		if (n == 0 && joins_ends(point->baker->options) && !has_length(way))
			way = way_before;
		if (has_length(way)) {
			angle = turn_toward(way, angle);
			for (size_t i = 0; !has_moved && i < n; i++)
				angles[i] = angle;
			has_moved = true;
		}
		angles[n] = angle;
	}
	return angles;
}

static bool find_point(const Motion *motion, Point *point)
{
	for (point->x = 0; point->x < motion->channel_count; point->x++) {
		const Channel *channel = &motion->channels[point->x];
		if (channel->track->kind != KIND_POINT || channel_axis(channel) != X)
			continue;
		point->y = motion_sibling(motion, point->x, Y);
		if (point->y != NO_CHANNEL)
			return true;
	}
	return false;
}

/* A copy of an array, with one more item of zeros. */
static void *one_longer(Pool *pool, const void *items, size_t count, size_t size)
{
	return memcpy(pool_alloc(pool, count + 1, size), items, count * size);
}

bool add_heading(Baker *baker)
{
	Pool *pool = baker->pool;
	Motion *motion = baker->motion;
	size_t count = motion->channel_count;
	Point point = {.baker = baker};
	if (!baker->options->heading)
		return true;
	if (!find_point(motion, &point))
		return diag_error(
		    baker->diag, NOWHERE,
		    "--heading needs the x and y of a point, and the channels are %s; select a position",
		    channel_names(pool, motion->channels, count));
	for (size_t c = 0; c < count; c++)
		if (strcmp(motion->channels[c].name, "heading") == 0)
			return diag_error(baker->diag, NOWHERE,
			                  "--heading adds a channel called heading, and there is one already; "
			                  "leave that out with --select, or rename it with --columns");
	if (count == LIMIT_CHANNELS)
		return diag_error(
		    baker->diag, NOWHERE,
		    "--heading makes more channels than the limit of %d; choose fewer with --select",
		    LIMIT_CHANNELS);
	const Track *track = track_heading(pool, motion->channels[point.x].track);
	motion->channels = one_longer(pool, motion->channels, count, sizeof(Channel));
	motion->channels[motion->channel_count++] =
	    (Channel){.name = "heading", .key = "heading", .track = track};
	const Step *ways = ways_before(&point);
	for (size_t m = 0; m < motion->move_count; m++) {
		Move *move = &motion->moves[m];
		move->keys = one_longer(pool, move->keys, count, sizeof(KeyTimes));
		move->jumps = one_longer(pool, move->jumps, count, sizeof(bool *));
		move->samples = one_longer(pool, move->samples, count, sizeof(double *));
		move->samples[count] = headings(&point, m, ways[m]);
		for (size_t n = 0; n < move->steps; n++)
			if (move_jumps(move, point.x, n) || move_jumps(move, point.y, n))
				move_add_jump(pool, move, count, n);
	}
	return true;
}
