/* Runs every linked TEST. CK_RUN_SUITE=number, say, picks the tests of number.c. */
#include "test.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TIMEOUT_SECONDS = 120, MAX_NAME_BYTES = 64, MAX_SUITES = 128 };

static SRunner *runner;

void test_register(const char *file, const TTest *test)
{
	static char names[MAX_SUITES][MAX_NAME_BYTES];
	static size_t suites;
	static const char *last_file;
	static TCase *tests;
	if (!runner)
		runner = srunner_create(NULL);
	if (!last_file || strcmp(file, last_file) != 0) {
		const char *base = strrchr(file, '/') + 1;
		char *name = names[suites++ % MAX_SUITES];
		snprintf(name, MAX_NAME_BYTES, "%.*s", (int)strcspn(base, "."), base);
		Suite *suite = suite_create(name);
		tests = tcase_create(name);
		tcase_set_timeout(tests, TIMEOUT_SECONDS);
		suite_add_tcase(suite, tests);
		srunner_add_suite(runner, suite);
		last_file = file;
	}
	tcase_add_test(tests, test);
}

void test_near(double got, double want, double tolerance, const char *what, const char *file,
               int line)
{
	if (!(got == want || fabs(got - want) <= tolerance))
		ck_abort_msg("%s:%d: %s is %.17g, not %.17g within %g", file, line, what, got, want,
		             tolerance);
}

/* SplitMix64. */
uint64_t test_random(uint64_t *seed)
{
	uint64_t bits = *seed += 0x9E3779B97F4A7C15U;
	bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
	bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
	return bits ^ bits >> 31;
}

double test_uniform(uint64_t *seed, double low, double high)
{
	return low + (high - low) * (double)(test_random(seed) >> 11) * 0x1p-53;
}

int main(void)
{
	srunner_run_all(runner, CK_ENV);
	int failed = srunner_ntests_failed(runner);
	srunner_free(runner);
	return failed != 0;
}
