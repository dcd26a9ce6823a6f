#include "cli/slips.h"

#include "base/platform.h"
#include "base/unicode.h"
#include "cli/options.h"

#include <string.h>

enum { EM_DASH = 0x2014, HORIZONTAL_BAR = 0x2015, MOST_WORDS_IN_A_NAME = 16 };

/* Their values may be names that the artist gave, which can hold anything. */
static const char naming_options[] = "select|comp|hold|unwrap|range|columns";

static bool is_dash(uint32_t character)
{
	return unicode_plain(character) == '-' || character == EM_DASH || character == HORIZONTAL_BAR;
}

/* The option that a word was before its dashes were made long, or NULL. */
static const char *with_plain_dashes(Pool *pool, const char *word)
{
	Buffer name = {.pool = pool};
	const char *rest = word;
	size_t leading = 0;
	bool has_long_dash = false;
	while (*rest && *rest != '=') {
		const char *start = rest;
		uint32_t character = utf8_read(&rest);
		has_long_dash = has_long_dash || (is_dash(character) && character != '-');
		if (!is_dash(character))
			buffer_write(&name, start, (size_t)(rest - start));
		else if (name.size)
			buffer_put(&name, '-');
		else
			leading++;
	}
	const char *text = buffer_text(&name);
	if (!leading || !has_long_dash || file_exists(word))
		return NULL;
	if (option_named(text, name.size))
		return pool_printf(pool, "--%s%s", text, rest);
	return name.size == 1 && option_lettered(*text) ? pool_printf(pool, "-%s%s", text, rest) : NULL;
}

/* If a curly quote opens `text` and closes it or a later word, returns what lies between, and adds
 * the number of later words that it took to *taken. Otherwise returns NULL. */
static const char *inside_quotes(Pool *pool, const char *text, char *const *later, size_t count,
                                 size_t *taken)
{
	for (size_t i = 0; i <= count && i < MOST_WORDS_IN_A_NAME; i++) {
		if (i > 0)
			text = pool_printf(pool, "%s %s", text, later[i - 1]);
		const char *inside = unicode_unquoted(pool, text);
		if (inside) {
			*taken += i;
			return inside;
		}
	}
	return NULL;
}

static bool takes_names(const char *word)
{
	return str_after(word, "-s") ||
	       (str_after(word, "--") && str_among(word + strlen("--"), naming_options));
}

static bool are_ascii(size_t count, char *const *words)
{
	for (size_t i = 1; i < count; i++)
		for (const char *c = words[i]; *c; c++)
			if (*c > 0x7F)
				return false;
	return true;
}

bool check_typography(Pool *pool, size_t count, char *const *words, Diag *diag)
{
	if (are_ascii(count, words))
		return true;
	Command meant = {0};
	bool has_dash = false, has_quotes = false, has_quoted_name = false;
	const char *before = "";
	for (size_t i = 1; i < count; i++) {
		const char *option = with_plain_dashes(pool, words[i]), *word = option ? option : words[i];
		const char *equals = str_after(word, "--") ? strchr(word, '=') : NULL;
		const char *value = equals ? equals + 1 : word;
		const char *lead = str_copy(pool, word, (size_t)(value - word));
		size_t more = 0;
		const char *inside = inside_quotes(pool, value, words + i + 1, count - i - 1, &more);
		if (inside && !more && file_exists(value))
			inside = NULL;
		if (equals)
			before = str_copy(pool, word, (size_t)(equals - word));
		/* A layer may really be called “Hero”. If none is, a later message says why. */
		if (inside && !more && takes_names(before))
			has_quoted_name = true;
		else if (inside)
			has_quotes = true;
		has_dash = has_dash || option;
		POOL_APPEND(pool, meant.arguments, meant.count,
		            (Argument){NULL, lead, inside ? inside : value});
		before = equals ? "" : word;
		i += more;
	}
	if (!has_dash && !has_quotes)
		return true;
	const char *fault = "curly quotes";
	if (has_dash)
		fault = has_quotes || has_quoted_name ? "a long dash and curly quotes" : "a long dash";
	return diag_error(
	    diag, NOWHERE,
	    "this command has %s, perhaps from a chat or a document; type it like this:%s", fault,
	    command_line(pool, &meant, "", ""));
}

static bool is_missing_input(Pool *pool, const Argument *argument)
{
	size_t count;
	return !argument->option && !file_is_standard(argument->value) &&
	       !file_exists(platform_expand(pool, argument->value, &count)[0]);
}

/* The command with `count` arguments from `first` on replaced by one. */
static const char *line_with(Pool *pool, const Command *command, size_t first, size_t count,
                             Argument one)
{
	Command meant = {0};
	for (size_t i = 0; i < command->count; i++)
		if (i <= first || i >= first + count)
			POOL_APPEND(pool, meant.arguments, meant.count,
			            i == first ? one : command->arguments[i]);
	return command_line(pool, &meant, "", "");
}

static bool refuse_unquoted(Pool *pool, const Command *command, size_t first, size_t count,
                            const char *name, Diag *diag)
{
	Argument whole = command->arguments[first];
	whole.value = name;
	const char *other_way = "";
	if (str_among(whole.option, "select|comp|hold|unwrap"))
		other_way = pool_printf(pool, "repeat --%s for each name, or ", whole.option);
	return diag_error(diag, NOWHERE,
	                  "there is no file '%s'; %sif '%s' is one name, it needs quotes:%s",
	                  diag_name(diag, command->arguments[first + count - 1].value), other_way,
	                  diag_name(diag, name), line_with(pool, command, first, count, whole));
}

