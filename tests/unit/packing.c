/* The numbers in what pack says, and the size of its curves. */
#include "said.h"

TEST(the_worst_error_is_kept_for_each_move)
{
	BAKES("-t int8 --frac-bits 1", "move,a,b\nu,0,0.1\nu,9.7,20\nv,0.05,0\nv,30,7\n");
	ASSERT_NEAR(table.moves[0].error, 0.2, 1e-9);
	ASSERT_NEAR(table.moves[1].error, 0.05, 1e-9);
	BAKES("--decimals 1", "a\n3\n9.73\n");
	ASSERT_NEAR(table.moves[0].error, 0.03, 1e-6);
}

TEST(the_refusal_of_rounding_names_the_worst_channel_its_error_and_the_span)
{
	DIFFERS("--source-fps 10 -t int8", "opacity,x,y,c\n0,10,20,1\n90,13.1,21.3,5.4\n",
	        "0 10 20 1, 90 13 21 5", "position_y");
	SAID(" 0.3,");
	SAID(" 3.1");
	SAID("1 more");
	DIFFERS("--source-fps 10 -t int8", "a,b\n0,-2.4\n90,-2.4\n", "0 -2, 90 -2", " 2.4");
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

/* Made of sums and products alone, so that they are the same on every system. */
static const char *random_curves(uint64_t *seed, int kind)
{
	static Pool pool;
	pool_release(&pool);
	Buffer text = {.pool = &pool};
	double size = kind % 3 ? 300 : 7, noise = kind % 4 == 3 ? 0.4 : 0;
	buffer_puts(&text, "move,frame,x,y,sprite\n");
	for (int move = 0; move <= kind % 2; move++) {
		for (int frame = 0; frame < 70; frame += 1 + (int)(test_random(seed) % (noise ? 2 : 19))) {
			double x = noise ? frame * (70.0 - frame) / 9 + test_uniform(seed, -noise, noise)
			                 : test_uniform(seed, -size, size);
			double y = noise ? 3 * frame : test_uniform(seed, 1000, 1000 + size);
			buffer_printf(&text, "m%d,%d,%.2f,%.2f,%d\n", move, frame, x, y, frame / 30);
		}
	}
	return buffer_text(&text);
}

/* The fitter is a search, so a slip in it gives curves that are right but larger. */
TEST(no_curve_is_larger_than_release_1_1_made_it)
{
	static const size_t released_bytes[] = {76,  366, 64, 252, 56, 159, 149, 144, 80,  49,
	                                        54,  384, 82, 300, 20, 132, 96,  128, 112, 60,
	                                        63,  119, 49, 240, 18, 294, 84,  56,  25,  157,
	                                        100, 581, 56, 136, 63, 143, 145, 280, 70,  48};
	static const double tolerances[] = {0.25, 0.02, 1, 0.1, 3};
	uint64_t seed = 40;
	for (int run = 0; run < (int)COUNT_OF(released_bytes); run++) {
		char options[100];
		snprintf(options, sizeof options, "--source-fps 30 -e curve --tolerance %g --ease %s %s",
		         tolerances[run % 5], run % 7 ? "easy" : "linear",
		         run % 6 < 2 ? "--hold sprite" : "-s position");
		const char *log = random_curves(&seed, run);
		BAKES(options, log);
		ck_assert_uint_le(table_bytes(&table), released_bytes[run]);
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
