#include "scene/transform.h"

const MemberInfo transform_members[TRANSFORM_MEMBERS] = {
    [TRANSFORM_POSITION] = {"Position", 3, 0, KIND_POINT, WORLD_POSITION, {0, 0}},
    [TRANSFORM_ANCHOR] = {"Anchor Point", 3, 0, KIND_ANCHOR, WORLD_NONE, {0, 0}},
    [TRANSFORM_SCALE] = {"Scale", 3, 100, KIND_SCALE, WORLD_SCALE, {0, 0}},
    [TRANSFORM_ROTATION] = {"Rotation", 1, 0, KIND_ROTATION, WORLD_ROTATION, {0, 0}},
    [TRANSFORM_OPACITY] = {"Opacity", 1, 100, KIND_PLAIN, WORLD_OPACITY, {0, 100}},
    [TRANSFORM_SKEW] = {"Skew", 1, 0, KIND_ANGLE, WORLD_NONE, {0, 0}},
    [TRANSFORM_SKEW_AXIS] = {"Skew Axis", 1, 0, KIND_ANGLE, WORLD_NONE, {0, 0}},
    [TRANSFORM_ROTATION_X] = {"X Rotation", 1, 0, KIND_ANGLE, WORLD_NONE, {0, 0}},
    [TRANSFORM_ROTATION_Y] = {"Y Rotation", 1, 0, KIND_ANGLE, WORLD_NONE, {0, 0}},
    [TRANSFORM_ORIENTATION] = {"Orientation", 3, 0, KIND_ORIENTATION, WORLD_NONE, {0, 0}},
};

void property_mark_kind(Pool *pool, Property *property, Kind kind)
{
	if (kind_may_wrap(kind))
		property_mark_wraps(pool, property);
	if (kind == KIND_SWITCH) {
		Keys *held = keys_copy(pool, property->lanes[0]);
		held->held = 1;
		property->lanes[0] = held;
	}
}

void transform_set(Pool *pool, Transform *transform, TransformMember member, Property property)
{
	property.name = transform_members[member].name;
	if (transform_members[member].components > 1 && member != TRANSFORM_ORIENTATION)
		property.type = PROPERTY_POINT;
	property.range = transform_members[member].range;
	property_mark_kind(pool, &property, transform_members[member].kind);
	transform->of[member] = POOL_NEW(pool, Property, 1);
	*transform->of[member] = property;
}

void transform_lose_parent(Pool *pool, Transform *transform)
{
	transform->lost_parent = POOL_NEW(pool, Property, 1);
	*transform->lost_parent = property_of(keys_still(pool, 1, &(double){0}));
	transform->lost_parent->name = "parent";
	transform->lost_parent->difference =
	    "is missing from the file, so the place on screen is not known; make the parent visible, "
	    "and export or save the file again";
}

TransformMember transform_member_of(const Property *property)
{
	TransformMember member = 0;
	while (property->transform->of[member] != property->original)
		member++;
	return member;
}
