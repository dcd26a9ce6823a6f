#define _POSIX_C_SOURCE 200809L

#include "drive.h"

#include "cli/job.h"
#include "cli/print.h"

#include <stdlib.h>

/* A table near the limit is legal, but would leave no time to find anything. */
enum { MOST_FRAMES = 300, MOST_TRACKS = 200 };

static void ignore_message(void *context, Level level, Place place, const char *message)
{
	(void)context, (void)level, (void)place, (void)message;
}

static void ignore_bytes(void *context, const char *bytes, size_t size)
{
	(void)context, (void)bytes, (void)size;
}

static bool is_small(const Sources *sources)
{
	for (size_t s = 0; s < sources->count; s++) {
		const Source *source = sources->items[s];
		Range frames = {source->first, source->last};
		for (size_t t = 0; t < source->track_count; t++)
			if (source->tracks[t]->type == TRACK_TEXT && track_keys(source->tracks[t]))
				range_join(&frames, property_extent(source->tracks[t]->property));
		if (source->track_count > MOST_TRACKS || frames.high - frames.low > MOST_FRAMES)
			return false;
	}
	return true;
}

/* The input's length picks the options, so that every byte is the reader's. */
static void convert(Pool *pool, Sources *sources, size_t size, Diag *diag)
{
	static const char *formats[] = {"a.h", "a.json", "a.svg", "a.csv", "a.txt"};
	enum { RIG_FORMATS = 3 };
	bool layers = size % 7 < 3 && sources->items[0]->facts.has_span;
	Spec everything;
	spec_parse(pool, size % 3 ? "*" : "Point *", &everything);
	SelectOptions select = {.selects = &everything, .select_count = size % 2, .layers = layers};
	Evaluator *evaluator =
	    evaluator_new(pool, size % 5 ? EXPRESSIONS_RUN_OR_IGNORED : EXPRESSIONS_IGNORED);
	Selections selections;
	BakeOptions bake = {
	    .events = size % 11 < 3, .markers = size % 13 == 0, .heading = size % 17 < 3};
	PackOptions pack = {.encoding = (Encoding)(size % ENCODINGS),
	                    .decimals = DEFAULT_DECIMALS,
	                    .tolerance = DEFAULT_TOLERANCE};
	WriteOptions write = {
	    .outputs = formats, .output_count = layers ? RIG_FORMATS : COUNT_OF(formats), .name = "a"};
	Buffer out = {.pool = pool, .drain = ignore_bytes};
	Motion motion;
	Table table;
	Output *outputs = NULL;
	size_t count = 0;
	print_list(&(Listing){.sources = sources, .evaluator = evaluator, .folds = size % 2}, &out);
	if (select_channels(pool, sources, &select, evaluator, &selections, diag) &&
	    bake_moves(pool, &selections, &bake, evaluator, &motion, diag) &&
	    review_moves(pool, &selections, &motion, evaluator, diag) &&
	    pack_table(pool, &motion, &pack, &table, diag) &&
	    write_plan(pool, &table, &write, &outputs, &count, diag))
		outputs[size % count].produce(outputs[size % count].context, &out);
}

int drive(const char *prefix, const uint8_t *bytes, size_t size)
{
	Pool pool = {0};
	Diag diag = {.pool = &pool, .show = ignore_message};
	Buffer input = {.pool = &pool};
	Sources sources = {0};
	buffer_puts(&input, prefix);
	buffer_write(&input, bytes, size);
	FILE *stream = input.size ? fmemopen(input.bytes, input.size, "rb") : NULL;
	if (stream) {
		bool ok = read_stream(&pool, &(ReadOptions){.events = size % 11 < 3}, stream, "in",
		                      &sources, &diag);
		if (!ok && !diag.errors)
			abort(); /* every failure has its message */
		if (ok && is_small(&sources))
			convert(&pool, &sources, size, &diag);
		fclose(stream);
	}
	pool_release(&pool);
	return 0;
}
