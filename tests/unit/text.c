#include "base/unicode.h"
#include "support.h"

#define PLAIN "1 -2, 3 4"

TEST(any_line_ends_keep_the_line_numbers)
{
	GIVES("", "x,y\r1,-2\r\n3,4", PLAIN);
	REFUSES("", "x,y\r1,-2\r\n\n3,oops\r5,6\r", "in:4: error");
}

TEST(odd_spaces_signs_and_marks_become_plain)
{
	GIVES("", "\uFEFFx,y\n\uFF11,\u22122\n3\u200B,\u00A04\n", PLAIN);
	GIVES("", "x,y\n1,\x1B[31m-2\x1B[0m\n3,&nbsp;4\n\x1A", PLAIN);
	GIVES("",
	      "x,y\n1,\x96"
	      "2\n3,\xA0"
	      "4\n",
	      PLAIN);
}

TEST(code_fences_and_the_talk_around_them_are_dropped)
{
	GIVES("", "Here it is, take 2:\n```csv\nx,y\n1,-2\n3,4\n```\nTell me if it is 5 px off, ok?\n",
	      PLAIN);
	GIVES("", "> x,y\n> 1,-2\n> 3,4\n", PLAIN);
	GIVES("", "x,y\n1,-2\n3,4\n```\n", PLAIN);
	GIVES("", "```" TOP POSITION "\t0\t1\t-2\t0\n\t1\t3\t4\t0\nEnd of Keyframe Data```", PLAIN);
}

TEST(signs_of_chat_are_data_unless_they_come_before_it)
{
	GIVES("--columns move,a,-", "move,a,note\nup,0,wow~~~\nup,1,\ndown,4,\ndown,0,\n",
	      "0, 1; 4, 0");
	GIVES("--columns move,a,-", "```\nmove,a,note\nup,0,wow~~~\nup,1,\n```\nbye\n", "0, 1");
	REFUSES("", "x,y\n1,2\n>100,4\n5,6\n", "'>100'");
	REFUSES("", "> x,y\n> 1,2\n> >100,4\n> 5,6\n", "'>100'");
	REFUSES("", "x,y\n>100,2\n3,4\n5,6\n", "'>100'");
}

TEST(a_nul_inside_a_number_is_an_error)
{
	static const char input[] = "x,y\n1,2\n3,4\0"
	                            "5\n6,7\n";
	ck_assert(!bake_bytes("", input, sizeof input - 1));
	ck_assert_ptr_nonnull(strstr(messages(), "in:3: error"));
}

static void put_utf16(Buffer *out, const char *text, bool big)
{
	while (*text) {
		uint32_t c = utf8_read(&text), units[2] = {c, 0};
		if (c > 0xFFFF) {
			units[0] = 0xD800 + ((c - 0x10000) >> 10);
			units[1] = 0xDC00 + (c & 0x3FF);
		}
		for (int i = 0; i < 2 && units[i]; i++)
			buffer_write(
			    out, (uint8_t[]){(uint8_t)(units[i] >> 8 * big), (uint8_t)(units[i] >> 8 * !big)},
			    2);
	}
}

TEST(utf16_is_read_in_both_orders_but_only_with_a_mark)
{
	for (int form = 0; form < 4; form++) {
		Pool pool = {0};
		Buffer bytes = {.pool = &pool};
		put_utf16(&bytes, form & 2 ? "\uFEFF" : "", form & 1);
		put_utf16(&bytes, "\U0001F342_x,\U0001F342_y\r\n1,-2\r\n3,4\r\n", form & 1);
		if (form & 2) {
			expect_samples("", bytes.bytes, bytes.size, PLAIN, NULL);
			ck_assert_str_eq(track_text(), "\U0001F342");
		} else {
			expect_refusal("", bytes.bytes, bytes.size, "UTF-16 with no byte-order mark");
		}
		pool_release(&pool);
	}
}

TEST(half_a_utf16_character_spoils_only_its_own_cell)
{
	static const char name[] = "\xFF\xFE"
	                           "a\0\x3D\xD8\n\0"
	                           "1\0\n\0"
	                           "2\0\n\0\n";
	static const char number[] = "\xFE\xFF\0a\0\n\0"
	                             "1\0\n\0"
	                             "2\xDC\0\0\n\0"
	                             "3\0\n";
	ck_assert(bake_bytes("", name, sizeof name - 1));
	ck_assert_str_eq(track_text(), "a\uFFFD");
	ck_assert(!bake_bytes("", number, sizeof number - 1));
	ck_assert_ptr_nonnull(strstr(messages(), "in:3: error"));
}

