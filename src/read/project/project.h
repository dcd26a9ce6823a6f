/* A project's items, and what the parts of its reader share. */
#ifndef READ_PROJECT_PROJECT_H
#define READ_PROJECT_PROJECT_H

#include "read/project/chunk.h"

/* A composition, or footage such as an image or a solid. */
typedef struct Item {
	const Address *path;          /* its name, which for a composition is made unique */
	const char *name;             /* as the artist wrote it */
	Chunk list, header;           /* the header is a composition's cdta */
	const char *file, *file_path; /* of footage that is no solid: its name, and its whole path */
	uint32_t colour;              /* of a solid: 0xRRGGBB */
	const char *image;            /* what a game would load for it */
	bool has_frames;              /* it is a movie or an image sequence */
	double width, height, pixel_aspect;
	bool is_used; /* by a layer */

	Composition *composition; /* NULL until a move uses it */
	struct Item *next;        /* the next composition to be read */
} Item;

typedef struct {
	Reader *reader;
	Pool scratch;
	Chunk root;
	Item *items;
	size_t item_count;
	Map ids, names; /* an item's id, and a composition's path key, to 1 + its place in `items` */

	Compositions *compositions; /* those that have been read; NULL until one is */

	/* The effects that define their parameters, and each one's match name to 1 + its place. They
	 * are found when an effect first lacks its own. */
	Chunk *effects;
	size_t effect_count;
	Map effect_names;

	/* The move that is being read. */
	Item *last_used;
	size_t layers;
} Project;

/* Reads every item, in every folder. */
bool items_read(Project *project);

/* The id at an offset, as a key for a Map. */
const char *project_id(Project *project, Chunk chunk, size_t at);

/* The item that a layer shows, or NULL. */
Item *item_of_layer(Project *project, Chunk layer_header);

/* A composition's rate, and its length in seconds. */
double item_fps(const Item *item);
double item_seconds(const Item *item);

/* Fills in the source with the composition's frames, markers and tracks. */
bool layers_read(Project *project, Item *item, Source *source);

/* Reads the composition and those in it, except any that have been read already. */
bool layers_read_with_precomps(Project *project, Item *item);

/* Call this after the last move. If an expression may yet name another composition, this takes the
 * reader's bytes over, and sets Compositions.read_rest. */
void linked_prepare(Project *project);

#endif
