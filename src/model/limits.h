/* The most that one run takes on. script/script.h has the limits on expressions. The manual lists
 * the same figures. */
#ifndef MODEL_LIMITS_H
#define MODEL_LIMITS_H

enum {
	LIMIT_FILE_MIB = 512,
	LIMIT_JSON_MIB = 32,
	LIMIT_TRACKS = 1000000,
	LIMIT_CHANNELS = 4096,
	LIMIT_MOVES = 4096,
	LIMIT_LAYERS = 4096,     /* of a rig */
	LIMIT_IMAGES = 100000,   /* in all of a rig's sequences */
	LIMIT_EVENTS = 32767,    /* an id is an int, which may have 16 bits */
	LIMIT_VALUES = 50000000, /* samples times channels */
	LIMIT_PRECOMP_DEPTH = 64,
	LIMIT_PARENT_DEPTH = 256,
	LIMIT_CHUNK_DEPTH = 256
};

#endif
