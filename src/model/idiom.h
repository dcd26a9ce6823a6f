/* The few expressions that are known by their whole text, without running them. */
#ifndef MODEL_IDIOM_H
#define MODEL_IDIOM_H

#include "model/keys.h"

typedef enum {
	IDIOM_BLANK,   /* nothing but comments */
	IDIOM_UNKNOWN, /* it may give anything */
	IDIOM_VALUE,   /* it gives the keys as they are */
	IDIOM_LOOP,
	IDIOM_TIME, /* time * rate */
	IDIOM_VALUE_AND_TIME
} IdiomForm;

typedef struct {
	IdiomForm form;
	Repeat repeat;
	double rate;
} Idiom;

/* Takes the text bare, or as Bodymovin rewrites it. */
Idiom idiom_of(const char *text);

bool expression_is_blank(const char *text);

#endif
