/* Compositions of layers, as a reader fills them in, and the tracks that they give. Once it has its
 * tracks, a scene never changes: all that is worked out from it is kept by the evaluator. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "model/image.h"
#include "scene/transform.h"

/* Each layer has a track for each of the first MAIN_TRACKS properties, and WORLD_TRACKS more. */
enum {
	MAIN_TRACKS = TRANSFORM_OPACITY + 1,
	WORLD_TRACKS = 4,
	TRACKS_PER_LAYER = MAIN_TRACKS + WORLD_TRACKS
};

typedef enum {
	LAYER_IS_NULL,
	LAYER_IS_SOLID,
	LAYER_IS_IMAGE,
	LAYER_IS_SHAPE,
	LAYER_IS_TEXT,
	LAYER_IS_MODEL,
	LAYER_IS_PRECOMP,
	LAYER_IS_CAMERA,
	LAYER_IS_LIGHT,
	LAYER_IS_SOUND,
	LAYER_IS_OTHER,
	LAYER_KINDS
} LayerKind;

/* What a layer shows. */
typedef struct {
	LayerKind kind;
	bool draws;   /* the scene sets this: it has a picture of its own, and is no adjustment layer */
	bool adjusts; /* it is an adjustment layer */
	bool is_matte;           /* of another layer, and not drawn itself */
	double width, height;    /* 0 for a layer with no size */
	const char *source_name; /* in the Project panel, or NULL if that is not known */
	Image image;             /* of a sequence, the first */
	Footage footage;
	bool has_colour; /* it is a solid */
	uint32_t colour; /* 0xRRGGBB */
	bool has_mask, has_matte;
	bool is_replaced; /* an Essential Property gives it another source, which is not read */
	Blend blend;
} Looks;

/* Whether it is cut or mixed, beyond its opacity. */
static inline bool is_composited(const Looks *looks)
{
	return looks->has_mask || looks->has_matte || looks->blend != BLEND_NORMAL;
}

/* All times are frames of the composition that holds the layer. */
typedef struct Layer {
	const char *name;
	double number; /* in its composition, from 1 at the top */
	Transform transform;
	double in, out; /* it shows from `in` until just before `out` */
	bool hidden, is_solo, effects_are_off;
	bool has_style;      /* a layer style, which takes a 3D layer out of the order of depth */
	bool is_collapsed;   /* it is placed before its effects run: a shape, text, or by its switch */
	Property zoom;       /* of a camera */
	bool eye_is_on;      /* as an expression sees it: a guide layer is hidden all the same */
	struct Node **nodes; /* what is inside it, each after its parent */
	size_t node_count;
	const struct Node *contents, *masks, *effects; /* those directly under it, or NULL */
	const char *unread; /* the first motion in it that is no track: "the gradient 'Sky'" */
	Marker *markers;
	size_t marker_count;
	Looks looks;

	/* Its own time begins at `start`, and passes `stretch` times as slowly. */
	double start, stretch;
	struct Composition *inside; /* for a precomp */
	Property remap;
	bool is_remapped;   /* its Time Remap gives the time inside it instead */
	bool is_reversed;   /* it starts on the frame after its last, and shows that last one instead */
	bool is_kept;       /* it is visible only by --keep */
	bool is_overridden; /* some use of its composition sets one of its properties */

	/* The scene sets these. */
	const struct Composition *composition; /* that holds it */
	const Transform *transform_effects;    /* a list of those that do anything */
	const struct Node *mover,
	    *retimer;                    /* the first effects that move or retime it in unknown ways */
	const struct Layer *adjuster;    /* the nearest adjustment layer above that has any of those */
	const struct Layer *next_camera; /* the next visible one below */
	bool carries_camera;             /* it is a camera, or a parent of one */
} Layer;

/* An Essential Property with an expression, which runs in the composition of the layer that sets
 * it. Frame f of its target is frame start + stretch * f there. */
