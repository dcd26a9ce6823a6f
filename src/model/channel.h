/* Channels: the numbers that make a row of the table, as each source has them. */
#ifndef MODEL_CHANNEL_H
#define MODEL_CHANNEL_H

#include "model/spec.h"

typedef struct {
	const char *name; /* position_x */
	const char *key;  /* what makes it the same channel in another input: mostly its name */
	const Track *track;
	int component;
	Probe probe;      /* mostly the track's, but --hold and --unwrap give it keys of its own */
	Guess guess;      /* for keys that do not say how to get from one to the next */
	double turn;      /* the size of a whole turn; 0 unless it is an angle */
	Range mapped;     /* the range that --map gave it; all zeros without one */
	bool is_held;     /* a checkbox, or by --hold: no edit blends it */
	bool is_optional; /* it came with its layer, and is dropped unless it changes */
	bool is_default;  /* it shows a layer as on screen, but under the name of the keyed track */
	bool is_lacking;  /* its source has no such track, so it rests at another's first value */
	size_t spec;      /* which --select took it */
	bool keeps_zero;  /* a curve must play its zeros exactly */
} Channel;

/* A layer of a rig that a source has. */
typedef struct {
	size_t layer;         /* in the rig */
	bool draws;           /* a null does not, and nor does a hidden parent */
	size_t frame_channel; /* that says which image shows; 0 if there is none */
} Part;

/* What one source gives. */
typedef struct {
	const Source *source;
	Channel *channels;
	size_t count;
	Channel *dropped; /* the optional ones that never change, which is a result too */
	size_t dropped_count;

	/* For a rig, the select stage flags the source's layers, and the bake stage does the rest. The
	 * channels start with POSE_FIELDS for each part. */
	const bool *takes_layer;
	const Part *parts; /* from back to front */
	size_t part_count;
} Selection;

/* All have channels of the same names, in the same order. */
typedef struct {
	Selection *items;
	size_t count;
	bool is_by_default; /* no SPEC chose them */
	bool is_rig, has_bones;
} Selections;

Channel channel_of(const Track *track, int component);

/* 'x', 'y' and so on; 0 for a plain scalar. */
char channel_letter(const Channel *channel);

/* 0 to 2 for the x, y or z of a point, else -1. */
int channel_axis(const Channel *channel);

/* The track that a channel is named after, taking X Position and its siblings as one. */
const Track *channel_owner(const Channel *channel);

/* The keys that a channel's probe has for it, and which of their components it is. */
static inline const Keys *channel_keys(const Channel *channel)
{
	const Property *property = channel->probe.property;
	return property->lanes[property_lane(property, channel->component)];
}

static inline int channel_slot(const Channel *channel)
{
	return property_slot(channel->probe.property, channel->component);
}

/* Whether channel c is the first of a run of channels from one track. */
static inline bool starts_track(const Channel *channels, size_t c)
{
	return c == 0 || channels[c].track != channels[c - 1].track;
}

/* Flags the channels that a SPEC, or a channel's name, stands for. Returns NULL, after an error
 * that names `option`, if there is none or the SPEC is ambiguous. */
bool *channels_match(Pool *pool, const Channel *channels, size_t count, const Spec *spec,
                     const char *option, Diag *diag);

/* The same for an option that repeats: sets flags[c] for each channel that any SPEC stands for. */
bool channels_match_all(Pool *pool, const Channel *channels, size_t count, const Spec *specs,
                        size_t spec_count, const char *option, bool *flags, Diag *diag);

/* "position_x and position_y", cut short if there are many. */
const char *channel_names(Pool *pool, const Channel *channels, size_t count);

#endif
