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
	Keys *defaults[TRANSFORM_MEMBERS];
} LottieKeys;

LottieKeys lottie_keys_start(Reader *file, const cJSON *root);

/* A property that cannot be read gets a `fault`, so that it spoils only the tracks that need it. */

/* A layer's Time Remap. `json` may be NULL. */
Property lottie_remap(LottieKeys *reader, const cJSON *json);

/* A number inside a layer. */
Property lottie_number(LottieKeys *reader, const cJSON *json, PropertyType type, int components,
                       Kind kind);

/* For node_set_path. The oldest exports say beside a path whether it is closed, and not in it. */
Property lottie_path(LottieKeys *reader, const cJSON *json, bool is_closed);

/* Fills in a layer's transform from `ks`, or a shape group's from its `tr`. Either may be NULL. */
void lottie_transform(LottieKeys *reader, const cJSON *json, Transform *transform);

/* Adds the layer's shapes, masks and effects to its nodes. */
void lottie_inner(LottieKeys *reader, const cJSON *json, Layer *layer);

#endif
