#include "base/number.h"
#include "base/trig.h"
#include "support.h"

#include <stdlib.h>

enum { TRIALS = 200000 };

static void assert_scans_like_strtod(const char *text)
{
	char padded[400] = {0}, *end;
	snprintf(padded, sizeof padded, "%s\t7", text);
	double want = strtod(padded, &end), plain = 0;
	if (number_scan(padded, '.', &plain) != end || plain != want ||
	    !signbit(plain) != !signbit(want))
		ck_abort_msg("%s reads as %.17g, not %.17g", text, plain, want);
}

TEST(decimals_are_read_as_strtod_reads_them)
{
	static const char *const edges[] = {"0",           "-0",
	                                    "5.",          ".5",
	                                    "+3",          "1e22",
	                                    "1e23",        "9007199254740993",
	                                    "12345678",    "1234567.8",
	                                    "4.93781e-08", "6.65107E+41",
	                                    "1e-320",      "0.18186557292938232",
	                                    "7e",          "7e+"};
	uint64_t seed = 1;
	char text[100];
	for (size_t i = 0; i < COUNT_OF(edges); i++)
		assert_scans_like_strtod(edges[i]);
	for (int i = 0; i < TRIALS; i++) {
		double value = test_uniform(&seed, -1, 1) * pow(10, test_uniform(&seed, -8, 12));
		snprintf(text, sizeof text, i % 2 ? "%.*g" : "%.*f", (int)(test_random(&seed) % 18), value);
		assert_scans_like_strtod(text);
	}
}

TEST(what_is_no_finite_number_is_refused)
{
	static const char *const texts[] = {"",    "-",   ".",     "e5",
	                                    "nan", "inf", "1e999", "-1e99999999999"};
	double value;
	for (size_t i = 0; i < COUNT_OF(texts); i++)
		ck_assert_msg(!number_scan(texts[i], '.', &value), "%s", texts[i]);
	static const char *const cells[] = {"",    "-",   ".",   "-.",  "1.2.3", "1,5",
	                                    "1-2", "--1", "1 2", "1/2", "1:2",   "\xB1"};
	for (size_t i = 0; i < COUNT_OF(cells); i++)
		ck_assert_msg(number_scan_short(cells[i], '.', &value) != strchr(cells[i], '\0'), "%s",
		              cells[i]);
}

TEST(a_ratio_is_a_number)
{
	double value;
	ck_assert(number_parse_ratio("1024/720", &value));
	ASSERT_EQUAL(value, 1024.0 / 720);
	ck_assert(!number_parse_ratio("1/0", &value) && !number_parse_ratio("2x", &value) &&
	          !number_parse_ratio("1/", &value));
}

static void assert_formats_like_printf(double value, int decimals)
{
	char want[NUMBER_MAX_CHARS], plain[NUMBER_MAX_CHARS] = {0};
	snprintf(want, sizeof want, "%.*f", decimals, value);
	const char *expected = want + (*want == '-' && !strpbrk(want, "123456789"));
	double units = number_to_units(value, decimals);
	const char *text = number_format_back(plain + sizeof plain - 1, units, decimals);
	if (strcmp(text, expected) != 0)
		ck_abort_msg("%.17g is written %s, not %s", value, text, expected);
}

TEST(decimals_are_written_as_printf_writes_them_but_for_negative_zero)
{
	uint64_t seed = 2;
	for (int i = 0; i < TRIALS; i++) {
		int decimals = i % (NUMBER_MAX_DECIMALS + 1);
		double half = (floor(test_uniform(&seed, -1e5, 1e5)) + 0.5) / number_powers[decimals];
		assert_formats_like_printf(half, decimals);
		assert_formats_like_printf(
		    test_uniform(&seed, -1, 1) * pow(10, test_uniform(&seed, -10, 6)), decimals);
	}
	assert_formats_like_printf(-0x1p100, 0);
}

TEST(angles_agree_with_libm_and_quarter_turns_are_exact)
{
	uint64_t seed = 4;
	double radians = acos(-1) / 180;
	for (int i = 0; i < TRIALS / 10; i++) {
		double angle = test_uniform(&seed, -800, 800), y = test_uniform(&seed, -9, 9);
		ASSERT_NEAR(sin_degrees(angle), sin(angle * radians), 1e-14);
		ASSERT_NEAR(cos_degrees(angle), cos(angle * radians), 1e-14);
		ASSERT_NEAR(atan2_degrees(y, angle / 99), atan2(y, angle / 99) / radians, 1e-12);
	}
	ASSERT_EQUAL(sin_degrees(-270), 1);
	ASSERT_EQUAL(cos_degrees(90), 0);
}

TEST(a_rate_is_the_fraction_that_its_number_stands_for)
{
	static const double cases[][3] = {{60, 60, 1},
	                                  {29.97, 2997, 100},
	                                  {29.9700012207031, 2997, 100},
	                                  {30000.0 / 1001, 30000, 1001},
	                                  {29.97002997, 30000, 1001},
	                                  {12.5, 25, 2},
	                                  {0.001, 1, 1000},
	                                  {100.0 / 3, 100, 3}};
	Rate rate;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		ck_assert(rate_from_fps(cases[i][0], &rate));
		ASSERT_EQUAL(rate.num, cases[i][1]);
		ASSERT_EQUAL(rate.den, cases[i][2]);
	}
	ck_assert(!rate_from_fps(0, &rate) && !rate_from_fps(-1, &rate) && !rate_from_fps(NAN, &rate));
}
