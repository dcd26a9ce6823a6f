#include "scene/shapes.h"

#include <string.h>

/* clang-format off */
#define ANY {0, 0}
#define PERCENT {0, 100}
#define POSITIVE {0, INFINITY}

/* A Lottie's tracks are numbered in the order of these rows. */
static const ShapeNumber ellipse[] = {
	{"Size", "Ellipse Size", "s", 2, PROPERTY_POINT, KIND_SIZE, ANY, 100},
	{"Position", "Ellipse Position", "p", 3, PROPERTY_POINT, KIND_POINT, ANY, 0},
	{0}};

static const ShapeNumber rectangle[] = {
	{"Size", "Rect Size", "s", 2, PROPERTY_POINT, KIND_SIZE, ANY, 100},
	{"Position", "Rect Position", "p", 3, PROPERTY_POINT, KIND_POINT, ANY, 0},
	{"Roundness", "Rect Roundness", "r", 4, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, 0},
	{0}};

static const ShapeNumber polystar[] = {
	{"Points", "Star Points", "pt", 3, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, 5},
	{"Position", "Star Position", "p", 4, PROPERTY_POINT, KIND_POINT, ANY, 0},
	{"Rotation", "Star Rotation", "r", 5, PROPERTY_NUMBER, KIND_ROTATION, ANY, 0},
	{"Inner Radius", "Star Inner Radius", "ir", 6, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, 50},
	{"Outer Radius", "Star Outer Radius", "or", 7, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, 100},
	{"Inner Roundness", "Star Inner Roundess", "is", 8, PROPERTY_NUMBER, KIND_PLAIN, ANY, 0},
	{"Outer Roundness", "Star Outer Roundess", "os", 9, PROPERTY_NUMBER, KIND_PLAIN, ANY, 0},
	{0}};

static const ShapeNumber fill[] = {
	{"Color", "Fill Color", "c", 4, PROPERTY_COLOUR, KIND_PLAIN, ANY, NAN},
	{"Opacity", "Fill Opacity", "o", 5, PROPERTY_NUMBER, KIND_PLAIN, PERCENT, 100},
	{0}};

static const ShapeNumber stroke[] = {
	{"Color", "Stroke Color", "c", 3, PROPERTY_COLOUR, KIND_PLAIN, ANY, 255},
	{"Opacity", "Stroke Opacity", "o", 4, PROPERTY_NUMBER, KIND_PLAIN, PERCENT, 100},
	{"Stroke Width", "Stroke Width", "w", 5, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, 2},
	{"Miter Limit", "Stroke Miter Limit", "ml2", 8, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, 4},
	{0}};

static const ShapeNumber gradient_fill[] = {
	{"Start Point", "Grad Start Pt", "s", 0, PROPERTY_POINT, KIND_POINT, ANY, 0},
	{"End Point", "Grad End Pt", "e", 0, PROPERTY_POINT, KIND_POINT, ANY, NAN},
	{"Highlight Length", "Grad HiLite Length", "h", 0, PROPERTY_NUMBER, KIND_PLAIN, {-100, 100}, 0},
	{"Highlight Angle", "Grad HiLite Angle", "a", 0, PROPERTY_NUMBER, KIND_ANGLE, ANY, 0},
	{"Opacity", "Fill Opacity", "o", 0, PROPERTY_NUMBER, KIND_PLAIN, PERCENT, 100},
	{0}};

static const ShapeNumber gradient_stroke[] = {
	{"Start Point", "Grad Start Pt", "s", 0, PROPERTY_POINT, KIND_POINT, ANY, 0},
	{"End Point", "Grad End Pt", "e", 0, PROPERTY_POINT, KIND_POINT, ANY, NAN},
	{"Highlight Length", "Grad HiLite Length", "h", 0, PROPERTY_NUMBER, KIND_PLAIN, {-100, 100}, 0},
	{"Highlight Angle", "Grad HiLite Angle", "a", 0, PROPERTY_NUMBER, KIND_ANGLE, ANY, 0},
	{"Opacity", "Stroke Opacity", "o", 0, PROPERTY_NUMBER, KIND_PLAIN, PERCENT, 100},
	{"Stroke Width", "Stroke Width", "w", 0, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, 2},
	{"Miter Limit", "Stroke Miter Limit", "ml2", 0, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, 4},
	{0}};

static const ShapeNumber trim[] = {
	{"Start", "Trim Start", "s", 1, PROPERTY_NUMBER, KIND_PLAIN, PERCENT, 0},
	{"End", "Trim End", "e", 2, PROPERTY_NUMBER, KIND_PLAIN, PERCENT, 100},
	{"Offset", "Trim Offset", "o", 3, PROPERTY_NUMBER, KIND_ANGLE, ANY, 0},
	{0}};

static const ShapeNumber round_corners[] = {
	{"Radius", "RoundCorner Radius", "r", 1, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, 10},
	{0}};

static const ShapeNumber repeater[] = {
	{"Copies", "Repeater Copies", "c", 1, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, 3},
	{"Offset", "Repeater Offset", "o", 2, PROPERTY_NUMBER, KIND_PLAIN, ANY, 0},
	{0}};

static const ShapeNumber repeater_transform[] = {
	{"Position", "Repeater Position", "p", 2, PROPERTY_POINT, KIND_POINT, ANY, NAN},
	{"Anchor Point", "Repeater Anchor", "a", 1, PROPERTY_POINT, KIND_ANCHOR, ANY, 0},
	{"Scale", "Repeater Scale", "s", 3, PROPERTY_POINT, KIND_SCALE, ANY, 100},
	{"Rotation", "Repeater Rotation", "r", 4, PROPERTY_NUMBER, KIND_ROTATION, ANY, 0},
	{"Start Opacity", "Repeater Opacity 1", "so", 5, PROPERTY_NUMBER, KIND_PLAIN, PERCENT, 100},
	{"End Opacity", "Repeater Opacity 2", "eo", 6, PROPERTY_NUMBER, KIND_PLAIN, PERCENT, 100},
	{0}};

