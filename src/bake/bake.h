/* The third stage: channels to moves, by sampling and editing. */
#ifndef BAKE_BAKE_H
#define BAKE_BAKE_H

#include "model/motion.h"
#include "scene/evaluator.h"

typedef struct {
	const char *text, *name; /* the name may be NULL */
	double first, last;      /* NaN where left out */
	bool by_keys;            /* from the first key that the selection depends on to the last */
} FrameRange;

typedef struct {
	Spec spec;
	double from[2], to[2];
} Mapping;

typedef struct {
	const char *text, *move, *channel; /* the move may be NULL */
	size_t frame;
	double value;
	bool nudges;
} Setting;

typedef enum { PATH_DEFAULT, PATH_CURVED, PATH_STRAIGHT } PathShape;
typedef enum { LOOP_NONE, LOOP_WRAP, LOOP_CLOSE, LOOP_CYCLE } Loop;

typedef struct {
	Rate rate; /* all zeros for the source's */
	FrameRange *ranges;
	size_t range_count;
	bool per_layer; /* each layer is a source, and all are cut alike */
	bool markers, events;

	/* How to get between keys. */
	bool has_ease, hold;
	Ease ease;
	PathShape path;
	Spec *unwraps;
	size_t unwrap_count;
	Spec *holds;
	size_t hold_count;

	bool from_origin, has_scale, flip_x, flip_y, has_rotate, has_offset;
	double scale[ARC_AXES], rotate, offset[ARC_AXES];
	Mapping *mappings;
	size_t mapping_count;
	Loop loop;
	size_t seam;
	Setting *settings;
	size_t setting_count;
	bool heading;
	bool checks_speed;    /* --max-speed is given, which a guessed rate would fool */
	bool measures_strays; /* of a rig, for --report */
} BakeOptions;

/* A lone --range keys applies to every source. Any other range cuts up just one. */
static inline bool bake_cuts_each_source(const BakeOptions *options)
{
	return options->range_count == 1 && options->ranges->by_keys && !options->ranges->name;
}

/* It may take the `rows` of the selected tracks for its samples, so they cannot be baked a second
 * time. It fills in the poses of a rig's layers. */
bool bake_moves(Pool *pool, Selections *selections, const BakeOptions *options,
                Evaluator *evaluator, Motion *motion, Diag *diag);

#endif
