/* The command line to a job, through getopt_long. */
#include "base/nearest.h"
#include "cli/options.h"
#include "cli/slips.h"

#include <getopt.h>
#include <string.h>

enum { FILE_CODE = 1, FIRST_LONG_CODE = 256 };

typedef struct {
	Job *job;
	Diag *diag;
	Command *command; /* so far, less the options that later ones have replaced */
	const char *overridden;
} Parser;

static const Option *option_for(int code)
{
	return code >= FIRST_LONG_CODE ? &option_table[code - FIRST_LONG_CODE] : option_lettered(code);
}

static bool unknown(const Parser *parser, const char *word, const char *name)
{
	Nearest nearest = {.word = str_copy(parser->job->pool, name, strcspn(name, "="))};
	for (size_t i = 0; i < option_count; i++)
		nearest_offer(&nearest, option_table[i].name);
	if (nearest.best)
		return diag_error(parser->diag, NOWHERE, "unknown option %s; did you mean --%s?",
		                  diag_name(parser->diag, word), nearest.best);
	return diag_error(parser->diag, NOWHERE, "unknown option %s; keybake --help lists them",
	                  diag_name(parser->diag, word));
}

/* getopt_long would take an abbreviation, which a new option could later break; and it would read
 * -scale as -s cale. */
static bool check_word(const Parser *parser, const char *word)
{
	if (word[0] != '-' || !word[1])
		return true;
	if (word[1] != '-')
		return !option_named(word + 1, strcspn(word + 1, "=")) || unknown(parser, word, word + 1);
	const Option *option = option_named(word + 2, strcspn(word + 2, "="));
	if (option && !option->value && strchr(word, '='))
		return diag_error(parser->diag, NOWHERE, "--%s takes no value", option->name);
	return option || !word[2] || unknown(parser, word, word + 2);
}

/* The one way in which a header records an option, however it was typed. */
static Argument in_full(Pool *pool, const Option *option, const char *value)
{
	const char *joint = option->traits & OPTION_VALUE_IS_OPTIONAL ? "=" : " ";
	return (Argument){option->name, pool_printf(pool, "--%s%s", option->name, value ? joint : ""),
	                  value};
}

static const char *spelled(const Parser *parser, const Option *option, const char *value)
{
	Pool *pool = parser->job->pool;
	return pool_printf(pool, "%s%s", in_full(pool, option, value).lead,
	                   value ? diag_name(parser->diag, str_shell_word(pool, value)) : "");
}

static void forget_earlier(Parser *parser, const Option *option, const char *value)
{
	Command *command = parser->command;
	size_t kept = 0;
	for (size_t i = 0; i < command->count; i++) {
		Argument earlier = command->arguments[i];
		if (earlier.option != option->name)
			command->arguments[kept++] = earlier;
		else if (strcmp(earlier.value ? earlier.value : "", value ? value : "") != 0)
			parser->overridden =
			    pool_printf(parser->job->pool, "%s replaces %s", spelled(parser, option, value),
			                spelled(parser, option, earlier.value));
	}
	command->count = kept;
}

/* `word` is where the option was typed. */
static bool take(Parser *parser, const Option *option, const char *value, const char *word)
{
	Job *job = parser->job;
	size_t fixes = job->read.fix_count;
	const char *list = job->read.columns, *fault = option->value ? option->take(job, value) : NULL;
	if (fault)
		return diag_error(parser->diag, NOWHERE, "--%s '%s': %s", option->name,
		                  diag_name(parser->diag, value), fault);
	if (!option->value)
		*(bool *)((char *)job + option->flag) = true;
	/* A list of all columns replaces an earlier list, but NAME=ROLE adds to what is there. */
	bool adds = (option->traits & OPTION_REPEATS) || job->read.fix_count > fixes ||
	            (!list && job->read.columns);
	if (!adds)
		forget_earlier(parser, option, value);
	Argument argument = in_full(job->pool, option, value);
	if (word[1] != '-') {
		argument.lead = pool_printf(job->pool, "-%c%s", option->letter, value ? " " : "");
		job->is_brief = job->is_brief || option->letter == 'h';
	} else if (strchr(word, '=')) {
		argument.lead = pool_printf(job->pool, "--%s=", option->name);
	}
	POOL_APPEND(job->pool, parser->command->arguments, parser->command->count, argument);
	return true;
}

static void take_input(Parser *parser, const char *path)
{
	Job *job = parser->job;
	/* In a suggested command, it must not look like an option. */
	const char *lead = path[0] == '-' && path[1] ? "./" : "";
	POOL_APPEND(job->pool, job->read.files, job->read.file_count, path);
	POOL_APPEND(job->pool, parser->command->arguments, parser->command->count,
	            (Argument){NULL, lead, path});
}

static int argument_rule(const Option *option)
{
	if (!option->value)
		return no_argument;
	return option->traits & OPTION_VALUE_IS_OPTIONAL ? optional_argument : required_argument;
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
		longs[i] =
		    (struct option){option->name, argument_rule(option), NULL, FIRST_LONG_CODE + (int)i};
		if (option->letter)
			buffer_write(&shorts, (char[]){option->letter, ':'}, option->value ? 2 : 1);
	}
	opterr = 0;
	while (optind < argc) {
		const char *word = argv[optind];
		/* musl's getopt would stop at a lone -, and leave the options after it as files. */
		if (file_is_standard(word)) {
			take_input(parser, word);
			optind++;
			continue;
		}
		if (!check_dashes(word, parser->diag) || !check_word(parser, word))
			return false;
		int code = getopt_long(argc, argv, buffer_text(&shorts), longs, NULL);
		if (code == -1)
			break;
		if (code == FILE_CODE)
			take_input(parser, optarg);
		else if (code == ':')
			return diag_error(parser->diag, NOWHERE, "%s needs a value; keybake --help shows which",
			                  word);
		else if (!option_for(code))
			return unknown(parser, word, word + 1);
		else if (!take(parser, option_for(code), option_for(code)->value ? optarg : NULL, word))
			return false;
	}
	for (; optind < argc; optind++)
		take_input(parser, argv[optind]);
	return true;
}

