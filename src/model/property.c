#include "model/property.h"

#include "base/str.h"

#include <string.h>

int property_components(const Property *property)
{
	return property->lane_count == 1 ? property->lanes[0]->components : property->lane_count;
}

size_t property_keys(const Property *property)
{
	size_t most = 0;
	for (int lane = 0; lane < property->lane_count; lane++)
		if (!property->lanes[lane]->still && property->lanes[lane]->count > most)
			most = property->lanes[lane]->count;
	return most;
}

const char *expression_skip_space(const char *text)
{
	for (;;) {
		while (isspace(*text))
			text++;
		const char *comment_end = str_after(text, "/*") ? strstr(text + 2, "*/") : NULL;
		if (str_after(text, "//"))
			text += strcspn(text, "\r\n");
		else if (comment_end)
			text = comment_end + 2;
		else
			return text;
	}
}

bool expression_is_blank(const char *text)
{
	return !*expression_skip_space(text);
}

bool property_has_expression(const Property *property)
{
	for (int lane = 0; lane < property->lane_count; lane++)
		if (property->lanes[lane]->expression)
			return true;
	return property->has_bare_expression;
}

bool property_has_unknown_expression(const Property *property)
{
	for (int lane = 0; lane < property->lane_count; lane++)
		if (property->lanes[lane]->expression && !property->lanes[lane]->is_understood)
			return true;
	return false;
}

bool property_changes(const Property *property, int component)
{
	for (int c = 0; c < property_components(property); c++)
		if ((component == ANY_COMPONENT || component == c) &&
		    keys_change(property->lanes[property_lane(property, c)], property_slot(property, c)))
			return true;
	return false;
}

double property_fixed(const Property *property, int component)
{
	if (property_has_expression(property) || property_changes(property, component) ||
	    property->fault || property->difference)
		return NAN;
	return keys_at(property->lanes[property_lane(property, component)], 0,
	               property_slot(property, component));
}

Range property_extent(const Property *property)
{
	Range extent = RANGE_EMPTY;
	for (int lane = 0; lane < property->lane_count; lane++) {
		const Keys *keys = property->lanes[lane];
		if (keys->still)
			continue;
		range_add(&extent, property_frame(property, keys, 0));
		range_add(&extent, property_frame(property, keys, keys->count - 1));
	}
	return extent;
}

void property_mark_wraps(Pool *pool, Property *property)
{
	if (property->lane_count != 1 || !keys_first_wrap(property->lanes[0], 0, 360))
		return;
	Keys *keys = keys_copy(pool, property->lanes[0]);
	keys->wraps = 1;
	keys->turn = 360;
	property->lanes[0] = keys;
}
