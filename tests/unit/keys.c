/* What the evaluator can hold, beyond what clipboard text and Lottie ask of it. */
#include "support.h"

#define THIRDS .x1 = 1.0 / 3, .x2 = 2.0 / 3

/* With x at thirds, a cubic's parameter is the share of the time. */
static Keys *keys_of(int components, size_t count, const double (*rows)[1 + MAX_COMPONENTS])
{
	test_reset();
	Keys *keys = keys_new(&test_pool, components);
	keys->segments = POOL_NEW(&test_pool, Segment, count);
	for (size_t i = 0; i < count; i++)
		keys_push(&test_pool, keys, rows[i][0], rows[i] + 1);
	return keys;
}

static double value_of(Keys *keys, double frame, int component)
{
	double value[MAX_COMPONENTS];
	keys_value(&(Cursor){.pool = &test_pool, .keys = keys}, frame, value);
	return value[component];
}

TEST(each_of_four_components_has_its_own_ease)
{
	static const double rows[][5] = {{0, 0, 0, 0, 0}, {2, 8, 8, 8, 8}};
	static const Ease eases[] = {{THIRDS}, {THIRDS, .y1 = 1}, {THIRDS, .y1 = 2}, {THIRDS, .y1 = 3}};
	Keys *keys = keys_of(4, 2, rows);
	keys->segments->ease = eases;
	for (int c = 0; c < 4; c++)
		ASSERT_NEAR(value_of(keys, 1, c), 1 + 3 * c, 1e-9);
}

TEST(a_segment_can_bulge_between_equal_values)
{
	static const double rows[][5] = {{0, 50}, {4, 50}};
	Keys *keys = keys_of(1, 2, rows);
	Property property = property_of(keys);
	ck_assert(!property_changes(&property, 0));
	keys->segments->ease = &(Ease){THIRDS, .y2 = 1, .bulge1 = 64, .bulge2 = -128};
	ck_assert(property_changes(&property, 0));
	ASSERT_NEAR(value_of(keys, 1, 0), 50 + 27 - 18, 1e-9);
	ASSERT_EQUAL(value_of(keys, 4, 0), 50);
}

TEST(one_ease_can_run_over_several_segments_of_a_path)
{
	static const double rows[][5] = {{0, 0, 0}, {0.5, 16, 0}, {0.7, 16, 0}, {4, 16, 48}};
	Keys *keys = keys_of(2, 4, rows);
	keys->segments[0] = (Segment){.one_ease = true, .ease = &(Ease){THIRDS, .y2 = 1}};
	keys_join_path(&test_pool, keys, 0, 3);
	for (int n = 0; n <= 8; n++) {
		double u = n / 8.0, covered = 64 * u * u * (3 - 2 * u);
		ASSERT_NEAR(value_of(keys, n / 2.0, 0), fmin(covered, 16), 1e-9);
		ASSERT_NEAR(value_of(keys, n / 2.0, 1), fmax(covered - 16, 0), 1e-9);
	}
}
