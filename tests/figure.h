/* Where the layers of a made-up figure are, worked out with plain matrices. The tests hold rigs and
 * World tracks to this. It shares no code with the tool. */
#ifndef TESTS_FIGURE_H
#define TESTS_FIGURE_H

#include <math.h>

#define RADIANS(degrees) ((degrees) * (3.14159265358979323846 / 180))

enum { AXIS_X, AXIS_Y, AXIS_Z, SHIFT, MATRIX_SIZE };

/* A column of (x, y, z, 1) is multiplied on the right. */
typedef struct {
	double of[MATRIX_SIZE][MATRIX_SIZE];
} Matrix;

/* A layer's transform, in the units that an animator types. */
typedef struct {
	double anchor[3], position[3], scale[3], rotation, skew, skew_axis, opacity;
	double x_rotation, y_rotation, orientation[3];
} Stance;

/* A layer that goes evenly from one stance to another. */
typedef struct Limb {
	double width, height;
	const struct Limb *parent;
	Stance from, to;
} Limb;

static const Matrix identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

static inline double mix(double from, double to, double share)
{
	return from + (to - from) * share;
}

/* What `first` and then `second` do together. */
static inline Matrix then(Matrix first, Matrix second)
{
	Matrix both = {0};
	for (int row = 0; row < MATRIX_SIZE; row++)
		for (int column = 0; column < MATRIX_SIZE; column++)
			for (int i = 0; i < MATRIX_SIZE; i++)
				both.of[row][column] += second.of[row][i] * first.of[i][column];
	return both;
}

static inline Matrix turning(int from, int toward, double degrees)
{
	Matrix turn = identity;
	turn.of[from][from] = turn.of[toward][toward] = cos(RADIANS(degrees));
	turn.of[toward][from] = sin(RADIANS(degrees));
	turn.of[from][toward] = -sin(RADIANS(degrees));
	return turn;
}

/* What --scale and the flips, then --rotate, then --offset do to a picture. */
static inline Matrix editing(double scale_x, double scale_y, double degrees, double x, double y)
{
	Matrix stretch = identity, shift = identity;
	stretch.of[AXIS_X][AXIS_X] = scale_x;
	stretch.of[AXIS_Y][AXIS_Y] = scale_y;
	shift.of[AXIS_X][SHIFT] = x;
	shift.of[AXIS_Y][SHIFT] = y;
	return then(then(stretch, turning(AXIS_X, AXIS_Y, degrees)), shift);
}

/* From the layer's own pixels to the screen, `share` of the way through its motion. */
static inline Matrix limb_matrix(const Limb *limb, double share)
{
	const Stance *from = &limb->from, *to = &limb->to;
	Matrix place = identity, stretch = identity, lean = identity, shift = identity;
	double orientation[3], skew_axis = mix(from->skew_axis, to->skew_axis, share);
	for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
		place.of[axis][SHIFT] = -mix(from->anchor[axis], to->anchor[axis], share);
		stretch.of[axis][axis] = mix(from->scale[axis], to->scale[axis], share) / 100;
		shift.of[axis][SHIFT] = mix(from->position[axis], to->position[axis], share);
		orientation[axis] = mix(from->orientation[axis], to->orientation[axis], share);
	}
	lean.of[AXIS_X][AXIS_Y] = -tan(RADIANS(mix(from->skew, to->skew, share)));
	const Matrix steps[] = {stretch,
	                        turning(AXIS_X, AXIS_Y, skew_axis),
	                        lean,
	                        turning(AXIS_X, AXIS_Y, -skew_axis),
	                        turning(AXIS_X, AXIS_Y, mix(from->rotation, to->rotation, share)),
	                        turning(AXIS_Z, AXIS_X, mix(from->y_rotation, to->y_rotation, share)),
	                        turning(AXIS_Y, AXIS_Z, mix(from->x_rotation, to->x_rotation, share)),
	                        turning(AXIS_X, AXIS_Y, orientation[AXIS_Z]),
	                        turning(AXIS_Z, AXIS_X, orientation[AXIS_Y]),
	                        turning(AXIS_Y, AXIS_Z, orientation[AXIS_X]),
	                        shift,
	                        limb->parent ? limb_matrix(limb->parent, share) : identity};
	for (unsigned i = 0; i < sizeof steps / sizeof *steps; i++)
		place = then(place, steps[i]);
	return place;
}

/* One coordinate of where the point (u, v) lands. */
static inline double landing(const Matrix *matrix, int axis, double u, double v)
{
	const double *row = matrix->of[axis];
	return row[AXIS_X] * u + row[AXIS_Y] * v + row[SHIFT];
}

/* How far apart two matrices put the worst of a layer's corners. */
static inline double corner_gap(const Limb *limb, Matrix a, Matrix b)
{
	double worst = 0;
	for (int corner = 0; corner < 4; corner++) {
		double u = corner % 2 ? limb->width : 0, v = corner / 2 ? limb->height : 0;
		double gap = hypot(landing(&a, AXIS_X, u, v) - landing(&b, AXIS_X, u, v),
		                   landing(&a, AXIS_Y, u, v) - landing(&b, AXIS_Y, u, v));
		if (gap > worst || isnan(gap))
			worst = gap;
	}
	return worst;
}

#endif
