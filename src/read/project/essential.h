/* Essential Properties. A composition offers controllers, each of which leads to a property in it
 * or in a precomp of it. A layer that shows the composition may set each one for itself. */
#ifndef READ_PROJECT_ESSENTIAL_H
#define READ_PROJECT_ESSENTIAL_H

#include "read/project/layer.h"

/* One step of the way from a layer down to a property. */
typedef struct {
	const char *match;
	double index; /* from 0, in a list that the artist orders */
} Step;

typedef struct Controller {
	const Item *item; /* the composition that holds the property; NULL if that is not known */
	const char *layer_id;
	Step *way;
	size_t steps;
	const struct Controller *next; /* another property that the same id sets */
} Controller;

/* A value that is in force. */
typedef struct {
	const Controller *controller;
	Member member; /* it has the match name of its target */
	const char *name;
} Setting;

typedef struct {
	Setting *items;
	size_t count;
} Settings;

/* A lane of a property, or all of it, and how a value for it is stored. */
typedef struct {
	Property *property; /* NULL if there is none */
	int lane;
	bool is_axis; /* only that lane is meant */
	Kind kind;
	Scaling scaling;
} Target;

/* Follows the way. A number that a shape lacks, being at its default, is added to it. */
Target target_at(Pool *pool, Layer *layer, const Controller *controller);

/* Gives the difference to each property of the layer that has this match name. */
void targets_spoil(Layer *layer, const char *match, const char *difference);

#endif
