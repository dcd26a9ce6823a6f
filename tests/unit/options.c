/* Holds the man page and the shell completions to the table of options. */
#include "cli/options.h"
#include "support.h"

static char *read_page(const char *path)
{
	enum { MOST_BYTES = 1 << 16 };
	char *text = pool_alloc(&test_pool, MOST_BYTES, 1);
	FILE *file = fopen(path, "rb");
	ck_assert_msg(file && fread(text, 1, MOST_BYTES - 1, file) > 0, "cannot read %s", path);
	fclose(file);
	return text;
}

static bool is_name_letter(char c)
{
	return isalpha(c) || c == '-';
}

/* Every option must follow `lead` somewhere in the file, and nothing else may. */
static void assert_names_every_option(const char *path, const char *lead)
{
	Map named = {.pool = &test_pool};
	for (const char *at = read_page(path); (at = strstr(at, lead));) {
		const char *name = at += strlen(lead);
		while (is_name_letter(*at))
			at++;
		if (at > name)
			*map_slot(&named, NULL, str_copy(&test_pool, name, (size_t)(at - name))) = 1;
	}
	for (size_t i = 0; i < option_count; i++)
		ck_assert_msg(map_get(&named, NULL, option_table[i].name), "%s lacks --%s", path,
		              option_table[i].name);
	ck_assert_msg(named.count == option_count, "%s names an option that does not exist", path);
}

TEST(the_man_page_and_the_completions_have_exactly_the_options)
{
	test_reset();
	assert_names_every_option("man/keybake.1", "Fl -");
	assert_names_every_option("scripts/share/keybake.bash", "--");
	assert_names_every_option("scripts/share/keybake.zsh", "--");
}

TEST(the_man_page_pairs_each_letter_with_its_option)
{
	test_reset();
	const char *page = read_page("man/keybake.1");
	for (const Option *option = option_table; option < option_table + option_count; option++)
		if (option->letter)
			ck_assert_msg(strstr(page, pool_printf(&test_pool, "Fl %c , Fl -%s", option->letter,
			                                       option->name)),
			              "-%c", option->letter);
}

TEST(options_that_contradict_each_other_are_refused)
{
	static const char *const lines[] = {"-e curve --bare",
	                                    "-e curve -t int8",
	                                    "--tolerance 1",
	                                    "--frac-bits 2",
	                                    "-t auto --decimals 2",
	                                    "--range 0:1 --markers",
	                                    "--range 0:1 a b",
	                                    "--check",
	                                    "-l -o a.h",
	                                    "- -",
	                                    "-n int",
	                                    "-n loop",
	                                    "--ease 2,0,1,1",
	                                    "--map a=1:1:0:2",
	                                    "--range 5:2",
	                                    "--columns frame,frame,x",
	                                    "-s 0",
	                                    "--strict=1",
	                                    "--ignore-expressions=some"};
	for (size_t i = 0; i < COUNT_OF(lines); i++)
		REFUSES(lines[i], "a\n1\n2\n", ":0: error");
	WARNS("--scale 2 --scale 3", "x\n1\n2\n", "3, 6", "--scale 3 replaces --scale 2");
}
