/* TEST(name) { ... } defines a Check test and adds it to the suite named after its file. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include <check.h>
#include <stdint.h>

void test_register(const char *file, const TTest *test);

#define TEST(name) \
	static const TTest *name; \
	__attribute__((constructor)) static void register_##name(void) \
	{ \
		test_register(__FILE__, name); \
	} \
	START_TEST(name)

/* Unlike Check's own, this is silent when it holds, so it is cheap in a long loop. */
#define ASSERT_NEAR(got, want, tolerance) \
	test_near((double)(got), (double)(want), (double)(tolerance), #got, __FILE__, __LINE__)
#define ASSERT_EQUAL(got, want) ASSERT_NEAR(got, want, 0)

void test_near(double got, double want, double tolerance, const char *what, const char *file,
               int line);

/* A seeded stream for property tests. */
uint64_t test_random(uint64_t *seed);
double test_uniform(uint64_t *seed, double low, double high);

#endif
