/* Tracks, and the sources that hold them: what the readers give to the rest. */
#ifndef MODEL_TRACK_H
#define MODEL_TRACK_H

#include "base/diag.h"
#include "model/address.h"
#include "model/property.h"
#include "model/rate.h"

/* A kind says which edits touch a track. */
typedef enum {
	KIND_PLAIN,
	KIND_SWITCH,  /* a checkbox: it always holds */
	KIND_RADIANS, /* an angle, but not in the degrees that the edits assume */
	KIND_PATH,
	KIND_SCALE,
	KIND_POINT,
	KIND_ANCHOR, /* a point inside its layer */
	KIND_VECTOR, /* a velocity or the like: it turns and scales with the points, but has no place */
	KIND_SIZE,   /* it only scales */
	KIND_ROTATION,    /* an angle in the plane of x and y */
	KIND_ANGLE,       /* any other angle */
	KIND_ORIENTATION, /* angles that After Effects wraps at 360 */
} Kind;

typedef enum {
	TRACK_TEXT,     /* keys from clipboard text or a table; it has `property` */
	TRACK_PROPERTY, /* of a layer; it has `instance` and `property` */
	TRACK_WORLD,    /* a layer as on screen; it has `instance`, `world` and `keyed` */
	TRACK_HEADING   /* the direction of travel of the point `keyed`, which --heading works out */
} TrackType;

/* What is measured of a layer on screen. */
typedef enum {
	WORLD_NONE,
	WORLD_POSITION,
	WORLD_ROTATION,
	WORLD_SCALE,
	WORLD_OPACITY,
	WORLD_SCENE_POSITION, /* in its composition, before any camera */
	WORLD_FRAME,          /* which picture of a film or an image sequence shows */

	/* No track has the rest. The first three make a rig's poses. */
	WORLD_TURN,  /* World Rotation, but counted in pixels even if they are not square */
	WORLD_AXES,  /* the x scale, shear and y scale left after that turn */
	WORLD_PIVOT, /* where the anchor's x and y land: World Position, unless it has a z too */
	WORLD_FADE,  /* World Opacity, as though no layer had an in point or an out point */
	WORLD_DEPTH, /* the members of a Depth */
	WORLDS
} World;

/* A SPEC takes its tracks from the first rank in which it matches any. */
typedef enum {
	RANK_MAIN,
	RANK_INNER, /* inside a layer: a shape group's transform, or a number that has keys */
	RANK_STILL, /* any other number inside a layer */
	RANK_PATH,  /* a path, which stands for the tracks of its vertices; and each of those */
	RANKS
} Rank;

typedef struct Track {
	TrackType type;
	const Address *path;
	const struct Source *source;
	size_t number; /* in its source, from 1 */
	size_t line;
	Kind kind;
	char letters[MAX_COMPONENTS + 1]; /* one for each component; empty for a plain scalar */
	bool is_colour;                   /* alpha, red, green and blue */
	bool is_planar;                   /* though it is no point, its z is left out as a point's is */
	bool in_radians;
	bool derived; /* from other tracks, so never chosen by default */
	const Property *property;
	const struct Track *point; /* for X Position and the like: the point it is an axis of */

	/* Words to follow its path: a note whenever it is selected, a warning when points are edited.
	 */
	const char *doubt, *kind_doubt;

	/* For a TRACK_TEXT. `rows` is its only lane, or NULL; bake_moves may take its arrays. */
	Keys *rows;
	double layer_width, layer_height; /* zeros unless keyframe text gave them */
	const char *label;                /* of a scalar in keyframe text, or NULL */

	/* For a track of a layer. */
	const struct Instance *instance;
	World world;
	Rank rank;
	const struct Track *on_screen, *keyed; /* these link Position and World Position, and so on */
	const struct Track *outline; /* of a vertex: the track of its path, whose number it shares */
} Track;

/* What to evaluate for a channel. With a `world`, the property stands in for that of the layer. */
typedef struct {
	const struct Instance *instance; /* NULL for text */
	const Property *property;
	World world;
	bool is_relative; /* for a bone: it is measured in its parent's own space */
} Probe;

/* What later stages need to know about a source's format. */
typedef struct {
	const char *name;
	bool has_easing;       /* its keys say how to get from one to the next */
	bool lost_easing;      /* they were drawn with easing and curves that the format leaves out */
	bool has_span;         /* a move runs over the source's own frames, not from key to key */
	bool has_columns;      /* it is a table, whose header fixes the order of its tracks */
	bool has_headings;     /* its paths are the headings of After Effects' keyframe text */
	bool has_compositions; /* --comp chooses among them */
	const char *remedy;    /* for a scene that is damaged: "export the file again" */
} Facts;

typedef struct {
	const char *name;
	double first, last;
	const char *kind;    /* its name before that was made distinct; NULL if it never was */
	const char *comment; /* as the artist wrote it, even if empty; NULL for a table's */
	bool is_instant;     /* it was given no duration */
	bool is_joined;      /* from a later file of --join: it may be an event, but cuts no move */
} Marker;

/* A file, or one document in a file. */
typedef struct Source {
	const char *file, *name;
	const char *composition; /* its name in a project, as --comp takes it; else NULL */
	bool is_named;           /* by the input, not after its file */
	Facts facts;
	Address *root;
	Rate rate;           /* all zeros if the input does not say */
	bool rate_by_rows;   /* each row of a time column was taken as one frame */
	double first, last;  /* its frames, if it has_span */
	const char *reading; /* lines that tell --list how the input was read, or NULL */
	const char *unread;  /* the first motion in it that is no track: "the text of layer 'Bird'" */
	bool is_candidate;   /* one of a project's several main compositions, none of them named */
	Track **tracks;
	size_t track_count;
	const struct Instance **layers; /* from the top, each precomp before what is in it */
	size_t layer_count;
	bool has_depth; /* some layer is seen through a camera */
	Marker *markers;
	size_t marker_count;
} Source;

typedef struct {
	Source **items;
	size_t count;
} Sources;

static inline bool kind_is_point(Kind kind)
{
	return kind >= KIND_POINT && kind <= KIND_SIZE;
}

static inline bool kind_is_angle(Kind kind)
{
	return kind >= KIND_ROTATION;
}

/* An Orientation turns by the shortest way already. */
static inline bool kind_may_wrap(Kind kind)
{
	return kind == KIND_ROTATION || kind == KIND_ANGLE;
}

/* Whether it is motion of a layer's own, and not another view of some. */
static inline bool track_is_own(const Track *track)
{
	return track->type == TRACK_PROPERTY || track->world == WORLD_FRAME;
}

const char *kind_name(Kind kind);

/* Copies `track` to the end of the source. */
Track *source_add(Pool *pool, Source *source, Track track);
Rate source_rate(const Source *source);

Probe track_probe(const Track *track);

/* The track of --heading, for a point. It is in no source's list. */
const Track *track_heading(Pool *pool, const Track *point);

/* A track's whole path, for a message. */
const char *track_label(Pool *pool, const Track *track);

int track_components(const Track *track);
Place track_place(const Track *track);

/* The number of keys; 0 for a still value, an empty track or a World track. */
size_t track_keys(const Track *track);

#endif
