#include "model/turn.h"

#include "base/arith.h"
#include "base/trig.h"

typedef struct {
	double w, x, y, z;
} Quaternion;

static Quaternion multiply(Quaternion a, Quaternion b)
{
	return (Quaternion){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
	                    a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
	                    a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
	                    a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

static Quaternion from_angles(const double *angles)
{
	Quaternion heading = {.w = cos_degrees(angles[0] / 2), .y = sin_degrees(angles[0] / 2)};
	Quaternion attitude = {.w = cos_degrees(angles[1] / 2), .z = sin_degrees(angles[1] / 2)};
	Quaternion bank = {.w = cos_degrees(angles[2] / 2), .x = sin_degrees(angles[2] / 2)};
	return multiply(multiply(heading, attitude), bank);
}

void turn_between(const double *from, const double *to, double share, double *angles)
{
	Quaternion start = from_angles(from);
	Quaternion way = multiply((Quaternion){start.w, -start.x, -start.y, -start.z}, from_angles(to));
	double sine = sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
	double half = share * atan2_degrees(sine, fabs(way.w));
	double axis = sine > 0 ? sin_degrees(half) / copysign(sine, way.w) : 0;
	Quaternion q =
	    multiply(start, (Quaternion){cos_degrees(half), way.x * axis, way.y * axis, way.z * axis});
	double up = 2 * (q.x * q.y + q.z * q.w);
	angles[0] = atan2_degrees(2 * (q.y * q.w - q.x * q.z), 1 - 2 * (q.y * q.y + q.z * q.z));
	angles[1] = atan2_degrees(up, sqrt(max_of(0, 1 - up * up)));
	angles[2] = atan2_degrees(2 * (q.x * q.w - q.y * q.z), 1 - 2 * (q.x * q.x + q.z * q.z));
}
