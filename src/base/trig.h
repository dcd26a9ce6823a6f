/* Angles in degrees. These use only operations that IEEE 754 defines exactly, so they give the same
 * bits on every system, which libm does not promise. Quarter turns are exact. */
#ifndef BASE_TRIG_H
#define BASE_TRIG_H

#define RADIANS_PER_DEGREE 0.017453292519943295

double sin_degrees(double angle);
double cos_degrees(double angle);

/* From -180 to 180; 0 for the origin. */
double atan2_degrees(double y, double x);

/* `angle`, plus the whole turns that bring it nearest to `near`. A turn is 360 degrees. */
double nearest_turn(double angle, double near, double turn);

#endif
