/* A rig as it will play. Each layer lies in a group for each of its parents, and the browser moves
 * each group's fields in straight lines between frames, as the runtime does. */
#include "base/trig.h"
#include "write/svg/svg.h"

/* A layer with no size is a box that reaches this many of the page's pixels from its anchor. */
static const double SIZELESS_PIXELS = 5;

enum { MAX_NAME_LETTERS = 28 };

/* SVG cannot animate a matrix, so a pose is this product of simple transforms. */
typedef struct {
	const char *type;
	PoseField fields[2]; /* POSE_FIELDS stands for `neutral` */
	int count, decimals;
	double neutral; /* the value that changes nothing */
} Factor;

static const Factor factors[] = {
    {"translate", {POSE_X, POSE_Y}, 2, 2, 0},        {"rotate", {POSE_TURN}, 1, 2, 0},
    {"scale", {POSE_FIELDS, POSE_SCALE_Y}, 2, 5, 1}, {"skewX", {POSE_SHEAR}, 1, 3, 0},
    {"scale", {POSE_SCALE_X, POSE_FIELDS}, 2, 5, 1}, {"translate", {POSE_U, POSE_V}, 2, 2, 0},
};

static const Factor fade = {NULL, {POSE_OPACITY}, 1, 3, 1};

/* What a move shows of a layer. */
typedef struct {
	bool shows;
	Sprite largest; /* on the frame where it covers the most */
} Sight;

static double factor_value(const Canvas *canvas, const RigLayer *layer, const Factor *factor, int i,
                           double step)
{
	PoseField field = factor->fields[i];
	if (field == POSE_FIELDS)
		return factor->neutral;
	double value = rig_pose(layer, canvas->move, step, canvas->table->scale).of[field];
	if (field == POSE_SHEAR)
		return atan2_degrees(value, 1);
	return field == POSE_U || field == POSE_V ? -value : value;
}

static void put_values(const Canvas *canvas, const RigLayer *layer, const Factor *factor,
                       double step)
{
	for (int i = 0; i < factor->count; i++) {
		buffer_puts(canvas->out, i ? " " : "");
		number_put_short(canvas->out, factor_value(canvas, layer, factor, i, step),
		                 factor->decimals);
	}
}

/* The channel that changes one of a factor's values in this move, or NO_CHANNEL. */
static size_t mover(const Canvas *canvas, const RigLayer *layer, const Factor *factor, int i)
{
	if (i >= factor->count || factor->fields[i] == POSE_FIELDS)
		return NO_CHANNEL;
	Drive drive = layer->drives[factor->fields[i]];
	if (drive.unit == 0)
		return NO_CHANNEL;
	Range range = svg_range(canvas, drive.channel);
	return range.low < range.high ? drive.channel : NO_CHANNEL;
}

static bool changes(const Canvas *canvas, const RigLayer *layer, const Factor *factor)
{
	return mover(canvas, layer, factor, 0) != NO_CHANNEL ||
	       mover(canvas, layer, factor, 1) != NO_CHANNEL;
}

static bool starts_neutral(const Canvas *canvas, const RigLayer *layer, const Factor *factor)
{
	for (int i = 0; i < factor->count; i++)
		if (factor_value(canvas, layer, factor, i, 0) != factor->neutral)
			return false;
	return true;
}

static void animate(const Canvas *canvas, const RigLayer *layer, const Factor *factor, bool adds)
{
	size_t channels[] = {mover(canvas, layer, factor, 0), mover(canvas, layer, factor, 1)};
	Stops stops = changes(canvas, layer, factor) ? svg_stops(canvas, channels, COUNT_OF(channels))
	                                             : (Stops){.is_even = true};
	svg_begin_animation(canvas, &stops, factor->type ? "transform" : "opacity", factor->type);
	put_values(canvas, layer, factor, 0);
	for (size_t i = 1; i < stops.count; i++) {
		buffer_put(canvas->out, ';');
		put_values(canvas, layer, factor, stops.steps[i]);
	}
	buffer_puts(canvas->out, adds ? "\" additive=\"sum\"/>" : "\"/>");
	pool_drop(canvas->out->pool, stops.steps);
}