static bool has(const Parser *parser, const char *name)
{
	return command_has(parser->command, name);
}

/* The first option that was given and that a rig cannot take, or NULL. */
static const char *option_for_tracks(const Parser *parser)
{
	static const char names[] =
	    "per-layer|join|hold|unwrap|from-origin|map|set|heading|limit|max-speed|bare|progmem";
	for (size_t i = 0; i < parser->command->count; i++) {
		const char *name = parser->command->arguments[i].option;
		if (name && str_among(name, names))
			return name;
	}
	return NULL;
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
	     "--range and --markers both say where the moves are; use one of them"},
	    {job->bake.range_count && !bake_cuts_each_source(&job->bake) && job->read.file_count > 1 &&
	         !job->read.join,
	     "--range counts the frames of one input; give one file, or use --join"},
	    {is_curve && job->write.bare, "a curve needs the runtime, so it cannot be --bare; "
	                                  "leave --bare out, or use --encode delta"},
	    {is_curve && (has(parser, "frac-bits") || (has(parser, "type") && !job->pack.auto_type)),
	     "a curve picks its own --type and --frac-bits; leave them out, and set --tolerance"},
	    {!is_curve && has(parser, "tolerance"), "--tolerance is for curves; add --encode curve"},
	    {!is_float && has(parser, "decimals"),
	     "--decimals is for floats; use --frac-bits for integers, or --tolerance for a curve"},
	    {is_float && has(parser, "frac-bits"),
	     "--frac-bits is for integer tables; add --type auto, or name a type"},
	    {job->bake.loop == LOOP_CYCLE && !job->bake.seam,
	     "--loop cycle blends each move into the next; say over how many frames with --seam"},
	    {job->check && !job->write.output_count && !job->runtime_folder,
	     "--check compares files; name them with -o"},
	    {job->read.lists && (job->write.output_count || job->runtime_folder),
	     "--list only prints the tracks; leave it out to write files"},
	};
	for (size_t i = 0; i < COUNT_OF(rules); i++)
		if (rules[i].is_wrong)
			return diag_error(parser->diag, NOWHERE, "%s", rules[i].message);
	if (job->select.layers && option_for_tracks(parser))
		return diag_error(
		    parser->diag, NOWHERE,
		    "--%s is for tracks, and --%s stores a whole picture; leave one of them out",
		    option_for_tracks(parser), job->select.bones ? "bones" : "layers");
	return true;
}

/* The options that shape the table, in the order of the stages. */
static Command recipe_of(Pool *pool, const Command *command)
{
	Command recipe = {0};
	for (const Option *option = option_table; option < option_table + option_count; option++)
		for (size_t i = 0; i < command->count; i++)
			if (command->arguments[i].option == option->name && !(option->traits & OPTION_NO_TRACE))
				POOL_APPEND(pool, recipe.arguments, recipe.count,
				            in_full(pool, option, command->arguments[i].value));
	return recipe;
}

/* Selecting needs to know a little of what the later stages will do. */
static void inform_selection(const Parser *parser)
{
	Job *job = parser->job;
	SelectOptions *select = &job->select;
	select->allows_layers = !option_for_tracks(parser) && write_holds_rigs(&job->write);
	select->has_markers = job->bake.markers;
	select->ranges = RANGE_EMPTY;
	for (size_t i = 0; i < job->bake.range_count; i++) {
		const FrameRange *range = &job->bake.ranges[i];
		select->has_range_of_keys = select->has_range_of_keys || range->by_keys;
		/* An end that is left out is NaN, which widens no range. */
		range_add(&select->ranges, range->first);
		range_add(&select->ranges, range->last);
	}
}

static bool names_tracks(const SelectOptions *select)
{
	for (size_t i = 0; i < select->select_count; i++)
		if (select->selects[i].wild)
			return false;
	return select->select_count && !select->layers && !select->per_layer;
}

bool job_parse(Pool *pool, int argc, char **argv, Job *job, Diag *diag)
{
	Parser parser = {job, diag, &diag->command, NULL};
	*job =
	    (Job){.pool = pool, .pack = {.decimals = DEFAULT_DECIMALS, .tolerance = DEFAULT_TOLERANCE}};
	if (!read_words(&parser, argc, argv))
		return false;
	job->write.recipe = recipe_of(pool, parser.command);
	job->select.layers = job->select.layers || job->select.bones;
	inform_selection(&parser);
	job->bake.per_layer = job->select.per_layer;
	job->write.events = job->bake.events;
	job->read.events = job->bake.events;
	job->read.names_tracks = names_tracks(&job->select);
	job->bake.checks_speed = job->pack.speed_count > 0;
	job->bake.measures_strays = job->report;
	/* A rig is only ever sampled, which absolute rows do fastest. */
	if (job->select.layers && !has(&parser, "encode"))
		job->pack.encoding = ENCODE_ABSOLUTE;
	diag->strict = job->strict;
	diag->force = job->force || job->read.lists; /* a list makes no table that could differ */
	if (parser.overridden)
		diag_warn(diag, NOWHERE, "%s; give it only once", parser.overridden);
	if (job->help || job->version)
		return true;
	warn_of_decimal_comma(parser.command, diag);
	return check_together(&parser) && !diag->errors;
}