/* keybake my leaf.aep */
static bool check_split_input(Pool *pool, const Command *command, size_t first, Diag *diag)
{
	const Argument *words = &command->arguments[first];
	const char *name = words->value;
	bool is_missing =
	    first + 1 < command->count && !words[1].option && is_missing_input(pool, words);
	for (size_t i = 1;
	     is_missing && i < MOST_WORDS_IN_A_NAME && first + i < command->count && !words[i].option;
	     i++) {
		name = pool_printf(pool, "%s %s", name, words[i].value);
		if (file_exists(name))
			return diag_error(diag, (Place){.file = name}, "a name with spaces needs quotes:%s",
			                  line_with(pool, command, first, i + 1, (Argument){NULL, "", name}));
	}
	return true;
}

/* --select Far arm, or -o my leaf.h; but in --select Arm laef.aep, a file's name is mistyped. */
static bool check_split_value(Pool *pool, const Command *command, size_t first, Diag *diag)
{
	const Argument *words = &command->arguments[first];
	bool is_output = str_same(words->option, "output");
	if (is_output ? *file_extension(words->value) : !str_among(words->option, naming_options))
		return true;
	const char *name = words->value;
	size_t count = 1;
	for (; count < MOST_WORDS_IN_A_NAME && first + count < command->count; count++) {
		const Argument *next = &words[count];
		if (!is_missing_input(pool, next) || (!is_output && *file_extension(next->value)))
			break;
		name = pool_printf(pool, "%s %s", name, next->value);
	}
	return count == 1 || refuse_unquoted(pool, command, first, count, name, diag);
}

/* --ignore-expressions refused */
static bool check_equals(Pool *pool, const Command *command, size_t at, Diag *diag)
{
	const Argument *words = &command->arguments[at];
	if (!str_same(words->option, "ignore-expressions") || words->value ||
	    at + 1 == command->count || !is_missing_input(pool, &words[1]) ||
	    !str_same(words[1].value, "refused"))
		return true;
	Argument joined = {words->option, "--ignore-expressions=", words[1].value};
	return diag_error(diag, NOWHERE,
	                  "--ignore-expressions takes its value after an =, not a space:%s",
	                  line_with(pool, command, at, 2, joined));
}

static bool is_never_an_input(const char *file)
{
	return str_among(file_extension(file), ".h|.c|.hpp|.cpp|.inc|.svg");
}

static bool is_made_by_keybake(Pool *pool, const char *file)
{
	const char *text = is_never_an_input(file) ? file_skim(pool, file) : NULL;
	return text && write_is_own(pool, text, NULL);
}

static bool spells_an_option(const char *word)
{
	if (str_after(word, "--"))
		return option_named(word + 2, strlen(word + 2)) != NULL;
	return word[0] == '-' && word[1] && !word[2] && option_lettered(word[1]);
}

/* --emit-runtime -o leaf.h, where the folder was forgotten. */
static bool check_forgotten_value(Pool *pool, const Command *command, size_t at, Diag *diag)
{
	const Argument *words = &command->arguments[at];
	if (!words->value || !spells_an_option(words->value) || at + 1 == command->count ||
	    words[1].option)
		return true;
	if (!is_missing_input(pool, &words[1]) && !is_made_by_keybake(pool, words[1].value))
		return true;
	return diag_error(diag, NOWHERE, "--%s needs a value before %s; keybake --help shows which",
	                  words->option, words->value);
}

static bool has_other_input(const Command *command, size_t at)
{
	for (size_t i = 0; i < command->count; i++)
		if (i != at && !command->arguments[i].option)
			return true;
	return false;
}

/* keybake leaf.aep leaf.h */
static bool check_output(Pool *pool, const Command *command, size_t at, Diag *diag)
{
	const Argument *word = &command->arguments[at];
	const char *extension = file_extension(word->value), *cause = NULL;
	bool is_never_read = is_never_an_input(word->value);
	bool follows_input = at > 0 && !word[-1].option;
	bool may_be_output = follows_input && str_among(extension, ".json|.csv|.txt");
	if ((is_never_read || may_be_output) && is_missing_input(pool, word)) {
		if (is_never_read || !command_has(command, "output|list"))
			cause = "there is no such file to read";
	} else if (is_made_by_keybake(pool, word->value)) {
		cause = "keybake writes such files, and does not read them";
	}
	if (!cause)
		return true;
	return diag_error(diag, (Place){.file = word->value}, "%s; to write it%s, put -o before it:%s",
	                  cause, has_other_input(command, at) ? "" : " from standard input",
	                  line_with(pool, command, at, 1, (Argument){NULL, "-o ", word->value}));
}

bool check_stray_words(Pool *pool, const Command *command, Diag *diag)
{
	const Argument *arguments = command->arguments;
	for (size_t i = 0; i < command->count; i++)
		if (!check_split_input(pool, command, i, diag))
			return false;
	for (size_t i = 0; i < command->count; i++) {
		if (arguments[i].option) {
			if (!check_forgotten_value(pool, command, i, diag) ||
			    !check_split_value(pool, command, i, diag) || !check_equals(pool, command, i, diag))
				return false;
		} else if (!check_output(pool, command, i, diag)) {
			return false;
		}
	}
	return true;
}

void warn_of_decimal_comma(const Command *command, Diag *diag)
{
	for (size_t i = 0; i < command->count; i++) {
		const Argument *argument = &command->arguments[i];
		bool is_scale = argument->option && str_same(argument->option, "scale");
		const char *rest = is_scale ? str_after(argument->value, "0,") : NULL;
		if (rest && !rest[strspn(rest, "0123456789")])
			diag_warn(diag, NOWHERE,
			          "--scale 0,%s multiplies x by 0 and y by %s; write 0.%s for one factor, or "
			          "0.0,%s for two",
			          rest, rest, rest, rest);
	}
}
