/* The layout of messages, and the commands and lists in them. */
#include "base/unicode.h"
#include "cli/print.h"
#include "support.h"

static const char *repeated(const char *piece, size_t times)
{
	Buffer text = {.pool = &test_pool};
	while (times--)
		buffer_puts(&text, piece);
	return buffer_text(&text);
}

static const char *shown(Place place, const char *message)
{
	Buffer text = {.pool = &test_pool};
	print_message(&text, LEVEL_NOTE, place, message, false);
	return buffer_text(&text);
}

TEST(no_line_of_prose_passes_200_characters)
{
	static const char *const pieces[] = {"a", "я", " ", "word ", "; ", "終わり. "};
	uint64_t seed = 21;
	for (int run = 0; run < 200; run++) {
		test_reset();
		Buffer message = {.pool = &test_pool};
		for (int i = 0; i < 6; i++)
			buffer_puts(&message, repeated(pieces[test_random(&seed) % COUNT_OF(pieces)],
			                               test_random(&seed) % 120));
		Place place = {repeated("ü/", test_random(&seed) % 200), 123456789, 4321};
		size_t count;
		char **lines = str_split(&test_pool, shown(place, buffer_text(&message)), '\n', &count);
		ck_assert_uint_le(count, 12);
		for (size_t i = 0; i < count; i++)
			ck_assert_uint_le(utf8_length(lines[i]), 200);
	}
}

TEST(a_line_is_folded_only_past_200_and_after_a_clause_if_it_can_be)
{
	test_reset();
	const char *cause = repeated("я", 100), *remedy = repeated("b ", 43);
	const char *full = pool_printf(&test_pool, "%s; %sc", cause, remedy);
	ck_assert_str_eq(shown((Place){"f", 7, 0}, full),
	                 pool_printf(&test_pool, "f:7: note: %s\n", full));
	ck_assert_str_eq(shown((Place){"f", 17, 0}, full),
	                 pool_printf(&test_pool, "f:17: note: %s;\n    %sc\n", cause, remedy));
}

static const char *shown_command(const char *arguments)
{
	const char *text = shown(NOWHERE, pool_printf(&test_pool, "try:\n  keybake %s", arguments));
	return text + strlen("note: try:\n  keybake ");
}

TEST(a_command_past_200_is_continued_before_an_option_and_never_within_quotes)
{
	test_reset();
	const char *file = repeated("я", 200 - strlen("  keybake  -y -s a"));
	ck_assert_str_eq(shown_command(pool_printf(&test_pool, "%s -y -s a", file)),
	                 pool_printf(&test_pool, "%s -y -s a\n", file));
	ck_assert_str_eq(shown_command(pool_printf(&test_pool, "%s -y -s ab", file)),
	                 pool_printf(&test_pool, "%s -y \\\n    -s ab\n", file));
	file = repeated("f", 170);
	ck_assert_str_eq(shown_command(pool_printf(&test_pool, "%s -s 'a'\\''s -b -c -d -e' -y", file)),
	                 pool_printf(&test_pool, "%s \\\n    -s 'a'\\''s -b -c -d -e' -y\n", file));
	file = repeated("f", 300);
	ck_assert_str_eq(shown_command(pool_printf(&test_pool, "%s -x -y", file)),
	                 pool_printf(&test_pool, "%s \\\n    -x -y\n", file));
	ck_assert_str_eq(shown_command(file), pool_printf(&test_pool, "%s\n", file));
}

TEST(a_suggested_command_keeps_the_options_as_they_were_typed)
{
	ck_assert(READ("-yW --scale=1/2 -s a~b --select c -o x.h --source-fps 9", "a,c\n1,2\n3,4\n"));
	ck_assert_str_eq(diag_command(&test_diag, "", ""),
	                 "\n  keybake -y -W --scale=1/2 -s 'a b' --select c -o x.h --source-fps 9");
	ck_assert_str_eq(diag_command(&test_diag, "select|source-fps", "--layers"),
	                 "\n  keybake -y -W --scale=1/2 -o x.h --layers");
}

TEST(a_list_names_three_and_counts_the_rest)
{
	static const char *const names[] = {"a", "b", "c", "d", "e"};
	static const char *const texts[] = {"'a'", "'a' and 'b'", "'a', 'b' and 'c'",
	                                    "'a', 'b', 'c' and 1 more", "'a', 'b', 'c' and 2 more"};
	NameList list = {0};
	test_reset();
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		names_add(&list, names[i]);
		ck_assert_str_eq(names_text(&test_pool, &list, "'"), texts[i]);
	}
}

TEST(a_long_name_loses_its_middle)
{
	test_reset();
	ck_assert_str_eq(str_shorten(&test_pool, "абвгдежз", 8), "абвгдежз");
	ck_assert_str_eq(str_shorten(&test_pool, "абвгдежзи", 8), "абв...зи");
}

TEST(a_shell_word_spells_out_what_would_not_show)
{
	test_reset();
	ck_assert_str_eq(str_shell_word(&test_pool, "0:x+=4"), "0:x+=4");
	ck_assert_str_eq(str_shell_word(&test_pool, ""), "''");
	ck_assert_str_eq(str_shell_word(&test_pool, "é's"), "'é'\\''s'");
	ck_assert_str_eq(str_shell_word(&test_pool, "a\n\xE9"), "'a'$'\\012'''$'\\351'''");
}