/* A viewer that does not animate shows the first frame. */
static void open_group(const Canvas *canvas, const RigLayer *layer)
{
	Buffer *out = canvas->out;
	bool moves = false, adds = false;
	buffer_puts(out, "<g transform=\"");
	for (const Factor *factor = factors; factor < factors + COUNT_OF(factors); factor++) {
		moves = moves || changes(canvas, layer, factor);
		if (starts_neutral(canvas, layer, factor))
			continue;
		buffer_printf(out, "%s(", factor->type);
		put_values(canvas, layer, factor, 0);
		buffer_put(out, ')');
	}
	buffer_puts(out, "\">");
	for (const Factor *factor = factors; moves && factor < factors + COUNT_OF(factors); factor++) {
		if (changes(canvas, layer, factor) || !starts_neutral(canvas, layer, factor)) {
			animate(canvas, layer, factor, adds);
			adds = true;
		}
	}
	buffer_put(out, '\n');
}

/* The groups that are open, from the outermost in. */
typedef struct {
	const RigLayer **layers;
	size_t count;
	bool *is_open; /* for each layer */
} Nest;

/* Leaves open the groups of this layer and its parents, and no others. NULL closes them all. */
static void enter(const Canvas *canvas, Nest *nest, const RigLayer *layer)
{
	const Rig *rig = canvas->table->motion.rig;
	if (layer && !nest->is_open[rig_index(rig, layer)]) {
		enter(canvas, nest, layer->parent);
		open_group(canvas, layer);
		nest->layers[nest->count++] = layer;
		nest->is_open[rig_index(rig, layer)] = true;
	}
	while (nest->count && nest->layers[nest->count - 1] != layer) {
		nest->is_open[rig_index(rig, nest->layers[--nest->count])] = false;
		buffer_puts(canvas->out, "</g>");
	}
}

static double area_of(const Sprite *sprite)
{
	return sprite->a * sprite->d - sprite->b * sprite->c;
}

/* Opens a group at a point of the layer, in which the page's own axes hold when it is largest. */
static void open_upright(Buffer *out, const Trace *view, const Sprite *at, double u, double v)
{
	double x_area = area_of(at) * view->x.scale, y_area = area_of(at) * view->y.scale;
	buffer_printf(out, "<g transform=\"matrix(%.5g %.5g %.5g %.5g %.6g %.6g)\">",
	              at->d / x_area + 0.0, -at->b / x_area + 0.0, -at->c / y_area + 0.0,
	              at->a / y_area + 0.0, u + 0.0, v + 0.0);
}

static void draw_box(Buffer *out, const Trace *view, const RigLayer *layer, const Sprite *largest,
                     const char *colour)
{
	static const char box[] = "<rect class=\"layer\" fill=\"%s\" stroke=\"%s\" x=\"%g\" y=\"%g\" "
	                          "vector-effect=\"non-scaling-stroke\" width=\"%g\" height=\"%g\"/>";
	if (layer->width > 0) {
		buffer_printf(out, box, colour, colour, 0.0, 0.0, layer->width, layer->height);
		open_upright(out, view, largest, layer->width / 2, layer->height / 2);
		buffer_puts(out, "<text class=\"name middle\" y=\"3\">");
	} else {
		open_upright(out, view, largest, largest->u, largest->v);
		buffer_printf(out, box, colour, colour, -SIZELESS_PIXELS, -SIZELESS_PIXELS,
		              2 * SIZELESS_PIXELS, 2 * SIZELESS_PIXELS);
		buffer_printf(out, "<text class=\"name\" x=\"%g\" y=\"3\">", SIZELESS_PIXELS + 3);
	}
	buffer_puts(out, svg_escaped(out->pool, layer->name, MAX_NAME_LETTERS));
	buffer_puts(out, "</text></g>");
}

static void draw_solid(Buffer *out, const RigLayer *layer)
{
	buffer_printf(out, "<rect width=\"%g\" height=\"%g\" fill=\"#%06lx\"/>", layer->width,
	              layer->height, (unsigned long)art_of(layer)->colour);
}

