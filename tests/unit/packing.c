/* The numbers in what pack says, and the size of its curves. */
#include "pack/fit.h"
#include "said.h"

TEST(the_worst_error_is_kept_for_each_move)
{
	BAKES("-t int8 --frac-bits 1", "move,a,b\nu,0,0.1\nu,9.7,20\nv,0.05,0\nv,30,7\n");
	ASSERT_NEAR(table.moves[0].error, 0.2, 1e-9);
	ASSERT_NEAR(table.moves[1].error, 0.05, 1e-9);
	BAKES("--decimals 1", "a\n3\n9.73\n");
	ASSERT_NEAR(table.moves[0].error, 0.03, 1e-6);
}

TEST(the_message_on_rounding_names_the_worst_channel_its_error_and_the_span)
{
	WARNS("--source-fps 10 -t int8", "opacity,x,y,c\n0,10,20,1\n90,13.1,21.3,5.4\n",
	      "0 10 20 1, 90 13 21 5", "position_y");
	SAID(" 0.3,");
	SAID(" 3.1");
	SAID("1 more");
	WARNS("--source-fps 10 -t int8", "a,b\n0,-2.4\n90,-2.4\n", "0 -2, 90 -2", " 2.4");
	NEVER_SAID("likewise");
	GIVES("-t int8", "a,b\n0,-20.4\n90,-20.4\n", "0 -20, 90 -20");
	DIFFERS("--source-fps 10", "a\n0\n0.000004\n", "0, 0", "--decimals");
	GIVES("-t int32", "a,b\n0,1000000.4\n90,1000000.4000001\n", "0 1000000, 90 1000000");
	GIVES("", "a,b\n0,5\n9,5.000004\n", "0 5, 9 5");
	NOTES("--source-fps 10 -e curve --tolerance 9", "a\n0\n7\n0\n7\n0\n", "0, 0, 0, 0, 0",
	      "--tolerance");
}

TEST(limits_and_speeds_are_checked_on_their_own_channels_in_every_move)
{
	const char *log = "move,a,b\nu,-90,1\nu,90,2\nv,0,3\nv,0,2\nv,0,-4\n";
	GIVES("--source-fps 10 --limit b=-4:3 --max-speed b=60", log, "-90 1, 90 2; 0 3, 0 2, 0 -4");
	REFUSES("--source-fps 10 --limit b=-3:3", log, "-4");
	SAID("frame 2");
	REFUSES("--source-fps 10 --max-speed b=59", log, "60");
	SAID("frame 2");
	REFUSES("--source-fps 10 --limit c=0:1", log, "--limit");
	REFUSES("--source-fps 10 --max-speed c=1", log, "--max-speed");
}

TEST(an_overflow_is_told_in_stored_units_with_a_type_that_holds_it)
{
	REFUSES("-t int8 --frac-bits 2", "move,a\nu,0\nu,1\nv,100\nv,99\nv,59\n", "-160");
	SAID("1/4");
	SAID("(-128)");
	SAID("frame 2");
	SAID("--type int16");
	REFUSES("-t int8 -e absolute", "a\n200\n0\n", "frame 0");
	SAID("--type uint8");
	REFUSES("", "a\n-3e38\n3e38\n", "6e+38");
	REFUSES("-t int32 --frac-bits 4", "a\n0\n-1073741824\n", "--type int32 --frac-bits 0");
	REFUSES("-t int8 --frac-bits 4", "a\n-1073741824\n-1073741823\n", "--type int8 --frac-bits 0");
	REFUSES("-t int8 --frac-bits 4", "a\n1073741823.5\n1073741823\n", "--type int8 --frac-bits 0");
	REFUSES("-t int8 --frac-bits 4", "a\n3e9\n3e9\n", "--type float");
}

TEST(a_curve_takes_the_fraction_bits_that_its_tolerance_needs_and_its_size_allows)
{
	BAKES("-e curve --tolerance 1", "a\n0\n100\n");
	ASSERT_EQUAL(table.frac_bits, 6);
	BAKES("-e curve --tolerance 1", "a,b\n0,0\n-1e8,5\n");
	ASSERT_EQUAL(table.frac_bits, 2);
	REFUSES("-e curve", "small,large,other\n0,0,0\n5,-6e8,7\n", "large");
	SAID("6e+08");
	SAID("--scale");
}

enum { MOST_PIECES = 6 };

/* Two channels of cubics, which meet at corners on the same frames. Each has an S-bend between its
 * ends, and stays within them. */
static const char *random_cubics(Pool *pool, uint64_t *seed, size_t pieces)
{
	Buffer text = {.pool = pool};
	double from[2] = {0, 1000};
	buffer_puts(&text, "a,b\n0,1000\n");
	for (size_t piece = 0; piece < pieces; piece++) {
		int span = 12 + (int)(test_random(seed) % 40);
		double rise[2], ease[2];
		for (int c = 0; c < 2; c++) {
			rise[c] = test_uniform(seed, 100, 300) * (piece % 2 ? -1 : 1);
			ease[c] = test_uniform(seed, 0, 0.8);
		}
		for (int n = 1; n <= span; n++) {
			double u = (double)n / span, bend = u * (1 - u) * (2 * u - 1);
			for (int c = 0; c < 2; c++)
				buffer_printf(&text, "%.6f%c", from[c] + rise[c] * (u + ease[c] * bend),
				              c ? '\n' : ',');
		}
		for (int c = 0; c < 2; c++)
			from[c] += rise[c];
	}
	return buffer_text(&text);
}

