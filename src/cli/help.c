#include "cli/options.h"
#include "cli/print.h"

#include <string.h>

enum { HELP_COLUMN = 27 };

const char usage[] =
    "Usage: keybake [OPTION]... [FILE]...\n"
    "Turn an After Effects project, its clipboard text, CSV or Lottie into a C table.\n"
    "With no FILE, or with -, read standard input. Each file is one move.\n"
    "\n"
    "  keybake leaf.aep --range keys --flip-y -o leaf.h -o leaf.svg\n"
    "  keybake hero.aep --comp Walk --select 'Far arm' --encode curve -o arm.h\n"
    "  keybake hero.aep --bones --comp '*' -o hero.h\n"
    "  pbpaste | keybake --scale 1024/720 --flip-y -o leaf.h\n";

static void print_option(Buffer *out, const Option *option)
{
	const char *value = pool_printf(out->pool, " %s", option->value ? option->value : "");
	if (option->traits & OPTION_VALUE_IS_OPTIONAL)
		value = pool_printf(out->pool, "[=%s]", option->value);
	const char *letter = option->letter ? pool_printf(out->pool, "-%c,", option->letter) : "";
	const char *words = pool_printf(out->pool, "  %3s --%s%s", letter, option->name, value);
	if (strlen(words) >= HELP_COLUMN + !option->value)
		buffer_printf(out, "%s\n%*s", words, HELP_COLUMN, "");
	else
		buffer_printf(out, "%-*s", HELP_COLUMN, words);
	for (const char *c = option->help; *c; c++)
		buffer_printf(out, "%c%*s", *c, *c == '\n' ? HELP_COLUMN : 0, "");
	buffer_put(out, '\n');
}

/* This fits a screen of 24 lines, with the prompt. */
void print_brief_help(const void *nothing, Buffer *out)
{
	(void)nothing;
	buffer_printf(out, "%s\n", usage);
	for (size_t i = 0; i < option_count; i++)
		if (option_table[i].group == GROUP_COMMON)
			print_option(out, &option_table[i]);
	buffer_puts(out, "keybake --help lists all the options.\n");
}

void print_help(const void *nothing, Buffer *out)
{
	static const char *const titles[GROUPS] = {
	    "Most runs need only these",
	    "Read",
	    "Bake",
	    "Edit (in this order, with --scale and --flip-y after --from-origin)",
	    "Pack",
	    "Write"};
	(void)nothing;
	buffer_puts(out, usage);
	for (OptionGroup group = 0; group < GROUPS; group++) {
		buffer_printf(out, "\n%s:\n", titles[group]);
		for (size_t i = 0; i < option_count; i++)
			if (option_table[i].group == group)
				print_option(out, &option_table[i]);
	}
	buffer_puts(out, "\nExit status: 0 when done, 2 when the command line is wrong, otherwise 1.\n"
	                 "Manual: keybake(1), formats in keybake(5), the runtime in keybake(3), and\n"
	                 "recipes in keybake(7).\n");
}

void print_version(const void *nothing, Buffer *out)
{
	(void)nothing;
	buffer_puts(out, "keybake " KEYBAKE_VERSION "\n");
}
