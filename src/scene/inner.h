/* What is inside a layer: shape groups, colours, effect controls and the like. */
#ifndef SCENE_INNER_H
#define SCENE_INNER_H

#include "scene/scene.h"

/* For the readers. Each copies the name, and adds to layer->parts. */
Part *part_folder(Pool *pool, Layer *layer, const Part *parent, const char *name);
Part *part_number(Pool *pool, Layer *layer, const Part *parent, const char *name, Kind kind,
                  Property property);

/* The reader fills in the properties of part->group. */
Part *part_group(Pool *pool, Layer *layer, const Part *parent, const char *name);

/* Records motion that keybake does not read, such as "path" and "Outline". The name may be NULL. */
void part_unread(Pool *pool, Layer *layer, const char *what, const char *name);

/* For scene.c: how many inner tracks each use of a layer has, and those tracks. */
size_t inner_count(const Layer *layer);
void inner_add_tracks(Pool *pool, PathTree *names, const Instance *instance, Source *source);

#endif