typedef struct Override {
	Property property;
	double start, stretch;
} Override;

/* The compositions of a file that have been read, for an expression to find by name. In an export,
 * the root is the first. */
typedef struct {
	struct Composition **items;
	size_t count;

	/* Adds those that no move uses, and sets itself to NULL. Only a running script can tell that
	 * they are needed. */
	void (*read_rest)(void *reader);
	void *reader;
} Compositions;

typedef struct Composition {
	const char *name;  /* for messages: no other in the file has it */
	const char *title; /* as the artist wrote it */
	const Compositions *all;
	bool is_export;     /* so it may lack layers, effects and markers that its project has */
	double ruler_start; /* the seconds that its ruler shows for frame 0 */
	Marker *markers;
	size_t marker_count;
	double fps, width, height, pixel_aspect;
	double own_fps;  /* in its project, if an export gave it the root's `fps`; 0 means the same */
	double frames;   /* its length */
	double work_end; /* the closing frame of its move; 0 if it is no move, or is a precomp too */
	bool keeps_rate; /* as a precomp, it shows only whole frames of its own */
	Layer *layers;   /* from the top */
	size_t count;

	/* The reader leaves these at zero, for scene_finish. */
	enum { UNFINISHED, FINISHING, FINISHED } state;
	struct Composition *original;       /* itself, unless it is from scene_copy */
	size_t depth, tracks, inner_tracks; /* with those of its precomps */
	const Layer *camera;                /* the highest visible one, or NULL */
	Address *paths;                     /* for each layer */
} Composition;

/* One use of a layer: a precomp's layers appear again wherever it is used. */
typedef struct Instance {
	const Layer *layer;
	const Transform *transform;     /* the layer's, or that of a shape group in it */
	size_t index;                   /* among its source's layers */
	const struct Instance *precomp; /* NULL in the root composition */
	const struct Instance *parent;  /* or else its precomp */
	const struct Instance *owner;   /* itself or, for a shape group, its layer */
	bool is_projected; /* a camera may move it: it, or a precomp around it, is 3D and not flat */
	const Source *source;
	const Address *path;
	const Track *tracks[MAIN_TRACKS]; /* none for a shape group */
	const Track *frame;               /* of a film or an image sequence; else NULL */
} Instance;

static inline const Layer *layer_parent(const Layer *layer)
{
	return layer->transform.parent ? layer->transform.parent->layer : NULL;
}

/* Whether a frame of its composition is between its in and out points. */
static inline bool layer_is_present(const Layer *layer, double frame)
{
	return frame >= layer->in && frame < layer->out;
}

/* Whether the layer and all the precomps around it reach the screen; NULL does. The second also
 * asks that it has a picture of its own. */
bool instance_is_visible(const Instance *instance);
bool instance_draws(const Instance *instance);

/* The last step of reading a composition, and those in it. It links their contents to them, and
 * counts root->tracks until that is past the limit. It refuses circles, and parents or precomps
 * that nest too deep, with an error about `source`. */
bool scene_finish(Pool *pool, Composition *root, const Source *source, Diag *diag);

/* An unfinished copy of a finished composition, whose properties a reader may then change. It
 * shares the keys and names, and its precomps are the original ones. */
Composition *scene_copy(Pool *pool, Composition *original);

/* How many tracks each use of a layer has besides its TRACKS_PER_LAYER. */
size_t inner_count(const Layer *layer);

/* Adds every layer and its tracks to the source, and then any inner tracks. */
void scene_add_tracks(Pool *pool, const Composition *root, bool with_inner, Source *source);

/* For --keep, as the last step of reading: makes a layer visible. */
void scene_show(const Instance *instance);

/* Makes the names of the source's markers distinct, and gives each that has no duration an end. */
void scene_finish_markers(Pool *pool, Source *source);

/* As the timeline shows it under its layer: "Rotation", or "Effects/Speed/Slider". */
const char *scene_property_name(Pool *pool, const Property *property);

#endif
