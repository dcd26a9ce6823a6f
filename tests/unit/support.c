#define _POSIX_C_SOURCE 200809L

#include "support.h"

#include <getopt.h>

Pool test_pool;
Diag test_diag;
Sources sources;
Table table;

static Buffer kept;
static Job job;

static void keep_message(void *context, Level level, Place place, const char *message)
{
	(void)context;
	buffer_printf(&kept, "%s:%zu:", place.file ? place.file : "", place.line);
	if (place.column)
		buffer_printf(&kept, "%zu:", place.column);
	buffer_printf(&kept, " %s: %s\n", level_names[level], message);
}

void test_reset(void)
{
	pool_release(&test_pool);
	kept = (Buffer){.pool = &test_pool};
	test_diag = (Diag){.pool = &test_pool, .show = keep_message};
	sources = (Sources){0};
}

const char *messages(void)
{
	return buffer_text(&kept);
}

static bool parse(const char *options)
{
	size_t count;
	char **words = str_split(
	    &test_pool,
	    pool_printf(&test_pool, "keybake%s%s", *options && *options != ' ' ? " " : "", options),
	    ' ', &count);
	for (size_t i = 0; i < count; i++)
		for (char *c = words[i]; (c = strchr(c, '~'));)
			*c = ' ';
	/* This makes getopt forget the last command line. */
	optind = 0;
	getopt_long(1, words, "-", &(struct option){0}, NULL);
	return job_parse(&test_pool, (int)count, words, &job, &test_diag);
}

bool read_bytes(const char *options, const char *input, size_t size)
{
	test_reset();
	FILE *stream = tmpfile();
	ck_assert(stream && fwrite(input, 1, size, stream) == size && fseek(stream, 0, SEEK_SET) == 0);
	bool ok =
	    parse(options) && read_stream(&test_pool, &job.read, stream, "in", &sources, &test_diag);
	fclose(stream);
	return ok && !test_diag.errors;
}

bool bake_bytes(const char *options, const char *input, size_t size)
{
	if (!read_bytes(options, input, size))
		return false;
	Evaluator *evaluator = evaluator_new(&test_pool, job.expressions);
	Selections selections;
	Motion motion;
	return select_channels(&test_pool, &sources, &job.select, evaluator, &selections, &test_diag) &&
	       bake_moves(&test_pool, &selections, &job.bake, evaluator, &motion, &test_diag) &&
	       review_moves(&test_pool, &selections, &motion, evaluator, &test_diag) &&
	       pack_table(&test_pool, &motion, &job.pack, &table, &test_diag) && !test_diag.errors;
}

double played(size_t frame, size_t channel)
{
	return table_played(&table, table.motion.moves, frame, channel);
}

size_t played_steps(void)
{
	return table.motion.moves->steps;
}

const char *played_text(void)
{
	Buffer text = {.pool = &test_pool};
	for (size_t m = 0; m < table.motion.move_count; m++) {
		const Move *move = &table.motion.moves[m];
		for (size_t n = 0; n <= move->steps; n++)
			for (size_t c = 0; c < table.motion.channel_count; c++)
				buffer_printf(&text, "%s%.10g",
				              c   ? " "
				              : n ? ", "
				              : m ? "; "
				                  : "",
				              table_played(&table, move, n, c) + 0.0);
	}
	return buffer_text(&text);
}

const char *channel_text(void)
{
	Buffer text = {.pool = &test_pool};
	for (size_t c = 0; c < table.motion.channel_count; c++)
		buffer_printf(&text, "%s%s", c ? ", " : "", table.motion.channels[c].name);
	return buffer_text(&text);
}

const char *track_text(void)
{
	Buffer text = {.pool = &test_pool};
	for (size_t t = 0; t < sources.items[0]->track_count; t++)
		buffer_printf(&text, "%s%s", t ? ", " : "",
		              address_text(&test_pool, sources.items[0]->tracks[t]->path, WHOLE_ADDRESS));
	return buffer_text(&text);
}

void expect_samples(const char *options, const char *input, size_t size, const char *samples,
                    const char *warning)
{
	ck_assert_msg(bake_bytes(options, input, size), "%s for\n%.600s", messages(), input);
	ck_assert_msg(strcmp(played_text(), samples) == 0, "gave %.600s, not %s, for\n%.600s",
	              played_text(), samples, input);
	const char *said = messages();
	if (strstr(said, "gives no frame rate") && !warning)
		said = strchr(said, '\n') + 1;
	ck_assert_msg(warning ? strstr(said, warning) != NULL : !*said,
	              "said '%s', not '%s', for\n%.600s", messages(), warning ? warning : "", input);
}

void expect_refusal(const char *options, const char *input, size_t size, const char *message)
{
	ck_assert_msg(!bake_bytes(options, input, size), "took\n%.600s", input);
	ck_assert_msg(strstr(messages(), message), "said '%s', not '%s'", messages(), message);
}
