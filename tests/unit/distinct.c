/* Names that are told apart by a number. */
#include "base/distinct.h"

#include "test.h"

TEST(an_identifier_takes_the_first_number_that_is_free)
{
	static const char *const given[] = {"arm_2", "arm", "arm", "arm_2", "arm_3", "arm"};
	static const char *const wanted[] = {"arm_2", "arm", "arm_3", "arm_2_2", "arm_3_2", "arm_4"};
	Pool pool = {0};
	Map taken = {.pool = &pool};
	for (size_t i = 0; i < COUNT_OF(given); i++)
		ck_assert_str_eq(distinct_identifier(&taken, given[i]), wanted[i]);
	pool_release(&pool);
}

TEST(each_scope_counts_its_own_offers)
{
	Pool pool = {0};
	Map offers = {.pool = &pool};
	ck_assert_str_eq(distinct_offer(&offers, NULL, "Pin", " #"), "Pin");
	ck_assert_str_eq(distinct_offer(&offers, NULL, "Pin", " #"), "Pin #2");
	ck_assert_str_eq(distinct_offer(&offers, &pool, "Pin", " #"), "Pin");
	pool_release(&pool);
}
