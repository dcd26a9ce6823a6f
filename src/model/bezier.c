#include "model/bezier.h"

#include "base/arith.h"

enum { MAX_ITERATIONS = 100, FIRST_PIECES = 4, MAX_HALVINGS = 14 };

#define PARAMETER_TOLERANCE 1e-14
#define LENGTH_TOLERANCE 1e-10 /* of each piece, as a share of the control polygon */

/* A root that is known to lie between low and high. */
typedef struct {
	double low, high, guess;
} Root;

/* One step of Newton's method, or of bisection where that would leave the bracket: slopes of zero
 * are common here. Returns true once the guess has settled. */
static bool root_refine(Root *root, double excess, double slope)
{
	if (excess == 0)
		return true;
	if (excess > 0)
		root->high = root->guess;
	else
		root->low = root->guess;
	double next = slope > 0 ? root->guess - excess / slope : -1;
	if (fabs(next - root->guess) <= PARAMETER_TOLERANCE)
		return true;
	root->guess = next > root->low && next < root->high ? next : (root->low + root->high) / 2;
	return root->high - root->low <= PARAMETER_TOLERANCE;
}

bool ease_is_linear(const Ease *ease)
{
	return ease->x1 == ease->y1 && ease->x2 == ease->y2 && ease->bulge1 == 0 && ease->bulge2 == 0;
}

double ease_value(const Ease *ease, double from, double to, double share)
{
	if (ease_is_linear(ease))
		return from + (to - from) * share;
	Root root = {0, 1, share};
	for (int i = 0; i < MAX_ITERATIONS; i++)
		if (root_refine(&root, bezier_value(0, ease->x1, ease->x2, 1, root.guess) - share,
		                bezier_slope(0, ease->x1, ease->x2, 1, root.guess)))
			break;
	return from + (to - from) * bezier_value(0, ease->y1, ease->y2, 1, root.guess) +
	       bezier_value(0, ease->bulge1, ease->bulge2, 0, root.guess);
}

static double distance(const double *a, const double *b)
{
	double sum = 0;
	for (int axis = 0; axis < ARC_AXES; axis++)
		sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
	return sqrt(sum);
}

static double speed(const Arc *arc, double u)
{
	const double(*p)[ARC_AXES] = arc->points;
	double sum = 0;
	for (int axis = 0; axis < ARC_AXES; axis++) {
		double slope = bezier_slope(p[0][axis], p[1][axis], p[2][axis], p[3][axis], u);
		sum += slope * slope;
	}
	return sqrt(sum);
}

/* Five-point Gauss-Lobatto quadrature. It looks at both ends, so a cusp cannot hide near one. */
static double length(const Arc *arc, double from, double to)
{
	double middle = (from + to) / 2, half = (to - from) / 2, inner = half * sqrt(3.0 / 7);
	return half * ((speed(arc, from) + speed(arc, to)) / 10 + speed(arc, middle) * 32 / 45 +
	               (speed(arc, middle - inner) + speed(arc, middle + inner)) * 49 / 90);
}

/* Each piece is halved until halving no longer changes its length. */
void arc_measure(Arc *arc)
{
	double polygon = 0, width = 1.0 / FIRST_PIECES, from = 0;
	for (int i = 0; i < 3; i++)
		polygon += distance(arc->points[i], arc->points[i + 1]);
	arc->pieces = 0;
	arc->ends[0] = arc->lengths[0] = 0;
	while (from < 1) {
		bool is_last = arc->pieces + 1 == ARC_MAX_PIECES;
		double to = is_last ? 1 : min_of(from + width, 1), middle = (from + to) / 2;
		double piece = length(arc, from, to);
		double change = fabs(length(arc, from, middle) + length(arc, middle, to) - piece);
		if (!is_last && change > LENGTH_TOLERANCE * polygon && width > ldexp(1, -MAX_HALVINGS)) {
			width /= 2;
			continue;
		}
		arc->lengths[arc->pieces + 1] = arc->lengths[arc->pieces] + piece;
		arc->ends[++arc->pieces] = from = to;
		width = min_of(2 * width, 1.0 / FIRST_PIECES);
	}
}

/* Goes `beyond` past the end that control point `end` stands on, away from the others. */
static void extend(const Arc *arc, int end, double beyond, double *point)
{
	const double *tip = arc->points[end], *back = tip;
	for (int i = 1; i < 4 && distance(tip, back) == 0; i++)
		back = arc->points[end ? end - i : i];
	double gap = distance(tip, back);
	for (int axis = 0; axis < ARC_AXES; axis++)
		point[axis] = tip[axis] + (gap > 0 ? (tip[axis] - back[axis]) * beyond / gap : 0);
}

void arc_point(const Arc *arc, double share, double *point)
{
	double total = arc->lengths[arc->pieces], goal = share * total;
	if (!(goal > 0 && goal < total)) {
		extend(arc, goal > 0 ? 3 : 0, goal > 0 ? goal - total : -goal, point);
		return;
	}
	size_t piece = 0;
	while (arc->lengths[piece + 1] < goal)
		piece++;
	double from = arc->ends[piece], to = arc->ends[piece + 1], left = goal - arc->lengths[piece];
	double piece_length = arc->lengths[piece + 1] - arc->lengths[piece];
	Root root = {from, to, from + (to - from) * left / piece_length};
	for (int i = 0; i < MAX_ITERATIONS; i++) {
		double excess = length(arc, from, root.guess) - left;
		if (fabs(excess) <= LENGTH_TOLERANCE * total ||
		    root_refine(&root, excess, speed(arc, root.guess)))
			break;
	}
	const double(*p)[ARC_AXES] = arc->points;
	for (int axis = 0; axis < ARC_AXES; axis++)
		point[axis] = bezier_value(p[0][axis], p[1][axis], p[2][axis], p[3][axis], root.guess);
}
