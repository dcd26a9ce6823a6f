/* Builds made-up projects in memory, laid out as keybake(5) describes. They have only the chunks
 * that keybake reads, and After Effects has never opened one. */
#ifndef TESTS_PROJECT_BUILDER_H
#define TESTS_PROJECT_BUILDER_H

#include "base/buffer.h"

#include <stdbool.h>

/* Each call adds to the item, layer or group that was begun last. Zeros are the defaults. */
typedef struct {
	int version; /* 25 */
} AepProject;

typedef struct {
	unsigned id;
	const char *name;
	double fps;         /* 10 */
	double seconds;     /* 0.4 */
	double work[2];     /* in seconds; the whole composition */
	int width, height;  /* 200 x 100 */
	double pixel_width; /* 1 */
	bool keeps_rate;
} AepComposition;

enum { AEP_SHAPE, AEP_TEXT, AEP_CAMERA, AEP_LIGHT, AEP_MODEL };
enum {
	AEP_HIDDEN = 1,
	AEP_EFFECTS_OFF = 1 << 2,
	AEP_COLLAPSED = 1 << 7,
	AEP_AUTO_ORIENT = 1 << 8,
	AEP_ADJUSTMENT = 1 << 9,
	AEP_3D = 1 << 10,
	AEP_SOLO = 1 << 11,
	AEP_FACES_CAMERA = 1 << 13,
	AEP_TWO_NODE = 1 << 14,
	AEP_NULL = 1 << 15,
	AEP_GUIDE = 1 << 17
};

typedef struct {
	const char *name;
	unsigned id, parent, source; /* a layer with a source has no `type` */
	int type;
	unsigned flags;
	double start, stretch; /* 0 and 1 */
	double in, out;        /* in its own seconds; 0 to 1000 */
	bool has_matte, is_point_light;
	unsigned blend_mode;
} AepLayer;

enum { AEP_LINEAR, AEP_BEZIER, AEP_HOLD };
enum { AEP_AUTO_TIME = 0x10, AEP_ROVING = 0x20, AEP_AUTO_SPACE = 0x200 };

typedef struct {
	int type;
	double influence, speed[4], tangent[3];
} AepSide;

typedef struct {
	double seconds, value[4];
	AepSide in, out;
	unsigned flags;
} AepKey;

#define AEP_EASY \
	{ \
		.type = AEP_BEZIER, .influence = 1.0 / 3 \
	}
#define AEP_KEYS(...) \
	.keys = (AepKey[]){__VA_ARGS__}, .key_count = sizeof((AepKey[]){__VA_ARGS__}) / sizeof(AepKey)

typedef struct {
	const char *match; /* without "ADBE " */
	int components;    /* 1 */
	enum { AEP_PLAIN, AEP_SPATIAL, AEP_COLOUR, AEP_ORIENTATION } kind;
	double value[4];
	const AepKey *keys;
	size_t key_count;
	double x_weight; /* 1 */
	const char *expression;
	unsigned layer; /* the id that a layer menu holds */
	bool expression_is_off, is_separated, is_rotobezier;
	bool is_off; /* an Essential Property that is not in force */
} AepProperty;

typedef struct {
	const char *name;
	double seconds, duration;
} AepMarker;

void aep_begin(Pool *pool, AepProject project);
void aep_folder(const char *name);
void aep_solid(unsigned id, const char *name, int width, int height);
void aep_coloured_solid(unsigned id, const char *name, int width, int height, unsigned colour);
void aep_image(unsigned id, const char *path, int width, int height);

typedef struct {
	double seconds, fps, conformed_fps;
	unsigned plays;
	bool has_pulldown;
} AepTiming;

/* These two change the footage that was added last. */
void aep_pixel_width(double width);
void aep_timing(AepTiming timing);

/* A sequence runs at 5 fps. A numbered one has the images 007 to 009. */
void aep_alphabetical(unsigned id, const char *folder, const char *const *names, size_t count);
void aep_image_layer(unsigned id, const char *path, const char *layer);
void aep_sequence(unsigned id, const char *folder, const char *before, const char *after);

void aep_composition(AepComposition composition);
void aep_layer(AepLayer layer);

/* Begins the false layer that carries a composition's markers. */
void aep_marker_layer(void);
void aep_markers(const AepMarker *markers, size_t count);

/* `name` may be NULL. */
void aep_group(const char *match, const char *name);
void aep_end_group(void);
void aep_property(AepProperty property);

/* Each vertex is x and y, then its incoming tangent, and then its outgoing one. */
typedef struct {
	const double (*vertices)[6];
	size_t count;
	bool is_closed;
} AepOutline;

#define AEP_OUTLINE(...) \
	(const double[][6]){__VA_ARGS__}, sizeof((const double[][6]){__VA_ARGS__}) / sizeof(double[6])

/* The property gives the times and eases, and there is an outline for each key. Its match name is
 * "Vector Shape" or "Mask Shape". */
void aep_path(AepProperty property, const AepOutline *outlines);

enum {
	AEP_LAYER_MENU,
	AEP_FIXED = 2,
	AEP_ANGLE,
	AEP_CHECKBOX,
	AEP_COLOUR_PICKER,
	AEP_POINT,
	AEP_SLIDER = 10,
	AEP_HEADING = 13
};

/* Begins an effect with one parameter, "ADBE Control-0001", whose default is 0, or the middle of
 * the layer for a point. It goes in the group "Effect Parade". */
void aep_effect(const char *name, const char *parameter, int type);
void aep_end_effect(void);

/* The same for any effect. Its parameters are "ADBE MATCH-0001" and so on. */
typedef struct {
	const char *name;
	int type;
	double usual, low,
	    high; /* of a slider; `usual` also of a checkbox, or a colour as 0xAARRGGBB */
} AepParameter;

void aep_any_effect(const char *match, const char *name, const AepParameter *parameters,
                    size_t count);
#define AEP_EFFECT(match, name, ...) \
	aep_any_effect(match, name, (AepParameter[]){__VA_ARGS__}, \
	               sizeof((AepParameter[]){__VA_ARGS__}) / sizeof(AepParameter))

/* Ends the composition's layers, and offers a property of a layer as an Essential Property. The way
 * to it is match names without "ADBE ", with a slash between them, and an index after those that
 * need one: "Effect Parade/Control#1/Control-0001". */
void aep_controller(const char *id, unsigned composition, unsigned layer, const char *way);

/* Begins a layer's group of values for the controllers, whose ids are one letter each. */
void aep_overrides(const char *ids);

/* The whole file. It may be asked for again. */
Buffer *aep_end(void);

#define AEP_COMPOSITION(...) aep_composition((AepComposition){__VA_ARGS__})
#define AEP_PROPERTY(...) aep_property((AepProperty){__VA_ARGS__})

/* Begins a layer and its Transform. */
#define AEP_LAYER(...) (aep_layer((AepLayer){__VA_ARGS__}), aep_group("Transform Group", NULL))
#define AEP_POSITION(...) AEP_PROPERTY("Position", 3, AEP_SPATIAL, __VA_ARGS__)
#define AEP_ROTATION(...) AEP_PROPERTY("Rotate Z", __VA_ARGS__)

#endif
