/* Compositions of layers, as a reader fills them in, and the tracks that they give. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "model/track.h"

/* The first LAYER_TRACKS of these are tracks. */
typedef enum {
	LAYER_POSITION,
	LAYER_ANCHOR,
	LAYER_SCALE,
	LAYER_ROTATION,
	LAYER_OPACITY,
	LAYER_SKEW,
	LAYER_SKEW_AXIS,
	LAYER_ROTATION_X,
	LAYER_ROTATION_Y,
	LAYER_ORIENTATION,
	LAYER_TIME_REMAP,
	LAYER_PROPERTIES,
	LAYER_TRACKS = LAYER_OPACITY + 1,
	TRACKS_PER_LAYER = LAYER_TRACKS + WORLD_OPACITY /* with its World tracks */
} LayerProperty;

typedef struct {
	const char *name;
	int components;
	double usual; /* the value of each component that a file leaves out */
	Kind kind;
	World world; /* the track that shows it on screen, if there is one */
} LayerPropertyInfo;

extern const LayerPropertyInfo layer_properties[LAYER_PROPERTIES];

/* Something inside a layer, as its timeline shows it: a folder, a shape group or a number. */
typedef struct Part {
	const char *name;
	const struct Part *parent; /* NULL directly under the layer */
	size_t index;              /* among its layer's parts */
	struct Layer
	    *group;        /* a shape group's transform, whose parent is the group or layer around it */
	Property property; /* a number's keys */
	int components;    /* 0 unless it is a number; 4 for a colour */
	Kind kind;
	Path path; /* set by the scene */
} Part;

/* All times are frames of the composition that holds the layer. */
typedef struct Layer {
	const char *name;
	struct Layer *parent;
	Property properties[LAYER_PROPERTIES]; /* each must have a key */
	double in, out;                        /* it shows from `in` until just before `out` */
	enum { ORIENT_OFF, ORIENT_LIKE_LOTTIE_WEB, ORIENT_EXACTLY } auto_orient;
	bool is_3d, hidden, lost_parent;
	const char *doubt; /* an unverified rule that its place on screen depends on */
	Part **parts;      /* each after its parent */
	size_t part_count;
	const char *unread; /* the first motion in it that is no track: "the path 'Outline'" */
	Marker *markers;
	size_t marker_count;

	/* What it shows. */
	bool draws;           /* it is a solid, image, shape or text, and no null or adjustment layer */
	bool is_matte;        /* of another layer */
	double width, height; /* 0 for a layer with no size */
	const char *image;    /* its file or id, or NULL */
	const char *composite; /* how it is cut or mixed, beyond its opacity: "a mask"; or NULL */

	/* For a precomp: its frame f is at start + stretch * f, unless its time is remapped. */
	struct Composition *inside;
	double start, stretch;
	double remap_fps;   /* 0 without a time remap */
	bool has_overrides; /* it changes properties inside the precomp, which is not followed up */

	struct Placed *placed; /* a cache for world.c */
} Layer;

typedef struct Composition {
	const char *name;
	Layer *layers; /* from the top */
	size_t count;
	double step_frames; /* if it keeps its own rate as a precomp, the length of its frame; else 0 */

	/* The reader leaves these at zero. */
	enum { UNSEEN, MEASURING, MEASURED } state;
	size_t depth, tracks, inner_tracks; /* with those of its precomps */
	Path *paths;                        /* for each layer */
} Composition;

/* One use of a layer: a precomp's layers appear again wherever it is used. */
typedef struct Instance {
	Layer *layer;
	const struct Instance *precomp; /* NULL in the root composition */
	const struct Instance *owner;   /* itself or, for a shape group, its layer */
	const Path *path;
	const Track *tracks[LAYER_TRACKS];
} Instance;

/* Counts root->tracks, and stops once that is past the limit. Refuses circles, and parents or
 * precomps that nest too deep. */
bool scene_measure(Composition *root, const Source *source, Diag *diag);

/* Adds every layer's tracks to the source, and then any inner ones. Call scene_measure first. */
void scene_add_tracks(Pool *pool, Composition *root, bool with_inner, Source *source);

/* Makes the names of the source's markers distinct, and gives each that has no duration an end. */
void scene_finish_markers(Pool *pool, Source *source);

#endif
