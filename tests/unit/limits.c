/* Each limit is met exactly, and passing it by one is refused. */
#include "model/limits.h"
#include "said.h"

static Pool pool;

static Buffer empty_text(void)
{
	pool_release(&pool);
	return (Buffer){.pool = &pool};
}

/* A point, and plain numbers. */
static const char *log_of(size_t channels)
{
	Buffer log = empty_text();
	buffer_puts(&log, "frame,x,y");
	for (size_t c = 2; c < channels; c++)
		buffer_printf(&log, ",knob%zu", c);
	for (int frame = 0; frame < 2; frame++) {
		buffer_printf(&log, "\n%d", frame);
		for (size_t c = 0; c < channels; c++)
			buffer_printf(&log, ",%d", 5 - frame);
	}
	return buffer_text(&log);
}

TEST(a_heading_counts_among_the_channels)
{
	BAKES("", log_of(LIMIT_CHANNELS));
	REFUSES("", log_of(LIMIT_CHANNELS + 1), "4096");
	BAKES("--heading", log_of(LIMIT_CHANNELS - 1));
	REFUSES("--heading", log_of(LIMIT_CHANNELS), "4096");
}

static const char *moves_of(size_t count, size_t events_each)
{
	Buffer log = empty_text();
	buffer_puts(&log, "move,frame,x,event\n");
	for (size_t m = 0; m < count; m++)
		for (size_t n = 0; n < events_each; n++)
			buffer_printf(&log, "m%zu,%zu,%zu,hit\n", m, n, n % 2);
	return buffer_text(&log);
}

TEST(the_events_of_all_moves_count_together)
{
	BAKES("", moves_of(LIMIT_MOVES, 2));
	REFUSES("", moves_of(LIMIT_MOVES + 1, 2), "4096");
	BAKES("--events", moves_of(7, LIMIT_EVENTS / 7));
	REFUSES("--events", moves_of(8, (LIMIT_EVENTS + 1) / 8), "32767");
}

static const char *chain_of(int parents)
{
	Buffer layers = empty_text();
	for (int i = 1; i <= parents; i++)
		buffer_printf(&layers, "{'ind': %d, 'parent': %d, 'ks': {'p': ([1, 2])}},", i, i + 1);
	buffer_printf(&layers, "{'ind': %d, 'ks': {'p': ([0, 0] to [4, 0])}}", parents + 1);
	return animation(buffer_text(&layers), "");
}

/* The root uses the middle of a chain of precomps, and only then its top. */
static const char *nested_twice(int depth)
{
	Buffer assets = empty_text();
	buffer_puts(&assets, ", 'assets': [");
	for (int level = 1; level < depth; level++)
		buffer_printf(&assets, "{'id': %d, 'layers': [{'ty': 0, 'refId': %d}]},", level, level + 1);
	buffer_printf(&assets, "{'id': %d, 'layers': [{}]}]", depth);
	return animation("{'ty': 0, 'refId': 30}, {'ty': 0, 'refId': 1}", buffer_text(&assets));
}

TEST(a_precomp_that_is_used_twice_counts_at_its_deeper_use)
{
	ck_assert(READ("", nested_twice(LIMIT_PRECOMP_DEPTH)));
	REFUSES("", nested_twice(LIMIT_PRECOMP_DEPTH + 1), "64");
}

TEST(a_layer_may_have_256_parents)
{
	GIVES("-s layer~1/world~position --range 3:", chain_of(LIMIT_PARENT_DEPTH), "259 512, 260 512");
	REFUSES("", chain_of(LIMIT_PARENT_DEPTH + 1), "256");
}
