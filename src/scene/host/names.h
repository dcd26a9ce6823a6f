/* Every name that the scene gives an expression. script/ has those that need no scene. */
#ifndef SCENE_HOST_NAMES_H
#define SCENE_HOST_NAMES_H

/* clang-format off */
#define HOST_NAMES(ENTRY) \
	/* Global. */ \
	ENTRY(TIME, "time") ENTRY(THIS_COMP, "thisComp") ENTRY(THIS_LAYER, "thisLayer") \
	ENTRY(THIS_PROPERTY, "thisProperty") ENTRY(COMP, "comp") ENTRY(POSTERIZE_TIME, "posterizeTime") \
	ENTRY(TIME_TO_FRAMES, "timeToFrames") ENTRY(FRAMES_TO_TIME, "framesToTime") \
	ENTRY(SEED_RANDOM, "seedRandom") ENTRY(RANDOM, "random") ENTRY(GAUSS_RANDOM, "gaussRandom") \
	ENTRY(NOISE, "noise") \
	/* Of a composition. */ \
	ENTRY(LAYER, "layer") ENTRY(NUM_LAYERS, "numLayers") ENTRY(DURATION, "duration") \
	ENTRY(FRAME_DURATION, "frameDuration") ENTRY(DISPLAY_START_TIME, "displayStartTime") \
	ENTRY(PIXEL_ASPECT, "pixelAspect") \
	/* Of a layer. */ \
	ENTRY(NAME, "name") ENTRY(INDEX, "index") ENTRY(WIDTH, "width") ENTRY(HEIGHT, "height") \
	ENTRY(MARKER, "marker") ENTRY(PARENT, "parent") ENTRY(HAS_PARENT, "hasParent") \
	ENTRY(IN_POINT, "inPoint") ENTRY(OUT_POINT, "outPoint") ENTRY(START_TIME, "startTime") \
	ENTRY(ACTIVE, "active") ENTRY(ENABLED, "enabled") ENTRY(HAS_VIDEO, "hasVideo") \
	ENTRY(THREE_D_LAYER, "threeDLayer") ENTRY(SOURCE, "source") \
	ENTRY(CONTAINING_COMP, "containingComp") ENTRY(TRANSFORM, "transform") ENTRY(EFFECT, "effect") \
	ENTRY(CONTENT, "content") ENTRY(TIME_REMAP, "timeRemap") \
	/* Its spaces. */ \
	ENTRY(TO_COMP, "toComp") ENTRY(FROM_COMP, "fromComp") ENTRY(TO_WORLD, "toWorld") \
	ENTRY(FROM_WORLD, "fromWorld") ENTRY(FROM_COMP_TO_SURFACE, "fromCompToSurface") \
	ENTRY(TO_COMP_VEC, "toCompVec") ENTRY(FROM_COMP_VEC, "fromCompVec") \
	ENTRY(TO_WORLD_VEC, "toWorldVec") ENTRY(FROM_WORLD_VEC, "fromWorldVec") \
	/* Of a transform. */ \
	ENTRY(ANCHOR_POINT, "anchorPoint") ENTRY(POINT_OF_INTEREST, "pointOfInterest") \
	ENTRY(POSITION, "position") ENTRY(X_POSITION, "xPosition") ENTRY(Y_POSITION, "yPosition") \
	ENTRY(Z_POSITION, "zPosition") ENTRY(SCALE, "scale") ENTRY(ROTATION, "rotation") \
	ENTRY(X_ROTATION, "xRotation") ENTRY(Y_ROTATION, "yRotation") ENTRY(Z_ROTATION, "zRotation") \
	ENTRY(ROTATION_X, "rotationX") ENTRY(ROTATION_Y, "rotationY") ENTRY(ROTATION_Z, "rotationZ") \
	ENTRY(ORIENTATION, "orientation") ENTRY(OPACITY, "opacity") ENTRY(SKEW, "skew") \
	ENTRY(SKEW_AXIS, "skewAxis") \
	/* Of any group. */ \
	ENTRY(PROPERTY, "property") ENTRY(PARAM, "param") ENTRY(NUM_PROPERTIES, "numProperties") \
	ENTRY(PROPERTY_INDEX, "propertyIndex") ENTRY(PROPERTY_GROUP, "propertyGroup") \
	ENTRY(MATCH_NAME, "matchName") ENTRY(PATH, "path") ENTRY(DASH, "dash") \
	/* Of a shape. */ \
	ENTRY(SIZE, "size") ENTRY(ROUNDNESS, "roundness") ENTRY(COLOR, "color") \
	ENTRY(STROKE_WIDTH, "strokeWidth") ENTRY(MITER_LIMIT, "miterLimit") ENTRY(START, "start") \
	ENTRY(END, "end") ENTRY(OFFSET, "offset") ENTRY(RADIUS, "radius") ENTRY(COPIES, "copies") \
	ENTRY(AMOUNT, "amount") ENTRY(POINTS, "points") ENTRY(INNER_RADIUS, "innerRadius") \
	ENTRY(OUTER_RADIUS, "outerRadius") ENTRY(INNER_ROUNDNESS, "innerRoundness") \
	ENTRY(OUTER_ROUNDNESS, "outerRoundness") ENTRY(START_POINT, "startPoint") \
	ENTRY(END_POINT, "endPoint") ENTRY(START_OPACITY, "startOpacity") \
	ENTRY(END_OPACITY, "endOpacity") ENTRY(GAP, "gap") \
	/* Of a property. */ \
	ENTRY(VALUE, "value") ENTRY(VALUE_AT_TIME, "valueAtTime") ENTRY(VELOCITY, "velocity") \
	ENTRY(VELOCITY_AT_TIME, "velocityAtTime") ENTRY(SPEED, "speed") \
	ENTRY(SPEED_AT_TIME, "speedAtTime") ENTRY(SMOOTH, "smooth") ENTRY(WIGGLE, "wiggle") \
	ENTRY(NUM_KEYS, "numKeys") ENTRY(KEY, "key") ENTRY(NEAREST_KEY, "nearestKey") \
	ENTRY(LOOP_IN, "loopIn") ENTRY(LOOP_OUT, "loopOut") ENTRY(LOOP_IN_DURATION, "loopInDuration") \
	ENTRY(LOOP_OUT_DURATION, "loopOutDuration") \
	/* Of a path. They are here to be refused by name. */ \
	ENTRY(POINT_ON_PATH, "pointOnPath") ENTRY(TANGENT_ON_PATH, "tangentOnPath") \
	ENTRY(NORMAL_ON_PATH, "normalOnPath") \
	/* Of a marker. */ \
	ENTRY(COMMENT, "comment")
/* clang-format on */

#define AS_ENUM(id, text) N_##id,
typedef enum { N_NONE, HOST_NAMES(AS_ENUM) NAME_COUNT } Name;
#undef AS_ENUM

extern const char *const host_names[NAME_COUNT];

#endif
