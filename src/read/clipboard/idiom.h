/* Clipboard text has no scene to run an expression in. A few are known by their whole text. */
#ifndef READ_CLIPBOARD_IDIOM_H
#define READ_CLIPBOARD_IDIOM_H

#include "model/keys.h"

typedef enum {
	IDIOM_BLANK,   /* nothing but comments */
	IDIOM_UNKNOWN, /* it may give anything */
	IDIOM_VALUE,   /* it gives the keys as they are */
	IDIOM_LOOP
} IdiomForm;

typedef struct {
	IdiomForm form;
	Repeat repeat;
} Idiom;

Idiom idiom_of(const char *text);

#endif
