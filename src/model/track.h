/* Tracks, and the sources that hold them: what the readers give to the rest. */
#ifndef MODEL_TRACK_H
#define MODEL_TRACK_H

#include "base/diag.h"
#include "model/layer.h"
#include "model/path.h"
#include "model/rate.h"

/* A kind says which edits touch a track. */
typedef enum {
	KIND_PLAIN,
	KIND_SWITCH,  /* a checkbox: it always holds */
	KIND_RADIANS, /* an angle, but not in the degrees that the edits assume */
	KIND_SCALE,
	KIND_POINT,
	KIND_ANCHOR,      /* a point inside its layer */
	KIND_ROTATION,    /* an angle in the plane of x and y */
	KIND_ANGLE,       /* any other angle */
	KIND_ORIENTATION, /* angles that After Effects wraps at 360 */
} Kind;

typedef struct Track {
	const Path *path;
	const struct Source *source;
	size_t number; /* in its source, from 1 */
	size_t line;
	Kind kind;
	World world;
	char letters[MAX_COMPONENTS + 1]; /* one for each component; empty for a plain scalar */
	bool derived;                     /* from other tracks, so never chosen by default */
	Property *property;               /* NULL for a World track */
	const Instance *instance;         /* Lottie only */
	const struct Track *whole;        /* for X Position and the like: the point it is an axis of */
	const struct Track *on_screen;    /* Lottie only: its World track, if it has one */
} Track;

typedef enum { FROM_CLIPBOARD, FROM_CSV, FROM_LOTTIE } Origin;

typedef struct {
	const char *name;
	double first, last;
} Marker;

/* A file, or one document in a file. */
typedef struct Source {
	const char *file, *name;
	bool is_named; /* by the input, not after its file */
	Origin origin;
	Path *root;
	Rate rate;          /* all zeros if the input does not say */
	bool rate_by_rows;  /* each row of a time column was taken as one frame */
	double first, last; /* Lottie only: the composition's frames */
	Track **tracks;
	size_t track_count;
	Marker *markers;
	size_t marker_count;
} Source;

typedef struct {
	Source **items;
	size_t count;
} Sources;

static inline bool kind_is_point(Kind kind)
{
	return kind == KIND_POINT || kind == KIND_ANCHOR;
}

static inline bool kind_is_angle(Kind kind)
{
	return kind >= KIND_ROTATION;
}

/* Copies `track` to the end of the source. */
Track *source_add(Pool *pool, Source *source, Track track);
Rate source_rate(const Source *source);

int track_components(const Track *track);
Place track_place(const Track *track);

/* The number of keys; 0 for a still value, an empty track or a World track. */
size_t track_keys(const Track *track);

/* Frames at even steps. Sample n is at first + n * num / den, but never past `last`. */
typedef struct {
	Rate rate; /* of those frames */
	double first, last, num, den;
	size_t count;
} Grid;

/* Fills columns[c], where it is not NULL, with component c at every frame of the grid. */
void track_sample(Pool *pool, const Track *track, const Grid *grid, double *const *columns);

/* The fast path, for a component that nothing will read again. If the grid's frames are its keys,
 * it gives up their values, in a block with room for one more. Else NULL. */
double *track_take_keys(Pool *pool, const Track *track, int component, const Grid *grid);

#endif
