/* What a shape layer can hold, under its names in the timeline, a project and a Lottie. */
#ifndef SCENE_SHAPES_H
#define SCENE_SHAPES_H

#include "model/track.h"

/* A project's match names in shape layers all begin so. The tables leave it out. */
#define SHAPE_MATCH "ADBE Vector "

typedef struct ShapeNumber {
	const char *name;   /* in the English timeline */
	const char *match;  /* in a project */
	const char *member; /* in a Lottie */
	int number;         /* in an expression; 0 where that differs between versions */
	PropertyType type;  /* a point here has no z */
	Kind kind;
	Range range;  /* all zeros if there is none */
	double usual; /* each component, where a project leaves it out; NaN if that is not known */
} ShapeNumber;

static inline int shape_components(const ShapeNumber *number)
{
	static const int counts[] = {
	    [PROPERTY_NUMBER] = 1, [PROPERTY_POINT] = 2, [PROPERTY_COLOUR] = MAX_COMPONENTS};
	return counts[number->type];
}

/* The menus that decide how an item is drawn. They cannot be keyed. */
typedef enum {
	MENU_DIRECTION,
	MENU_STAR_TYPE,
	MENU_FILL_RULE,
	MENU_CAP,
	MENU_JOIN,
	SHAPE_MENUS
} ShapeMenu;

typedef struct {
	const char *match, *member;
	int choices;
} MenuInfo;

extern const MenuInfo shape_menus[SHAPE_MENUS];

typedef enum {
	ROLE_NONE, /* such as a trim, which changes no bounds */
	ROLE_GROUP,
	ROLE_PATH,
	ROLE_ELLIPSE,
	ROLE_RECTANGLE,
	ROLE_STAR,
	ROLE_FILL,
	ROLE_STROKE,
	ROLE_RESHAPER /* it changes the paths above it */
} ShapeRole;

typedef struct ShapeItem {
	const char *name, *match;
	const char *type;           /* in a Lottie */
	const ShapeNumber *numbers; /* the last has no name */
	ShapeRole role;
} ShapeItem;

/* Each is NULL if there is none of that name. A match name is whole here. */
const ShapeItem *shape_item_of_match(const char *match);
const ShapeItem *shape_item_of_type(const char *type);
const ShapeNumber *shape_number_of_match(const char *match);

/* These two are inside a stroke and a repeater. The members of the second count as the
 * repeater's own. */
extern const ShapeItem shape_dashes, shape_repeater_transform;

#endif
