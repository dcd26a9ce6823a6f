/* One Lottie property to keys, in the old form or the new. */
#ifndef READ_LOTTIE_KEYS_H
#define READ_LOTTIE_KEYS_H

#include "read/lottie/tree.h"

typedef struct {
	Pool *pool;
	Map slots; /* a slot's name, to 1 + its place in slot_list */
	const cJSON **slot_list;
	size_t slot_count;
	Map read_slots; /* a slot as a kind of property, to 1 + its place in read_list */
	Property *read_list;
	size_t read_count;
	Keys *defaults[LAYER_PROPERTIES];
} LottieKeys;

LottieKeys lottie_keys_start(Pool *pool, const cJSON *root);

/* `json` may be NULL, which gives the default. A property that cannot be read gets its `fault`, so
 * that it spoils only the tracks that need it. */
Property lottie_property(LottieKeys *reader, const cJSON *json, LayerProperty which);

#endif
