/* The rig that was baked last. */
#ifndef TESTS_UNIT_RIGS_H
#define TESTS_UNIT_RIGS_H

#include "made_up.h"
#include "model/rig.h"

/* From back to front, each with its parent if it has one: "body arm<body". */
static inline const char *rig_text(void)
{
	const Rig *rig = table.motion.rig;
	Buffer text = {.pool = &test_pool};
	ck_assert_msg(rig, "%s", messages());
	for (const RigLayer *layer = rig->layers; layer < rig->layers + rig->count; layer++)
		buffer_printf(&text, "%s%s%s%s", text.size ? " " : "", layer->id, layer->parent ? "<" : "",
		              layer->parent ? layer->parent->id : "");
	return buffer_text(&text);
}

static inline const RigLayer *layer_called(const char *id)
{
	const Rig *rig = table.motion.rig;
	ck_assert_msg(rig, "%s", messages());
	for (const RigLayer *layer = rig->layers; layer < rig->layers + rig->count; layer++)
		if (strcmp(layer->id, id) == 0)
			return layer;
	ck_abort_msg("%s has no %s", rig_text(), id);
	return NULL;
}

static inline Pose pose_of(const char *id, size_t move, double step)
{
	return rig_pose(layer_called(id), &table.motion.moves[move], step, table.scale);
}

static inline Sprite sprite_of(const char *id, size_t move, double step)
{
	const RigLayer *layer = layer_called(id);
	const Rig *rig = table.motion.rig;
	Sprite *sprites = POOL_NEW(&test_pool, Sprite, rig->count);
	rig_sprites(rig, &table.motion.moves[move], step, table.scale, sprites);
	return sprites[rig_index(rig, layer)];
}

#endif
