#include "base/platform.h"
#include "cli/deliver.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/slips.h"

#include <stdlib.h>

enum { EXIT_USAGE = 2 };

static Progress progress;

static void show_progress(double frame, double last)
{
	progress_show(&progress, time(NULL), frame, last);
}

static void show_message(void *context, Level level, Place place, const char *message)
{
	const char *no_colour = getenv("NO_COLOR");
	bool in_colour = !(no_colour && *no_colour) && platform_has_colour(stderr);
	Buffer text = {.pool = context};
	print_message(&text, level, place, message, in_colour);
	progress_clear(&progress);
	fputs(buffer_text(&text), stderr);
	buffer_drop(&text);
}

static void out_of_memory(void)
{
	files_abandon();
	progress_clear(&progress);
	fputs("error: out of memory; take less at once with --select or --range\n", stderr);
	_Exit(EXIT_FAILURE);
}

static bool print(Pool *pool, void (*produce)(const void *, Buffer *), const void *context,
                  Diag *diag)
{
	return files_write(pool, &(Output){"-", produce, context}, 1, diag);
}

static bool convert(const Job *job, Diag *diag)
{
	Pool *pool = job->pool;
	Sources sources = {0};
	Evaluator *evaluator = evaluator_new(pool, job->expressions);
	Selections selections;
	Motion motion;
	Table table;
	Output *outputs = NULL;
	size_t count = 0;
	Listing listing = {&sources, evaluator, job->select.selects, job->select.select_count,
	                   job->read.lists && platform_is_terminal(stdout)};
	if (!job->read.lists && platform_is_terminal(stderr)) {
		progress = (Progress){.stream = stderr, .start = time(NULL)};
		evaluator_watch(evaluator, show_progress);
	}
	if (job->read.lists)
		return read_inputs(pool, &job->read, &sources, diag) && !diag->errors &&
		       listing_check(pool, &listing, diag) && print(pool, print_list, &listing, diag);

	/* clang-format off */
	bool ok = read_inputs(pool, &job->read, &sources, diag)
	       && select_channels(pool, &sources, &job->select, evaluator, &selections, diag)
	       && bake_moves(pool, &selections, &job->bake, evaluator, &motion, diag)
	       && review_moves(pool, &selections, &motion, evaluator, diag)
	       && pack_table(pool, &motion, &job->pack, &table, diag)
	       && write_plan(pool, &table, &job->write, &outputs, &count, diag);
	/* clang-format on */

	progress_clear(&progress);
	ok = ok && deliver(job, &table, outputs, count, diag);
	if (ok && job->report) {
		Buffer report = {.pool = pool};
		print_report(&table, &report);
		fputs(buffer_text(&report), stderr);
	}
	return ok;
}

static void expand_wildcards(Pool *pool, ReadOptions *read)
{
	const char **words = read->files;
	size_t word_count = read->file_count;
	read->files = NULL;
	read->file_count = 0;
	for (size_t w = 0; w < word_count; w++) {
		size_t count;
		const char **paths = file_expand(pool, words[w], &count);
		for (size_t i = 0; i < count; i++)
			POOL_APPEND(pool, read->files, read->file_count, paths[i]);
	}
}

static int run(Pool *pool, int argc, char **argv)
{
	Diag diag = {.pool = pool, .show = show_message, .context = pool};
	Job job;
	if (!job_parse(pool, argc, argv, &job, &diag))
		return EXIT_USAGE;
	if (job.help)
		return !print(pool, job.is_brief ? print_brief_help : print_help, NULL, &diag);
	if (job.version)
		return !print(pool, print_version, NULL, &diag);
	if (!check_stray_words(&diag))
		return EXIT_FAILURE;
	if (job.read.file_count == 0) {
		bool shapes_table = job.write.recipe.count > (job.force ? 1 : 0);
		if (job.runtime_folder && !job.write.output_count && !job.write.format && !shapes_table)
			return !deliver(&job, NULL, NULL, 0, &diag);
		if (platform_is_terminal(stdin)) {
			fprintf(stderr, "%s\nkeybake -h shows the options that most runs need.\n", usage);
			return EXIT_USAGE;
		}
		POOL_APPEND(pool, job.read.files, job.read.file_count, "-");
	}
	expand_wildcards(pool, &job.read);
	job.write.inputs = job.read.files;
	job.write.input_count = job.read.file_count;
	return !convert(&job, &diag);
}

int main(int argc, char **argv)
{
	Pool pool = {.exhausted = out_of_memory};
	argv = platform_start(&pool, &argc, argv);
	int status = run(&pool, argc, argv);
	pool_release(&pool);
	return status;
}
