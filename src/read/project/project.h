/* A project's items, and what the parts of its reader share. */
#ifndef READ_PROJECT_PROJECT_H
#define READ_PROJECT_PROJECT_H

#include "base/pairs.h"
#include "read/project/chunk.h"

/* A composition, or footage such as an image or a solid. */
typedef struct Item {
	const Address *path; /* its name, which for a composition is made unique */
	const char *name;    /* as the artist wrote it */
	Chunk list, header;  /* the header is a composition's cdta */
	const char *file;    /* of footage that is no solid: its name */
	uint32_t colour;     /* of a solid: 0xRRGGBB */

	/* Of footage. These are in the reader's pool, for layers to share. */
	const char *title; /* as the Project panel shows it; NULL if that is not stored */
	Image image;
	Footage footage;
	double width, height, pixel_aspect;
	bool is_used;         /* by a layer */
	bool is_nested;       /* in a composition that has been read */
	double work_end;      /* of a composition that is a move */
	bool has_controllers; /* they have been read */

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

	Map layer_ids; /* within an item, a layer's id to 1 + its place */

	/* Essential Properties. */
	struct Controller **controllers;
	size_t controller_count;
	Map controller_ids; /* within an item, an id to 1 + its place in `controllers` */
	Pairs settings;     /* by layer */
	Set visited;        /* the compositions whose precomps have got their values */
	size_t copied;      /* what that has cost, in tracks */
	bool has_outer_expression;

	/* The move that is being read. */
	Item *last_used;
	size_t layers;
} Project;

/* Sets all but the root. */
void project_begin(Project *project, Reader *reader);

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

/* Gives each precomp under the root the Essential Properties that its layer sets. */
bool overrides_apply(Project *project, Composition *root, const Source *source);

/* Call this after the last move. If an expression may yet name another composition, this takes the
 * reader's bytes over, and sets Compositions.read_rest. */
void linked_prepare(Project *project);

#endif