static void open_picture(Buffer *out, const RigLayer *layer, const Gallery *gallery, size_t number)
{
	const RigLayer *first = gallery->pictures[number - 1].first;
	buffer_printf(out, "<use href=\"#picture%zu\"", number);
	if (layer->width != first->width || layer->height != first->height)
		buffer_printf(out, " transform=\"scale(%g %g)\"", layer->width / first->width,
		              layer->height / first->height);
}

/* Says when an image of a sequence comes and goes. */
static void animate_showing(const Canvas *canvas, const uint32_t *frames, uint32_t image)
{
	Buffer *out = canvas->out;
	Stops stops = {0};
	for (size_t n = 0; n < canvas->move->steps; n++)
		if (n == 0 || (frames[n] == image) != (frames[n - 1] == image))
			POOL_APPEND(out->pool, stops.steps, stops.count, (double)n);
	svg_begin_animation(canvas, &stops, "visibility", NULL);
	for (size_t i = 0; i < stops.count; i++)
		buffer_printf(out, "%s%s", i ? ";" : "",
		              frames[(size_t)stops.steps[i]] == image ? "visible" : "hidden");
	buffer_puts(out, "\" calcMode=\"discrete\"/>");
	pool_drop(out->pool, stops.steps);
}

/* False if it has no picture at all. */
static bool draw_pictures(const Canvas *canvas, const RigLayer *layer, const Gallery *gallery,
                          const size_t *numbers)
{
	Buffer *out = canvas->out;
	if (!layer->look.first_image) {
		if (*numbers) {
			open_picture(out, layer, gallery, *numbers);
			buffer_puts(out, "/>");
		}
		return *numbers;
	}
	const uint32_t *frames = layer->look.frames;
	for (const Move *move = canvas->table->motion.moves; move < canvas->move; move++)
		frames += move->steps + 1;
	bool *is_drawn = POOL_NEW(out->pool, bool, layer->look.image_count), has_any = false;
	for (size_t n = 0; n < canvas->move->steps; n++) {
		if (is_drawn[frames[n]] || !numbers[frames[n]])
			continue;
		is_drawn[frames[n]] = has_any = true;
		open_picture(out, layer, gallery, numbers[frames[n]]);
		buffer_puts(out, n ? " visibility=\"hidden\">" : ">");
		animate_showing(canvas, frames, frames[n]);
		buffer_puts(out, "</use>\n");
	}
	return has_any;
}

/* False if the layer has nothing to show. */
static bool draw_art(const Canvas *canvas, const Gallery *gallery, size_t i)
{
	const RigLayer *layer = &canvas->table->motion.rig->layers[i];
	if (gallery->outlines[i].elements)
		buffer_printf(canvas->out, "<use href=\"#shape%zu\"/>", gallery->outlines[i].number);
	else if (layer->width > 0 && art_of(layer)->has_colour)
		draw_solid(canvas->out, layer);
	else
		return draw_pictures(canvas, layer, gallery, gallery->numbers[i]);
	return true;
}

/* A kept layer, such as a hit box, must not cover what the artist drew. */
static void draw_layer(const Canvas *canvas, const Trace *view, const Gallery *gallery, size_t i,
                       const Sight *sight)
{
	Buffer *out = canvas->out;
	const RigLayer *layer = &canvas->table->motion.rig->layers[i];
	buffer_puts(out, "<g opacity=\"");
	put_values(canvas, layer, &fade, 0);
	buffer_printf(out, "\"><title>%s</title>", layer->id);
	if (changes(canvas, layer, &fade))
		animate(canvas, layer, &fade, false);
	bool is_kept_box = layer->art->layer->is_kept && layer->width > 0;
	if (is_kept_box || !draw_art(canvas, gallery, i))
		draw_box(out, view, layer, &sight->largest, svg_colour(i));
	buffer_puts(out, "</g>\n");
}

/* A shape counts as a picture that fills its bounds. */
static Corners corners_of(const RigLayer *layer, const Outlines *outlines, Sprite sprite)
{
	if (!outlines->elements)
		return sprite_corners(layer, &sprite, 0);
	Range x = outlines->bounds.x, y = outlines->bounds.y;
	sprite.x += sprite.a * x.low + sprite.c * y.low;
	sprite.y += sprite.b * x.low + sprite.d * y.low;
	return sprite_corners(&(RigLayer){.width = x.high - x.low, .height = y.high - y.low}, &sprite,
	                      0);
}

