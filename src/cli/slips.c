#include "cli/slips.h"

#include "base/unicode.h"
#include "cli/options.h"

#include <string.h>

enum { EM_DASH = 0x2014, HORIZONTAL_BAR = 0x2015 };

#define NEVER_READ ".h|.c|.hpp|.cpp|.inc|.svg"
#define PASTED "perhaps from a chat or a document"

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

bool check_dashes(const char *word, Diag *diag)
{
	const char *meant = with_plain_dashes(diag->pool, word);
	return !meant || diag_error(diag, NOWHERE, "%s has a long dash, " PASTED "; type it as %s",
	                            diag_name(diag, word), diag_name(diag, meant));
}

static bool has_curly_quote_at_an_end(const char *word)
{
	return *word && (utf8_starts_with_curly_quote(word) ||
	                 utf8_starts_with_curly_quote(utf8_skip(word, utf8_length(word) - 1)));
}

static bool spells_an_option(const char *word)
{
	if (str_after(word, "--"))
		return option_named(word + 2, strlen(word + 2)) != NULL;
	return word[0] == '-' && word[1] && !word[2] && option_lettered(word[1]);
}

/* What an input was probably meant as, or NULL. `before` is the argument in front of it. */
static const char *advice_for(const Diag *diag, const Argument *before, const char *input)
{
	const char *extension = file_extension(input);
	bool follows_input = !before->option && before->value;
	/* --emit-runtime -o leaf.h */
	if (before->option && before->value && spells_an_option(before->value))
		return pool_printf(diag->pool, "--%s needs a value before %s", before->option,
		                   before->value);
	/* --ignore-expressions refused */
	if (str_same(input, "refused"))
		return "to give --ignore-expressions its value, write --ignore-expressions=refused";
	/* my leaf.aep, --select Far arm, or -o my leaf.h */
	if ((!*extension && diag->command.count > 1) ||
	    (before->option && str_same(before->option, "output") && !*file_extension(before->value)))
		return "a name with spaces needs quotes, and several names need an option each";
	/* leaf.aep leaf.h */
	if (str_among(extension, NEVER_READ) ||
	    (follows_input && str_among(extension, ".json|.csv|.txt") &&
	     !command_has(&diag->command, "output|list")))
		return "to write it, put -o before it";
	return NULL;
}

static bool check_input(const Argument *before, const char *input, Diag *diag)
{
	const char *cause = "there is no such file";
	size_t count;
	if (file_is_standard(input))
		return true;
	if (file_exists(file_expand(diag->pool, input, &count)[0])) {
		const char *text =
		    str_among(file_extension(input), NEVER_READ) ? file_skim(diag->pool, input) : NULL;
		if (!text || !write_is_own(diag->pool, text, NULL))
			return true;
		cause = "keybake writes such files, and does not read them";
	}
	const char *advice = advice_for(diag, before, input);
	return !advice || diag_error(diag, (Place){.file = input}, "%s; %s", cause, advice);
}

bool check_stray_words(Diag *diag)
{
	Argument before = {0};
	for (size_t i = 0; i < diag->command.count; i++) {
		Argument word = diag->command.arguments[i];
		/* A layer may really be called “Hero”. If none is, a later message says why. */
		bool is_file = !word.option || str_among(word.option, "output|emit-runtime");
		if (is_file && has_curly_quote_at_an_end(word.value) && !file_exists(word.value))
			return diag_error(diag, NOWHERE, "%s has a curly quote, " PASTED "; type straight ones",
			                  diag_name(diag, word.value));
		if (!word.option && !check_input(&before, word.value, diag))
			return false;
		before = word;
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
