#include "support.h"

TEST(positions_are_rounded_before_their_differences_are_taken)
{
	GIVES("-t int8", "a\n0\n10.4\n20.8\n31.2\n", "0, 10, 21, 31");
	ASSERT_EQUAL(table_cell(&table, table.motion.moves, 1, 0), 11);
	GIVES("-t int16 --frac-bits 1", "a\n-20.25\n20.25\n", "-20.5, 20.5");
}

TEST(auto_takes_the_narrowest_type_and_a_signed_one_for_deltas)
{
	static const struct {
		const char *options, *input;
		TypeId type;
	} cases[] = {{"-t auto", "a\n1000\n1127\n999\n", TYPE_INT8},
	             {"-t auto", "a\n0\n128\n", TYPE_INT16},
	             {"-t auto -e absolute", "a\n0\n255\n", TYPE_UINT8},
	             {"-t auto -e absolute", "a\n-1\n255\n", TYPE_INT16},
	             {"-t auto -e absolute", "a\n0\n65535\n", TYPE_UINT16},
	             {"-t auto --frac-bits 8", "a\n0\n128\n", TYPE_INT32}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		ck_assert(BAKE(cases[i].options, cases[i].input));
		ck_assert_int_eq(table.type, cases[i].type);
	}
}

TEST(overflow_names_the_frame_the_channel_and_an_option_that_fits)
{
	REFUSES("-t int8", "a,b\n0,0\n1,1\n2,141\n",
	        "b steps by 140 at frame 2, past int8 (127); use --type int16");
	REFUSES("-t uint8 -e absolute", "a\n5\n-1\n",
	        "a is -1 at frame 1, past uint8 (0); use --type int8");
	REFUSES("-t int8", "a\n3000000000\n3000000001\n", "past int32 (2147483647); use --type float");
	REFUSES("-t auto --frac-bits 24", "a\n0\n1000\n", "use --type int32 --frac-bits 21");
	REFUSES("", "a\n0\n1e39\n", "float");
	REFUSES("", "a\n-3e38\n3e38\n", "--encode absolute");
	REFUSES("-e curve --tolerance 1e-6", "a\n0\n1e6\n", "larger --tolerance");
}

TEST(an_error_of_a_twentieth_of_the_range_gets_a_warning_and_of_half_a_refusal)
{
	DIFFERS("-t int8", "a\n0.25\n0.75\n", "0, 1", "--frac-bits");
	WARNS("-t int8", "a\n0.3\n1\n", "0, 1", "warning: rounding");
	WARNS("-t int8", "a\n0\n4.4\n", "0, 4", "--frac-bits 2,");
	WARNS("--decimals 1", "a\n0\n0.44\n", "0, 0.4", "--decimals");
	DIFFERS("", "a\n100000000\n100000001\n", "100000000, 100000001", "nearer to 0");
	GIVES("-t int8", "x,y\n0,0\n100,0.4\n", "0 0, 100 0");
}

TEST(limits_judge_the_values_as_they_will_play)
{
	GIVES("-t int8 --limit a=0:90", "a\n0\n90.4\n", "0, 90");
	REFUSES("-t int8 --limit a=0:90.7", "a\n0\n90.6\n", "a is 91 at frame 1");
	GIVES("--source-fps 10 --max-speed position=50", "x,y\n0,0\n3,4\n", "0 0, 3 4");
	REFUSES("--source-fps 10 --max-speed position=49", "x,y\n0,0\n3,4\n",
	        "position changes by 50 a second at frame 1");
	GIVES("--source-fps 10 --max-speed position:x=30", "x,y\n0,0\n3,4\n", "0 0, 3 4");
}

enum { MOST_FRAMES = 70001 };

static double exact[MOST_FRAMES][2];

static void assert_curve_fits(size_t frames, double tolerance)
{
	Pool pool = {0};
	Buffer text = {.pool = &pool};
	buffer_puts(&text, "x,y\n");
	for (size_t n = 0; n < frames; n++)
		buffer_printf(&text, "%.17g,%.17g\n", exact[n][0], exact[n][1]);
	ck_assert_msg(
	    BAKE(pool_printf(&pool, "-e curve --tolerance %.17g", tolerance), buffer_text(&text)), "%s",
	    messages());
	for (size_t n = 0; n < frames; n++)
		for (size_t c = 0; c < 2; c++)
			ASSERT_NEAR(played(n, c), exact[n][c], tolerance);
	pool_release(&pool);
}

