/* The motion as it will play, as keyframe text: one document for each move. */
#include "write/ae.h"

typedef struct {
	double width, height;
} Size;

/* The size of a null layer stands in for one that is unknown. */
static const Size null_size = {100, 100};

static bool find_size(const Track *track, Size *size)
{
	const Layer *layer = track->instance ? track->instance->owner->layer : NULL;
	*size = layer ? (Size){layer->looks.width, layer->looks.height}
	              : (Size){track->layer_width, track->layer_height};
	return size->width > 0 && size->height > 0 && isfinite(size->width + size->height);
}

/* For the layer whose blocks start at `first`. A move that has none of the layer's tracks takes the
 * size from the move that has. The channel of --heading is in no selection. */
static Size layer_size(const Selection *selection, const AeBlock *first, const AeBlock *end)
{
	const Track *track = first->track;
	for (const AeBlock *block = first; block < end && block->layer == first->layer; block++) {
		if (block->first < selection->count && !selection->channels[block->first].is_lacking) {
			track = selection->channels[block->first].track;
			break;
		}
	}
	Size size;
	return find_size(track, &size) ? size : null_size;
}

/* After Effects stores an effect's point as fractions of the layer's size, and an anchor too,
 * except on a shape or text layer. */
static bool needs_size(AeBlock *block)
{
	const Track *track = block->track;
	if (block->property == TRANSFORM_ANCHOR)
		return !track->instance;
	return (track->instance || track->source->facts.has_headings) && !track->world &&
	       track->kind == KIND_POINT && block->count > 1 &&
	       str_after(buffer_text(&block->heading), "Effects\t");
}

void ae_warn_of_unknown_size(const Writer *writer, Diag *diag)
{
	size_t count;
	AeBlock *blocks = ae_blocks(writer->pool, &writer->table->motion, &count);
	for (AeBlock *block = blocks; block < blocks + count; block++) {
		if (!needs_size(block) || find_size(block->track, &(Size){0}))
			continue;
		diag_warn(diag, track_place(block->track),
		          "After Effects scales %s by the size of its layer, which is unknown; before "
		          "pasting, correct Source Width and Source Height, which say %.0f",
		          address_text(writer->pool, block->track->path, WHOLE_ADDRESS), null_size.width);
		return;
	}
}

static void put_size(Buffer *out, Size size)
{
	buffer_puts(out, "\tSource Width\t");
	number_put_short(out, size.width, NUMBER_MAX_DECIMALS);
	buffer_puts(out, "\n\tSource Height\t");
	number_put_short(out, size.height, NUMBER_MAX_DECIMALS);
	buffer_put(out, '\n');
}

static const char *unit_of(const AeBlock *block)
{
	const Track *track = block->track;
	if (block->property == AE_TIME_REMAP)
		return "seconds";
	if (track->label && *track->label && track->kind == KIND_PLAIN)
		return track->label;
	if (track->kind == KIND_SCALE || str_ends(track->path->key, "opacity"))
		return "percent";
	if (kind_is_point(track->kind))
		return "pixels";
	return kind_is_angle(track->kind) ? "degrees" : "";
}

static void put_labels(Buffer *out, const AeBlock *block, size_t columns)
{
	const char *unit = unit_of(block);
	buffer_puts(out, "\tFrame\t");
	if (columns == 1) {
		ae_put_text(out, unit);
		buffer_put(out, '\t');
	} else if (block->track->is_colour) {
		buffer_puts(out, "alpha \tred \tgreen \tblue \t");
	} else {
		for (size_t c = 0; c < (block->track->kind == KIND_ORIENTATION ? 1 : columns); c++)
			buffer_printf(out, "%c%s%s\t", "XYZW"[c], *unit ? " " : "", unit);
	}
	buffer_put(out, '\n');
}

/* A layer's Transform has three values even in 2D. */
static void put_block(Buffer *out, const Table *table, const Move *move, AeBlock *block)
{
	bool is_scale = block->property == TRANSFORM_SCALE;
	bool adds_z = block->count == 2 && block->property != AE_NO_PROPERTY;
	buffer_printf(out, "%s\n", buffer_text(&block->heading));
	put_labels(out, block, block->count + adds_z);
	for (size_t n = 0; n <= move->steps; n++) {
		buffer_put(out, '\t');
		number_put(out, (double)n, 0);
		for (size_t c = block->first; c < block->first + block->count; c++) {
			buffer_put(out, '\t');
			number_put_short(out, table_played(table, move, n, c), table_shown_decimals(table));
		}
		if (adds_z)
			buffer_puts(out, is_scale ? "\t100" : "\t0");
		buffer_puts(out, "\t\n");
	}
	buffer_put(out, '\n');
}

/* Only version 9.0 has the line "Layer". A layer of another size than the last says so below it. */
static void put_document(Buffer *out, const Table *table, const Move *move, AeBlock *blocks,
                         size_t count)
{
	bool has_layers = blocks[count - 1].layer > 0;
	Size size = layer_size(move->selection, blocks, blocks + count);
	buffer_printf(out, "Adobe After Effects %s Keyframe Data\n\n\tUnits Per Second\t",
	              has_layers ? "9.0" : "8.0");
	number_put_short(out, rate_fps(table->motion.rate), NUMBER_MAX_DECIMALS);
	buffer_put(out, '\n');
	put_size(out, size);
	buffer_puts(out, "\tSource Pixel Aspect Ratio\t1\n\tComp Pixel Aspect Ratio\t1\n\n");
	for (size_t b = 0; b < count; b++) {
		if (has_layers && (b == 0 || blocks[b].layer != blocks[b - 1].layer)) {
			Size own = layer_size(move->selection, blocks + b, blocks + count);
			buffer_puts(out, "Layer\n");
			if (own.width != size.width || own.height != size.height)
				put_size(out, own);
			size = own;
		}
		put_block(out, table, move, &blocks[b]);
	}
	buffer_puts(out, "\nEnd of Keyframe Data\n");
}

void write_ae(const void *context, Buffer *out)
{
	const Writer *writer = context;
	const Motion *motion = &writer->table->motion;
	size_t count;
	AeBlock *blocks = ae_blocks(writer->pool, motion, &count);
	for (size_t m = 0; m < motion->move_count; m++)
		put_document(out, writer->table, &motion->moves[m], blocks, count);
}
