/* One layer of a project, as its parts are read. */
#ifndef READ_PROJECT_LAYER_H
#define READ_PROJECT_LAYER_H

#include "read/project/keys.h"
#include "read/project/project.h"

typedef enum {
	TYPE_WITH_SOURCE,
	TYPE_LIGHT,
	TYPE_CAMERA,
	TYPE_TEXT,
	TYPE_SHAPE,
	LAYER_TYPES
} LayerType;

typedef struct {
	Project *project;
	const Item *holder; /* the composition that it is in */
	Item *source;       /* what it shows, or NULL */
	LayerType type;
	bool is_null;
	LayerClock clock;
	Chunk group; /* its properties */
	Layer *layer;
} StoredLayer;

/* Reads the transform and the time remap, and supplies what the file leaves out. */
void transform_read(const StoredLayer *stored);

#endif
