#include "keybake_common.h"
#include "test.h"

TEST(a_seed_repeats_its_stream_and_its_neighbour_does_not)
{
	uint32_t a = 0, b = 0, neighbour = 1;
	for (int n = 0; n < 100; n++) {
		double value = kb_random(&a, 0, 1);
		ASSERT_EQUAL(kb_random(&b, 0, 1), value);
		ck_assert(kb_random(&neighbour, 0, 1) != value);
	}
}

/* MurmurHash3 of no bytes is its finalizer applied to the seed; this is a published vector. */
TEST(the_stream_is_the_same_on_every_system)
{
	uint32_t seed = 1 - KBI_SEED_STRIDE;
	ASSERT_EQUAL(kb_random(&seed, 0, 0x1p32), 0x514E28B7);
}

TEST(random_numbers_fill_their_range_evenly)
{
	enum { BINS = 10, PER_BIN = 2000 };
	int bins[BINS] = {0};
	uint32_t seed = 7;
	for (int n = 0; n < BINS * PER_BIN; n++) {
		double value = kb_random(&seed, -3, BINS - 3);
		ASSERT_EQUAL(value >= -3 && value < BINS - 3, 1);
		bins[(int)(value + 3)]++;
	}
	for (int bin = 0; bin < BINS; bin++)
		ASSERT_NEAR(bins[bin], PER_BIN, 4 * sqrt(PER_BIN));
}