static const ShapeNumber offset_paths[] = {
	{"Amount", "Offset Amount", "a", 1, PROPERTY_NUMBER, KIND_PLAIN, ANY, 10},
	{"Miter Limit", "Offset Miter Limit", "ml", 0, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, 4},
	{0}};

static const ShapeNumber pucker[] = {
	{"Amount", "PuckerBloat Amount", "a", 1, PROPERTY_NUMBER, KIND_PLAIN, ANY, NAN},
	{0}};

static const ShapeNumber twist[] = {
	{"Angle", "Twist Angle", "a", 1, PROPERTY_NUMBER, KIND_ANGLE, ANY, NAN},
	{"Center", "Twist Center", "c", 2, PROPERTY_POINT, KIND_POINT, ANY, 0},
	{0}};

static const ShapeNumber zig_zag[] = {
	{"Size", "Zigzag Size", "s", 1, PROPERTY_NUMBER, KIND_PLAIN, ANY, NAN},
	{"Ridges per segment", "Zigzag Detail", "r", 2, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, NAN},
	{0}};

static const ShapeNumber dashes[] = {
	{"Dash", "Stroke Dash 1|Stroke Dash 2|Stroke Dash 3",
	 "d", 0, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, NAN},
	{"Gap", "Stroke Gap 1|Stroke Gap 2|Stroke Gap 3",
	 "g", 0, PROPERTY_NUMBER, KIND_PLAIN, POSITIVE, NAN},
	{"Offset", "Stroke Offset", "o", 0, PROPERTY_NUMBER, KIND_PLAIN, ANY, 0},
	{0}};

static const ShapeNumber nothing[] = {{0}};
/* clang-format on */

const MenuInfo shape_menus[SHAPE_MENUS] = {[MENU_DIRECTION] = {"Shape Direction", "d", 3},
                                           [MENU_STAR_TYPE] = {"Star Type", "sy", 2},
                                           [MENU_FILL_RULE] = {"Fill Rule", "r", 2},
                                           [MENU_CAP] = {"Stroke Line Cap", "lc", 3},
                                           [MENU_JOIN] = {"Stroke Line Join", "lj", 3}};

const ShapeItem shape_dashes = {"Dashes", "Stroke Dashes", "", dashes, ROLE_NONE};
const ShapeItem shape_repeater_transform = {"Transform", "Repeater Transform", "",
                                            repeater_transform, ROLE_NONE};

static const ShapeItem *const items[] = {
    &(const ShapeItem){"Group 1", "Group", "gr", nothing, ROLE_GROUP},
    &(const ShapeItem){"Ellipse Path 1", "Shape - Ellipse", "el", ellipse, ROLE_ELLIPSE},
    &(const ShapeItem){"Rectangle Path 1", "Shape - Rect", "rc", rectangle, ROLE_RECTANGLE},
    &(const ShapeItem){"Polystar Path 1", "Shape - Star", "sr", polystar, ROLE_STAR},
    &(const ShapeItem){"Path 1", "Shape - Group", "sh", nothing, ROLE_PATH},
    &(const ShapeItem){"Fill 1", "Graphic - Fill", "fl", fill, ROLE_FILL},
    &(const ShapeItem){"Stroke 1", "Graphic - Stroke", "st", stroke, ROLE_STROKE},
    &(const ShapeItem){"Gradient Fill 1", "Graphic - G-Fill", "gf", gradient_fill, ROLE_FILL},
    &(const ShapeItem){"Gradient Stroke 1", "Graphic - G-Stroke", "gs", gradient_stroke,
                       ROLE_STROKE},
    &(const ShapeItem){"Trim Paths 1", "Filter - Trim", "tm", trim, ROLE_NONE},
    &(const ShapeItem){"Round Corners 1", "Filter - RC", "rd", round_corners, ROLE_RESHAPER},
    &(const ShapeItem){"Repeater 1", "Filter - Repeater", "rp", repeater, ROLE_NONE},
    &(const ShapeItem){"Offset Paths 1", "Filter - Offset", "op", offset_paths, ROLE_RESHAPER},
    &(const ShapeItem){"Pucker & Bloat 1", "Filter - PB", "pb", pucker, ROLE_RESHAPER},
    &(const ShapeItem){"Twist 1", "Filter - Twist", "tw", twist, ROLE_RESHAPER},
    &(const ShapeItem){"Zig Zag 1", "Filter - Zigzag", "zz", zig_zag, ROLE_RESHAPER},
    &shape_dashes,
    &shape_repeater_transform,
    NULL,
};

const ShapeItem *shape_item_of_match(const char *match)
{
	const char *rest = str_after(match, SHAPE_MATCH);
	for (size_t i = 0; rest && items[i]; i++)
		if (strcmp(rest, items[i]->match) == 0)
			return items[i];
	return NULL;
}

const ShapeItem *shape_item_of_type(const char *type)
{
	for (size_t i = 0; *type && items[i]; i++)
		if (strcmp(type, items[i]->type) == 0)
			return items[i];
	return NULL;
}

const ShapeNumber *shape_number_of_match(const char *match)
{
	const char *rest = str_after(match, SHAPE_MATCH);
	for (size_t i = 0; rest && items[i]; i++)
		for (const ShapeNumber *number = items[i]->numbers; number->name; number++)
			if (str_among(rest, number->match))
				return number;
	return NULL;
}
