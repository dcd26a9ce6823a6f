#include "base/trig.h"

#include "base/arith.h"

/* Taylor's series, reduced to the eighth of a turn on either side of an axis. */
static double sine(double angle, int more_quarters)
{
	if (!(fabs(angle) < 0x1p52))
		return NAN;
	angle -= 360 * rint(angle / 360);
	double quarters = round(angle / 90), x = (angle - 90 * quarters) * RADIANS_PER_DEGREE, sum = 1;
	int quadrant = ((int)quarters + 4 + more_quarters) % 4, odd = quadrant % 2;
	for (int n = 19 - odd; n > 1; n -= 2)
		sum = 1 - sum * x * x / (n * (n - 1));
	return (odd ? sum : sum * x) * (quadrant < 2 ? 1 : -1);
}

double sin_degrees(double angle)
{
	return sine(angle, 0);
}

double cos_degrees(double angle)
{
	return sine(angle, 1);
}

/* For slopes from 0 to 1. Halving the angle twice makes the series converge quickly. */
static double arctangent(double slope)
{
	double sum = 0;
	for (int i = 0; i < 2; i++)
		slope /= 1 + sqrt(1 + slope * slope);
	for (int n = 25; n > 0; n -= 2)
		sum = 1.0 / n - sum * slope * slope;
	return 4 * sum * slope / RADIANS_PER_DEGREE;
}

double atan2_degrees(double y, double x)
{
	if (x == 0 && y == 0)
		return 0;
	double angle = fabs(y) <= fabs(x) ? arctangent(fabs(y / x)) : 90 - arctangent(fabs(x / y));
	if (x < 0)
		angle = 180 - angle;
	return y < 0 ? -angle : angle;
}

double nearest_turn(double angle, double near, double turn)
{
	double turns = (near - angle) / turn;
	return fabs(turns) <= 0.5 ? angle : angle + turn * round(turns);
}
