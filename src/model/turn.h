/* A 3D layer's Orientation between two keys. */
#ifndef MODEL_TURN_H
#define MODEL_TURN_H

/* The three angles at a share of the shortest rotation from one set to another. Like lottie-web, it
 * reads them as heading, attitude and bank. */
void turn_between(const double *from, const double *to, double share, double *angles);

#endif
