/* The command line to a job, through getopt_long. */
#include "base/nearest.h"
#include "cli/options.h"

#include <getopt.h>
#include <string.h>

enum { FILE_CODE = 1, FIRST_LONG_CODE = 256 };

typedef struct {
	Job *job;
	Diag *diag;
	Buffer *given; /* for each option, how it was given: " --scale 2" */
	const char *overridden;
} Parser;

static const Option *find_option(const char *name, size_t length)
{
	for (const Option *option = option_table; option < option_table + option_count; option++)
		if (strlen(option->name) == length && strncmp(option->name, name, length) == 0)
			return option;
	return NULL;
}

static const Option *option_for(int code)
{
	for (size_t i = 0; i < option_count; i++)
		if (code == FIRST_LONG_CODE + (int)i || (code && code == option_table[i].letter))
			return &option_table[i];
	return NULL;
}

static bool unknown(const Parser *parser, const char *word, const char *name)
{
	Nearest nearest = {.word = str_copy(parser->job->pool, name, strcspn(name, "="))};
	for (size_t i = 0; i < option_count; i++)
		nearest_offer(&nearest, option_table[i].name);
	if (nearest.best)
		return diag_error(parser->diag, NOWHERE, "unknown option %s; did you mean --%s?", word,
		                  nearest.best);
	return diag_error(parser->diag, NOWHERE, "unknown option %s; keybake --help lists them", word);
}

/* getopt_long would take an abbreviation, which a new option could later break; and it would read
 * -scale as -s cale. */
static bool check_word(const Parser *parser, const char *word)
{
	if (word[0] != '-' || !word[1])
		return true;
	if (word[1] != '-')
		return !find_option(word + 1, strcspn(word + 1, "=")) || unknown(parser, word, word + 1);
	const Option *option = find_option(word + 2, strcspn(word + 2, "="));
	if (option && !option->value && strchr(word, '='))
		return diag_error(parser->diag, NOWHERE, "--%s takes no value", option->name);
	return option || !word[2] || unknown(parser, word, word + 2);
}

static bool take(Parser *parser, const Option *option, const char *value)
{
	Job *job = parser->job;
	Buffer *given = &parser->given[option - option_table];
	size_t fixes = job->read.fix_count;
	const char *list = job->read.columns, *fault = option->value ? option->take(job, value) : NULL;
	if (fault)
		return diag_error(parser->diag, NOWHERE, "--%s '%s': %s", option->name, value, fault);
	if (!option->value)
		*(bool *)((char *)job + option->flag) = true;
	const char *quote = option->value && strpbrk(value, " *#") ? "'" : "";
	const char *text =
	    pool_printf(job->pool, " --%s%s%s%s%s", option->name, option->value ? " " : "", quote,
	                option->value ? value : "", quote);
	/* A list of all columns replaces an earlier list, but NAME=ROLE adds to what is there. */
	bool adds = (option->traits & OPTION_REPEATS) || job->read.fix_count > fixes ||
	            (!list && job->read.columns);
	if (given->size && !adds) {
		if (strcmp(buffer_text(given), text) != 0)
			parser->overridden =
			    pool_printf(job->pool, "%s replaces%s", text + 1, buffer_text(given));
		given->size = 0;
	}
	buffer_puts(given, text);
	return true;
}

static bool read_words(Parser *parser, int argc, char **argv)
{
	Job *job = parser->job;
	struct option *longs = POOL_NEW(job->pool, struct option, option_count + 1);
	/* "-" keeps the words in order, and ":" tells a missing value from a wrong option. */
	Buffer shorts = {.pool = job->pool};
	buffer_puts(&shorts, "-:");
	for (size_t i = 0; i < option_count; i++) {
		const Option *option = &option_table[i];
		longs[i] = (struct option){option->name, option->value ? required_argument : no_argument,
		                           NULL, FIRST_LONG_CODE + (int)i};
		if (option->letter)
			buffer_write(&shorts, (char[]){option->letter, ':'}, option->value ? 2 : 1);
	}
	opterr = 0;
	while (optind < argc) {
		const char *word = argv[optind];
		if (!check_word(parser, word))
			return false;
		int code = getopt_long(argc, argv, buffer_text(&shorts), longs, NULL);
		if (code == -1)
			break;
		if (code == FILE_CODE)
			POOL_APPEND(job->pool, job->read.files, job->read.file_count, optarg);
		else if (code == ':')
			return diag_error(parser->diag, NOWHERE, "%s needs a value; keybake --help shows which",
			                  word);
		else if (!option_for(code))
			return unknown(parser, word, word + 1);
		else if (!take(parser, option_for(code), optarg))
			return false;
	}
	for (; optind < argc; optind++)
		POOL_APPEND(job->pool, job->read.files, job->read.file_count, argv[optind]);
	return true;
}

