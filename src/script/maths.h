/* JavaScript's Math, in radians. These use only operations that IEEE 754 defines exactly, so they
 * give the same bits on every system, which libm does not promise. For those that it has exactly,
 * such as floor and sqrt, call libm. */
#ifndef SCRIPT_MATHS_H
#define SCRIPT_MATHS_H

#define MATHS_PI 3.141592653589793

/* Past 2^50 radians, where doubles are a quarter of a radian apart, these lose all accuracy. */
double maths_sin(double x);
double maths_cos(double x);
double maths_tan(double x);

double maths_asin(double x);
double maths_acos(double x);
double maths_atan(double x);
double maths_atan2(double y, double x);

double maths_exp(double x);
double maths_log(double x);
double maths_log2(double x);
double maths_log10(double x);
double maths_pow(double x, double y);
double maths_cbrt(double x);
double maths_hypot(double x, double y);

double maths_sinh(double x);
double maths_cosh(double x);
double maths_tanh(double x);

/* Halves go up, so -2.5 gives -2. */
double maths_round(double x);
double maths_sign(double x);

#endif