static size_t bits_for(double values)
{
	return (size_t)ceil(log2(values + 1));
}

/* The fitter is a search, so a slip in it gives curves that are right but larger. One key at each
 * corner would do, with values in steps of half the tolerance, and tangents of up to 240 either way
 * in steps of the tolerance. */
TEST(no_curve_is_larger_than_the_cubics_that_it_was_sampled_from)
{
	static const double tolerances[] = {0.25, 0.02, 1, 0.1, 3};
	uint64_t seed = 40;
	for (size_t run = 0; run < COUNT_OF(tolerances) * MOST_PIECES; run++) {
		Pool pool = {0};
		size_t pieces = 1 + run % MOST_PIECES;
		double tolerance = tolerances[run / MOST_PIECES];
		const char *log = random_cubics(&pool, &seed, pieces);
		BAKES(pool_printf(&pool, "--source-fps 30 -e curve --tolerance %g", tolerance), log);
		double range = (table.played[1].high - table.played[0].low) / table.scale;
		size_t key_bits = bits_for((double)played_steps()) + 2 * bits_for(2 * range / tolerance) +
		                  4 * bits_for(2 * 240 / tolerance);
		ck_assert_double_le(table.moves->error, tolerance);
		ck_assert_uint_le(table_bytes(&table), (pieces + 1) * ((key_bits + 7) / 8));
		pool_release(&pool);
	}
}

/* Lines that meet at sharp corners, under noise that is just within the tolerance. Their true
 * corners would do as keys, but the samples there mostly would not. */
TEST(the_fitter_finds_the_corners_of_noisy_lines)
{
	const double tolerance = 8;
	const Grain no_tangents = {.value_shift = 2, .bounds = &(Range){0, 1e6}};
	uint64_t seed = 42;
	for (int run = 0; run < 20; run++) {
		Pool pool = {0};
		Buffer log = {.pool = &pool};
		int corners[MOST_PIECES + 1] = {0}, value = 0;
		buffer_puts(&log, "a\n0\n");
		for (int piece = 1; piece <= MOST_PIECES; piece++) {
			corners[piece] = corners[piece - 1] + 5 + (int)(test_random(&seed) % 60);
			for (int n = corners[piece - 1] + 1; n <= corners[piece]; n++) {
				bool is_last = piece == MOST_PIECES && n == corners[piece];
				int noise = is_last ? 0 : (int)(test_random(&seed) % 15) - 7;
				value += piece % 2 ? 100 : 300;
				buffer_printf(&log, "%d\n", value + noise);
			}
		}
		BAKES("--source-fps 30 -e absolute -t int32", buffer_text(&log));
		KeyRows keys = {0};
		fit_move(&pool, &table.motion, table.motion.moves, &tolerance, &no_tangents, &keys);
		ASSERT_EQUAL(keys.count, MOST_PIECES + 1);
		for (size_t k = 0; k < keys.count; k++)
			ASSERT_EQUAL(keys.fields[k * key_width(1)], corners[k]);
		pool_release(&pool);
	}
}

/* Deltas of a half take one byte each, and there is an anchor of four for every 16 and the last. */
TEST(a_curve_that_is_larger_than_deltas_gives_both_sizes)
{
	Pool pool = {0};
	Buffer log = {.pool = &pool};
	uint64_t seed = 41;
	buffer_puts(&log, "a,b\n");
	for (int n = 0; n <= 640; n++)
		buffer_printf(&log, "%g,%g\n", 30 * n + test_uniform(&seed, -9, 9),
		              -30 * n + test_uniform(&seed, -9, 9));
	BAKES("--source-fps 10 -e curve", buffer_text(&log));
	SAID(pool_printf(&pool, " %zu ", table_bytes(&table)));
	SAID(pool_printf(&pool, " %d", 2 * (640 + 4 * 41)));
	pool_release(&pool);
}

/* The tolerance alone would let a slope run through the two held values. */
TEST(a_curve_pins_a_value_only_while_it_is_held)
{
	BAKES("-e curve --tolerance 2 --range 0:20",
	      BALL("'r': (0: 0; 6: 60 hold; 10: 64 hold; 14: 68; 20: 128)"));
	for (size_t n = 7; n < 14; n++)
		ASSERT_EQUAL(played(n, 0), n < 10 ? 60 : 64);
}

TEST(a_curve_keeps_an_invisible_layer_exactly_invisible)
{
	BAKES("--layers -e curve --tolerance 9 --range 0:20",
	      animation("{'ty': 4, 'ks': {'o': (0: 4; 6: 0; 14: 0; 20: 5)}}", ""));
	for (size_t n = 6; n <= 14; n++)
		ASSERT_EQUAL(played(n, 0), 0);
}

TEST(a_rig_that_does_not_fit_its_type_is_refused)
{
	REFUSES("--layers -t int8", animation("{'ty': 4, 'ks': {'p': ([0, 0] to [900, 0])}}", ""),
	        "--type int16");
}