static bool has(const Parser *parser, const char *name)
{
	return parser->given[find_option(name, strlen(name)) - option_table].size > 0;
}

static bool check_together(const Parser *parser)
{
	const Job *job = parser->job;
	bool is_curve = job->pack.encoding == ENCODE_CURVE;
	bool is_float = !is_curve && !job->pack.auto_type && job->pack.type == TYPE_FLOAT;
	size_t pipes = 0;
	for (size_t i = 0; i < job->read.file_count; i++)
		pipes += file_is_standard(job->read.files[i]);
	const struct {
		bool is_wrong;
		const char *message;
	} rules[] = {
	    {pipes > 1, "standard input (-) can be read only once"},
	    {job->bake.range_count && job->bake.markers,
	     "--range and --markers both cut moves; use one of them"},
	    {job->bake.range_count && !bake_cuts_each_source(&job->bake) && job->read.file_count > 1 &&
	         !job->read.join,
	     "--range cuts one input; give one file, or use --join"},
	    {is_curve && job->write.bare, "only the runtime reads a curve, so it cannot be --bare; "
	                                  "leave that out, or use --encode delta"},
	    {is_curve && (has(parser, "frac-bits") || (has(parser, "type") && !job->pack.auto_type)),
	     "a curve picks its own --type and --frac-bits; leave them out, and set --tolerance"},
	    {job->write.bare && job->bake.events,
	     "only the runtime reads events, so they cannot be --bare; leave one of the two out"},
	    {!is_curve && has(parser, "tolerance"), "--tolerance is for curves; add --encode curve"},
	    {!is_float && has(parser, "decimals"),
	     "--decimals is for float tables; an integer one has --frac-bits, and a curve --tolerance"},
	    {is_float && has(parser, "frac-bits"),
	     "--frac-bits is for integer tables; add --type auto, or name a type"},
	    {job->bake.loop == LOOP_CYCLE && !job->bake.seam,
	     "--loop cycle blends each move into the next; say over how many frames with --seam"},
	    {job->check && !job->write.output_count && !job->runtime_folder,
	     "--check compares files; name them with --output"},
	    {job->read.lists && (job->write.output_count || job->runtime_folder),
	     "--list only prints the tracks; leave it out to write files"},
	};
	for (size_t i = 0; i < COUNT_OF(rules); i++)
		if (rules[i].is_wrong)
			return diag_error(parser->diag, NOWHERE, "%s", rules[i].message);
	static const char *const not_for_rigs[] = {"join",      "hold", "unwrap",  "from-origin",
	                                           "map",       "set",  "heading", "limit",
	                                           "max-speed", "bare", "progmem"};
	for (size_t i = 0; job->bake.layers && i < COUNT_OF(not_for_rigs); i++)
		if (has(parser, not_for_rigs[i]))
			return diag_error(
			    parser->diag, NOWHERE,
			    "--%s is for tracks, and --layers stores a whole picture; leave one of them out",
			    not_for_rigs[i]);
	return true;
}

bool job_parse(Pool *pool, int argc, char **argv, Job *job, Diag *diag)
{
	Parser parser = {job, diag, POOL_NEW(pool, Buffer, option_count), NULL};
	Buffer recipe = {.pool = pool};
	*job =
	    (Job){.pool = pool, .pack = {.decimals = DEFAULT_DECIMALS, .tolerance = DEFAULT_TOLERANCE}};
	for (size_t i = 0; i < option_count; i++)
		parser.given[i].pool = pool;
	if (!read_words(&parser, argc, argv))
		return false;
	for (size_t i = 0; i < option_count; i++)
		if (!(option_table[i].traits & OPTION_NO_TRACE))
			buffer_write(&recipe, parser.given[i].bytes, parser.given[i].size);
	job->write.recipe = buffer_text(&recipe);
	job->read.ignore_expressions = job->bake.ignore_expressions;
	job->read.events = job->bake.events;
	/* A rig is only ever sampled, which absolute rows do fastest. */
	if (job->bake.layers && !has(&parser, "encode"))
		job->pack.encoding = ENCODE_ABSOLUTE;
	diag->strict = job->strict;
	if (parser.overridden)
		diag_warn(diag, NOWHERE, "%s; give it only once", parser.overridden);
	return job->help || job->version || (check_together(&parser) && !diag->errors);
}
