/* A 3D layer's Orientation between two keys. */
#ifndef MODEL_TURN_H
#define MODEL_TURN_H

/* The three angles at a share of the shortest rotation from one set to another. Each set stands for
 * the product Rx Ry Rz, in After Effects and in lottie-web alike. */
void turn_between(const double *from, const double *to, double share, double *angles);

#endif