/* Finds which layers show in the move, and the extent of their corners. */
static Sight *survey(const Canvas *canvas, const Gallery *gallery, Range *xs, Range *ys)
{
	/* Less than this is rounding, or a layer too small to see. */
	const double more = 1.01, least_area = 1e-12;
	const Rig *rig = canvas->table->motion.rig;
	Sight *sights = POOL_NEW(canvas->out->pool, Sight, rig->count);
	Sprite *sprites = POOL_NEW(canvas->out->pool, Sprite, rig->count);
	for (size_t n = 0; n <= canvas->move->steps; n++) {
		rig_sprites(rig, canvas->move, (double)n, canvas->table->scale, sprites);
		for (size_t i = 0; i < rig->count; i++) {
			double area = fabs(area_of(&sprites[i]));
			if (!(sprites[i].opacity > 0 && area > least_area))
				continue;
			if (area > more * fabs(area_of(&sights[i].largest)))
				sights[i] = (Sight){true, sprites[i]};
			Corners corners = corners_of(&rig->layers[i], &gallery->outlines[i], sprites[i]);
			for (int k = 0; k < CORNERS; k++) {
				range_add(xs, corners.x[k]);
				range_add(ys, corners.y[k]);
			}
		}
	}
	if (xs->low > xs->high)
		*xs = *ys = (Range){0, 0};
	return sights;
}

size_t svg_count_drives(Pool *pool, const Rig *rig)
{
	size_t *last_inside = POOL_NEW(pool, size_t, rig->count), count = 0;
	for (size_t i = 0; i < rig->count; i++) {
		for (const RigLayer *group = &rig->layers[i]; group; group = group->parent) {
			bool is_open = i > 0 && last_inside[rig_index(rig, group)] == i;
			last_inside[rig_index(rig, group)] = i + 1;
			for (PoseField f = 0; f < POSE_FIELDS && !is_open; f++)
				count += group->drives[f].unit != 0;
		}
	}
	return count;
}

void svg_define_pictures(Buffer *out, const Rig *rig, const Gallery *gallery)
{
	for (size_t i = 0; i < rig->count; i++)
		if (gallery->outlines[i].elements && gallery->outlines[i].number == i)
			buffer_printf(out, "<defs><g id=\"shape%zu\">%s</g></defs>\n", i,
			              gallery->outlines[i].elements);
	for (size_t i = 0; i < gallery->count; i++) {
		const Picture *picture = &gallery->pictures[i];
		buffer_printf(out,
		              "<defs><image id=\"picture%zu\" width=\"%g\" height=\"%g\" "
		              "preserveAspectRatio=\"none\" href=\"data:%s;base64,",
		              i + 1, picture->first->width, picture->first->height, picture->type);
		buffer_puts(out, picture->base64);
		buffer_puts(out, "\"/></defs>\n");
	}
}

void svg_draw_rig(const Canvas *canvas, Box box, const Gallery *gallery)
{
	Buffer *out = canvas->out;
	const Rig *rig = canvas->table->motion.rig;
	Range xs = RANGE_EMPTY, ys = RANGE_EMPTY;
	const Sight *sights = survey(canvas, gallery, &xs, &ys);
	Nest nest = {POOL_NEW(out->pool, const RigLayer *, rig->count), 0,
	             POOL_NEW(out->pool, bool, rig->count)};
	Trace view;
	svg_draw_plane(canvas, box, "layers", xs, ys, &view);
	svg_text(out, box.x + 68, box.y + 26, "note",
	         "point at one for its name; a box has no PNG or JPEG to show");
	buffer_printf(out, "<g transform=\"matrix(%.6g 0 0 %.6g %.8g %.8g)\">\n", view.x.scale,
	              view.y.scale, view.x.shift, view.y.shift);
	for (size_t i = 0; i < rig->count; i++) {
		if (sights[i].shows) {
			enter(canvas, &nest, &rig->layers[i]);
			draw_layer(canvas, &view, gallery, i, &sights[i]);
		}
	}
	enter(canvas, &nest, NULL);
	buffer_puts(out, "</g>\n");
}
