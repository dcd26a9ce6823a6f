/* A property: its keys, and the expression over them. */
#ifndef MODEL_PROPERTY_H
#define MODEL_PROPERTY_H

#include "model/keys.h"

/* What an animator keys: the components together, or each with keys of its own. */
typedef struct {
	Keys *parts[MAX_COMPONENTS];
	int part_count;  /* 0 for a track with no keys */
	bool backwards;  /* it plays in reverse, so its keys hold the negatives of their frames */
	bool is_bounded; /* its value is kept from 0 to 100 */
	bool has_bare_expression; /* one with no keys under it */
	bool has_gaps;            /* a table's cells were empty */
	const char *fault;        /* why it could not be read: an error for whatever needs it */
	const char *doubt;        /* an assumption about it: a note for whatever needs it */
} Property;

Property property_of(Keys *keys);

/* As keys_value, with any expression that keybake can evaluate. */
void property_value(Pool *pool, const Property *property, const Guess *guess, double frame,
                    double *value);

/* The number of keys in the part that has most; 0 for a still value. */
size_t property_keys(const Property *property);
/* Whether there is an expression of this form; and one of any form. */
bool property_has_form(const Property *property, ExpressionForm form);
bool property_has_expression(const Property *property);

/* Whether a component ever changes; with ANY_COMPONENT, whether any does. */
#define ANY_COMPONENT (-1)
bool property_changes(const Property *property, int component);

/* Whether it can jump at all; and whether a component does so between two frames, in
 * either order. */
bool property_may_jump(const Property *property, const Guess *guess);
bool property_jumps(const Property *property, const Guess *guess, int component, double a,
                    double b);

static inline double property_frame(const Property *property, const Keys *keys, size_t i)
{
	return property->backwards ? -keys_frame(keys, i) : keys_frame(keys, i);
}

/* Widens first and last to cover the keys. */
void property_extent(const Property *property, double *first, double *last);

#endif