/* The padding slides every odd character across the runs that are scanned together. */
TEST(nothing_is_lost_from_a_long_text)
{
	enum { ROWS = 9000 };
	for (int padding = 0; padding < 24; padding++) {
		Pool pool = {0};
		Buffer text = {.pool = &pool}, wide = {.pool = &pool};
		buffer_printf(&text, "%*s" TOP ROTATION, padding, "");
		for (int n = 0; n < ROWS; n++)
			buffer_printf(&text, "\t%d\t\u2212%d.5\t\r\n", n, n);
		buffer_puts(&text, "\t9000\toops\n");
		put_utf16(&wide, "\uFEFF", false);
		put_utf16(&wide, buffer_text(&text), false);
		const Buffer *form = padding % 2 ? &wide : &text;
		ck_assert(!bake_bytes("", form->bytes, form->size));
		ck_assert_ptr_nonnull(strstr(messages(), "in:9007: error"));
		ck_assert(bake_bytes("--force", form->bytes,
		                     form->size - strlen("\t9000\toops\n") * (form == &wide ? 2 : 1)));
		for (size_t n = 0; n < ROWS; n++)
			ASSERT_EQUAL(played(n, 0), -(double)n - 0.5);
		pool_release(&pool);
	}
}

TEST(each_wrong_kind_of_file_gets_its_own_advice)
{
	REFUSES("", " \n", "empty");
	REFUSES("", "{\\rtf1\\ansi 1 2}", "plain text");
	REFUSES("", "PK\x03\x04....xl/workbook.xml", "as CSV");
	REFUSES("", "\xD0\xCF\x11\xE0....", "as CSV");
	REFUSES("", "PK\x03\x04....manifest.json", "unzip");
	REFUSES("", "\x1F\x8B\x08....", "gunzip");
	REFUSES("", "RIFX....FaFX", "preset");
	REFUSES("", "<?xml version=\"1.0\"?>\n<AfterEffectsProject>", "give keybake the .aep");
	REFUSES("", "\x01\x02\x03\x04\x05\x06", "not text");
	REFUSES("",
	        "After Effects must have keyframes selected from one layer in order to export them as "
	        "text.",
	        "--join");
}

TEST(an_accent_gives_the_same_name_however_it_is_stored)
{
	test_reset();
	ck_assert_str_eq(str_slug(&test_pool, "Cafe\u0301 2"), "caf_2");
	ck_assert_str_eq(str_slug(&test_pool, "Caf\u00E9 2"), "caf_2");
}

static bool have_one_key(const char *a, const char *b)
{
	Pool pool = {0};
	bool same = strcmp(unicode_key(&pool, a), unicode_key(&pool, b)) == 0;
	pool_release(&pool);
	return same;
}

TEST(a_name_matches_in_any_letter_case_in_every_script)
{
	static const char *const same[][2] = {
	    {"ȘTEFAN Ț", "ștefan ț"}, {"ĐƯỜNG Ỹ", "đường ỹ"}, {"IŞIK İZ", "ışık iz"},
	    {"ΉΛΙΟΣ Ώ", "ήλιος ώ"},   {"ҐЇЖӘ", "ґїжә"},       {"ԱՐԵՒ", "արեւ"},
	    {"ᲛᲖᲔ", "მზე"},     {"ŸẞƏÀÞ", "ÿßəàþ"},     {"𞤀𞤡", "𞤢𞥃"}};
	static const char *const different[][2] = {{"ș", "ş"}, {"ș", "Ț"}, {"×", "÷"}, {"é", "E"}};
	for (size_t i = 0; i < COUNT_OF(same); i++)
		ck_assert_msg(have_one_key(same[i][0], same[i][1]), "%s", same[i][0]);
	for (size_t i = 0; i < COUNT_OF(different); i++)
		ck_assert_msg(!have_one_key(different[i][0], different[i][1]), "%s", different[i][0]);
	GIVES("-s ștefan", "frame,Ștefan,Ion\n0,1,2\n1,3,4\n", "1, 3");
}
