/* The outlines that a Lottie's path has as its values. */
#ifndef READ_LOTTIE_PATH_H
#define READ_LOTTIE_PATH_H

#include "read/lottie/tree.h"

typedef struct {
	Pool *pool;
	Paths paths;
	bool is_closed; /* where an outline does not say */
} PathReading;

/* Adds an outline, and gives its place among the paths. False if it is none. */
bool lottie_path_value(PathReading *reading, const cJSON *json, double *place);

#endif