TEST(a_curve_keeps_its_tolerance_on_noise_jumps_and_holds)
{
	uint64_t seed = 1;
	for (int trial = 0; trial < 60; trial++) {
		size_t frames = 2 + test_random(&seed) % 200;
		double size = pow(10, test_uniform(&seed, -2, 5)), noise = trial % 3 ? 0 : size / 100,
		       level = 0;
		for (size_t n = 0; n < frames; n++) {
			level = test_random(&seed) % 40 ? level : test_uniform(&seed, -size, size);
			exact[n][0] = size * sin((double)n / (5 + trial)) + test_uniform(&seed, -noise, noise);
			exact[n][1] = level;
		}
		assert_curve_fits(frames, size * pow(10, test_uniform(&seed, -5, 0.5)));
	}
}

TEST(a_smooth_loop_is_ten_times_smaller_stays_closed_and_never_overshoots)
{
	for (size_t n = 0; n <= 240; n++) {
		double angle = 2 * acos(-1) * (double)(n % 240) / 240;
		exact[n][0] = 360 - 300 * cos(angle) + 20 * sin(3 * angle);
		exact[n][1] = 90 + 90 * sin(2 * angle);
	}
	assert_curve_fits(241, 0.25);
	ck_assert_uint_le(10 * table_bytes(&table), sizeof(float) * 2 * 240);
	ASSERT_EQUAL(played(240, 0), played(0, 0));
	ck_assert(table.played[1].low >= 0 && table.played[1].high <= 180 * table.scale);
}

TEST(a_very_long_line_needs_two_keys)
{
	for (size_t n = 0; n < MOST_FRAMES; n++) {
		exact[n][0] = (double)n / 100;
		exact[n][1] = 5;
	}
	assert_curve_fits(MOST_FRAMES, 0.25);
	ck_assert_uint_eq(table.rows, 2);
}

TEST(a_curve_that_is_larger_than_deltas_says_so)
{
	uint64_t seed = 3;
	for (size_t n = 0; n < 2000; n++)
		for (size_t c = 0; c < 2; c++)
			exact[n][c] = 20 * (double)n + test_uniform(&seed, -20, 20);
	assert_curve_fits(2000, 0.25);
	ck_assert_ptr_nonnull(strstr(messages(), "--encode delta --type int8 --frac-bits 1"));
}

TEST(a_curve_never_leaves_the_range_of_its_samples)
{
	static const char *const options[] = {"0.3", "1", "2", "3", "9"};
	for (size_t i = 0; i < COUNT_OF(options); i++) {
		char words[64];
		snprintf(words, sizeof words, "--ease easy -e curve --tolerance %s", options[i]);
		ck_assert(BAKE(words, "frame,r,a,g\n0,255,255,1.1\n30,1,255,77.7\n40,255,255,20\n"));
		for (size_t n = 0; n <= played_steps(); n++) {
			ASSERT_NEAR(played(n, 0), 128, 127);
			ASSERT_EQUAL(played(n, 1), 255);
			ASSERT_NEAR(played(n, 2), 39.4, 38.3);
		}
	}
}

TEST(an_unsigned_type_that_cannot_step_down_points_to_absolute)
{
	REFUSES("-t uint8", "a\n90\n10\n", "use --encode absolute\n");
	REFUSES("-t uint8", "a\n300\n290\n", "use --encode absolute --type int16");
	REFUSES("-t uint8", "a\n0\n-90\n", "use --type int8");
}

static double wave(size_t frame)
{
	return 0.5 + 0.5 * sin(0.2 * (double)frame);
}

/* Bakes a wave of that size beside a wide one and a still 0.3, and returns its worst error. */
static double curve_error(const char *options, double size)
{
	char text[4000] = "frame,wide,small,still\n";
	for (size_t n = 0; n <= 60; n++)
		snprintf(text + strlen(text), sizeof text - strlen(text), "%zu,%f,%.9f,0.3\n", n,
		         500 * wave(n + 9), size * wave(n));
	ck_assert_msg(BAKE(options, text), "%s", messages());
	double worst = 0;
	for (size_t n = 0; n <= 60; n++) {
		ck_assert_double_eq_tol(played(n, 0), 500 * wave(n + 9), 0.2501);
		worst = fmax(worst, fabs(played(n, 1) - size * wave(n)));
	}
	return worst;
}

TEST(a_curve_stays_within_a_fiftieth_of_each_track_unless_it_has_a_tolerance)
{
#define CURVE "-W -r 30 -e curve -s wide -s small -s still"
	ck_assert_double_le(curve_error(CURVE, 1), 0.02);
	ck_assert_double_eq_tol(played(7, 2), 0.3, 0.006);
	ck_assert_double_le(curve_error(CURVE, 0.01), 0.0002);
	ck_assert_double_gt(curve_error(CURVE " --tolerance 0.25", 1), 0.02);
}
