/* What will play, as a rectangle that follows a layer's tracks. */
#include "write/svg/svg.h"

/* Which look a channel is, or LOOKS. */
static int look_of(const Channel *channel)
{
	const Track *track = channel->track;
	char letter = channel_letter(channel);
	if (track->kind == KIND_SCALE && letter == 'z')
		return LOOKS;
	if (track->kind == KIND_SCALE)
		return letter == 'y' ? LOOK_SCALE_Y : LOOK_SCALE_X;
	if (track->kind == KIND_ROTATION)
		return LOOK_ROTATION;
	return str_among(track->path->name, "opacity|world opacity") ? LOOK_OPACITY : LOOKS;
}

bool svg_find_looks(const Motion *motion, size_t channel, size_t *looks)
{
	const Address *layer = address_up(motion->channels[channel].track->path);
	const Track *last = motion->channels[motion->channel_count - 1].track;
	bool found = false, is_first = true;
	for (int look = 0; look < LOOKS; look++)
		looks[look] = NO_CHANNEL;
	for (size_t c = motion->channel_count; c--;) {
		const Channel *other = &motion->channels[c];
		is_first = is_first && !(c < channel && other->track->kind == KIND_POINT);
		if (address_up(other->track->path) == layer && look_of(other) < LOOKS) {
			looks[look_of(other)] = c;
			found = true;
		}
	}
	if (looks[LOOK_SCALE_X] != NO_CHANNEL &&
	    !channel_letter(&motion->channels[looks[LOOK_SCALE_X]]))
		looks[LOOK_SCALE_Y] = looks[LOOK_SCALE_X];
	/* With no rotation of its own, the first point faces the way that --heading gives. */
	if (looks[LOOK_ROTATION] == NO_CHANNEL && is_first && last->type == TRACK_HEADING) {
		looks[LOOK_ROTATION] = motion->channel_count - 1;
		found = true;
	}
	return found;
}

/* Opens a group whose transform or opacity follows one or two channels, each times `factor`. */
static void open_look(const Canvas *canvas, const char *type, const size_t *channels, size_t count,
                      double factor)
{
	Buffer *out = canvas->out;
	Stops stops = svg_stops(canvas, channels, count);
	buffer_puts(out, "<g>");
	if (channels[0] != NO_CHANNEL || channels[count - 1] != NO_CHANNEL) {
		svg_begin_animation(canvas, &stops, type ? "transform" : "opacity", type);
		for (size_t i = 0; i < stops.count * count; i++) {
			size_t c = channels[i % count];
			if (i > 0)
				buffer_puts(out, i % count ? " " : ";");
			number_put_short(
			    out, c == NO_CHANNEL ? 1 : factor * svg_value(canvas, c, stops.steps[i / count]),
			    3);
		}
		buffer_puts(out, "\"/>");
	}
	pool_drop(out->pool, stops.steps);
}

void svg_draw_sprite(const Canvas *canvas, const Trace *trace, const size_t *looks, double size)
{
	Buffer *out = canvas->out;

	double largest = 100;
	for (int look = LOOK_SCALE_X; look <= LOOK_SCALE_Y; look++) {
		Range range = looks[look] == NO_CHANNEL ? (Range){0} : svg_range(canvas, looks[look]);
		largest = max_of(largest, max_of(-range.low, range.high) / 2);
	}
	size *= 100 / largest;
	buffer_puts(out, "<g");
	svg_put_travel(canvas, trace);
	open_look(canvas, "rotate", &looks[LOOK_ROTATION], 1, canvas->table->motion.y_up ? -1 : 1);
	open_look(canvas, "scale", &looks[LOOK_SCALE_X], 2, 0.01);
	open_look(canvas, NULL, &looks[LOOK_OPACITY], 1, 0.01);
	/* The arrow shows which way its x axis points. */
	buffer_printf(out,
	              "<path class=\"sprite\" style=\"fill:%s\" transform=\"scale(%.4g)\" "
	              "d=\"M-1-.6h2v1.2h-2zM.1-.3l.4.3-.4.3v0l.4-.3z\"/></g></g></g></g>\n",
	              trace->colour, size);
}

void svg_draw_stage(const Canvas *canvas, Box box, const size_t *looks)
{
	Trace middle = {NO_CHANNEL,
	                NO_CHANNEL,
	                {0, box.x + box.width / 2},
	                {0, box.y + box.height / 2},
	                svg_colour(0)};
	svg_card(canvas->out, box);
	svg_text(canvas->out, box.x + 16, box.y + 26, "label", "as it plays");
	svg_draw_sprite(canvas, &middle, looks, box.height / 6);
}
