/* How the channels of a table are laid out as keyframe text. */
#ifndef WRITE_AE_H
#define WRITE_AE_H

#include "scene/scene.h"
#include "write/writer.h"

/* Channels under one heading: a track's components in their order, or one of them alone. */
typedef struct {
	const Track *track;
	size_t first, count;
	bool is_whole;
	size_t layer; /* from 0, in the order of their first channels */
	int property; /* the TransformMember that it pastes onto, or one of the two below */
	Buffer heading;
} AeBlock;

enum { AE_TIME_REMAP = TRANSFORM_MEMBERS, AE_NO_PROPERTY };

/* The blocks, layer by layer. */
AeBlock *ae_blocks(Pool *pool, const Motion *motion, size_t *count);

/* Writes text from the input so that no spreadsheet takes any of it for a formula. */
void ae_put_text(Buffer *out, const char *text);

#endif
