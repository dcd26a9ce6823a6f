#include "keybake_tween.h"
#include "pace.h"

#include <string.h>

enum { SLOTS = 8, LOG_BYTES = 32 };

static kb_slot slots[SLOTS];
static char events[LOG_BYTES];

static kb_timeline fresh_timeline(void)
{
	memset(events, 0, sizeof events);
	return (kb_timeline){.slots = slots, .capacity = SLOTS};
}

static void log_landing(double progress, void *letter)
{
	if (progress == 1)
		events[strlen(events)] = *(const char *)letter;
}

static void log_done(int cut, void *user)
{
	(void)user;
	events[strlen(events)] = cut ? '!' : '.';
}

static kb_tween logged(double start, double duration, char *letter)
{
	return (kb_tween){
	    .driver = {start, duration},
	    .animator = {.kind = KB_ANIMATE_FUNCTION, .function = log_landing, .user = letter}};
}

static kb_tween toward(double start, double duration, float *at, float to)
{
	return (kb_tween){.driver = {start, duration},
	                  .animator = {.at = at, .to = {to}, .from_here = 1}};
}

static int queue(kb_timeline *timeline, const kb_tween *tweens, int count)
{
	return kb_timeline_add(timeline,
	                       &(kb_group){.tweens = tweens, .count = count, .done = log_done});
}

static int play(kb_timeline *timeline, int pace_kind, double seconds)
{
	int ended = 0;
	for (struct pace pace = pace_over(pace_kind, seconds); pace_next(&pace);)
		ended += kb_timeline_advance(timeline, pace.step);
	return ended;
}

TEST(tweens_land_in_the_order_of_time_and_groups_in_the_order_queued)
{
	for (int n = 0; n < PACES; n++) {
		kb_timeline timeline = fresh_timeline();
		queue(&timeline,
		      (kb_tween[]){logged(0, 0.5, "c"), logged(0.1, 0.1, "a"), logged(0.3, 0, "b"),
		                   logged(0.25, 0.25, "d")},
		      4);
		queue(&timeline, (kb_tween[]){logged(0, 0, "e")}, 1);
		queue(&timeline, (kb_tween[]){logged(0, 0.02, "g"), logged(0, 0.01, "f")}, 2);
		ASSERT_EQUAL(play(&timeline, n, 1), 3);
		ck_assert_str_eq(events, "abcd.e.fg.");
	}
}

TEST(values_are_the_same_at_any_frame_rate)
{
	for (int n = 0; n < PACES; n++) {
		kb_timeline timeline = fresh_timeline();
		float x = 0, y = 0;
		/* The second takes x over at 30, mid-flight; the third begins at 1.3 s. */
		queue(&timeline, (kb_tween[]){toward(0, 1, &x, 100), toward(0.3, 1, &x, 130)}, 2);
		queue(&timeline, (kb_tween[]){toward(0, 2, &y, 200)}, 1);
		play(&timeline, n, 0.77);
		ASSERT_NEAR(x, 77, 1e-4);
		play(&timeline, n, 1);
		ASSERT_EQUAL(x, 130);
		ASSERT_NEAR(y, 47, 1e-4);
	}
}

TEST(a_long_frame_lands_every_tween_on_its_end_value)
{
	for (int n = 0; n < HUGE_TIMES; n++) {
		kb_timeline timeline = fresh_timeline();
		float x = 0, shaken = 4;
		kb_tween shake = {
		    .driver = {.duration = 1},
		    .animator = {.kind = KB_ANIMATE_VIBRATION, .at = &shaken, .from_here = 1}};
		queue(&timeline, (kb_tween[]){toward(1, 1, &x, 0.7F), toward(0, 1, &x, 5), shake}, 3);
		ASSERT_EQUAL(kb_timeline_advance(&timeline, huge_time(n)), 1);
		ASSERT_EQUAL(x, 0.7F);
		ASSERT_EQUAL(shaken, 4);
	}
}

TEST(an_end_comes_before_a_start_at_the_same_moment_despite_rounding)
{
	kb_timeline timeline = fresh_timeline();
	queue(&timeline, (kb_tween[]){logged(0.3, 0, "b"), logged(0.1, 0.2, "a")}, 2);
	kb_timeline_advance(&timeline, 1);
	ck_assert_str_eq(events, "ab.");
}

TEST(a_timeline_is_busy_until_the_very_frame_that_its_group_ends)
{
	kb_timeline timeline = fresh_timeline();
	ASSERT_EQUAL(kb_timeline_busy(&timeline), 0);
	queue(&timeline, (kb_tween[]){logged(0, 0.5, "a")}, 1);
	for (int frame = 1; frame <= 30; frame++) {
		ASSERT_EQUAL(kb_timeline_busy(&timeline), 1);
		ASSERT_EQUAL(kb_timeline_advance(&timeline, 1.0 / 60), frame == 30);
	}
	ASSERT_EQUAL(kb_timeline_busy(&timeline), 0);
}

TEST(idle_time_and_odd_steps_do_not_count_toward_a_group)
{
	kb_timeline timeline = fresh_timeline();
	float x = 0;
	kb_timeline_advance(&timeline, 100);
	queue(&timeline, (kb_tween[]){toward(0, 1, &x, 8)}, 1);
	for (int n = 0; n < IDLE_TIMES; n++)
		kb_timeline_advance(&timeline, idle_time(n));
	kb_timeline_advance(&timeline, 0.25);
	ASSERT_EQUAL(x, 2);
}

TEST(a_group_can_ask_to_be_ignored_while_another_runs)
{
	kb_timeline timeline = fresh_timeline();
	kb_group blink = {.tweens = (kb_tween[]){logged(0, 1, "a")}, .count = 1, .if_busy = KB_IGNORE};
	ASSERT_EQUAL(kb_timeline_add(&timeline, &blink), 1);
	ASSERT_EQUAL(kb_timeline_add(&timeline, &blink), 0);
	kb_timeline_advance(&timeline, 9);
	ck_assert_str_eq(events, "a");
}

TEST(a_cut_holds_the_values_and_the_next_group_goes_on_from_there)
{
	kb_timeline timeline = fresh_timeline();
	float x = 0;
	queue(&timeline, (kb_tween[]){toward(0, 1, &x, 100), logged(0, 1, "a")}, 2);
	queue(&timeline, (kb_tween[]){toward(0, 1, &x, 0)}, 1);
	kb_timeline_advance(&timeline, 0.5);
	ASSERT_EQUAL(kb_timeline_cut(&timeline, KB_CUT_HOLD), 1);
	ASSERT_EQUAL(x, 50);
	ck_assert_str_eq(events, "!");
	kb_timeline_advance(&timeline, 0.25);
	ASSERT_EQUAL(x, 37.5);
}

TEST(a_cut_can_land_the_whole_group_in_order)
{
	kb_timeline timeline = fresh_timeline();
	queue(&timeline, (kb_tween[]){logged(5, 1, "b"), logged(0, 1, "a")}, 2);
	ASSERT_EQUAL(kb_timeline_cut(&timeline, 99), -1);
	ASSERT_EQUAL(kb_timeline_cut(&timeline, KB_CUT_LAND), 1);
	ASSERT_EQUAL(kb_timeline_cut(&timeline, KB_CUT_LAND), 0);
	ck_assert_str_eq(events, "ab!");
}

TEST(a_full_timeline_refuses_a_whole_group_until_it_has_room)
{
	kb_timeline timeline = fresh_timeline();
	timeline.capacity = 3;
	const kb_tween pair[] = {logged(0, 1, "a"), logged(0, 1, "b")};
	ASSERT_EQUAL(queue(&timeline, pair, 2), 1);
	ASSERT_EQUAL(queue(&timeline, pair, 2), -1);
	ASSERT_EQUAL(queue(&timeline, pair, 1), 1);
	kb_timeline_advance(&timeline, 1);
	ASSERT_EQUAL(queue(&timeline, pair, 2), 1);
	kb_timeline_advance(&timeline, 9);
	ck_assert_str_eq(events, "ab.a.ab.");
}

TEST(a_bad_group_or_a_timeline_with_no_slots_is_refused)
{
	kb_timeline timeline = fresh_timeline();
	const kb_tween pair[] = {logged(0, 1, "a"), logged(0, NAN, "b")};
	ASSERT_EQUAL(queue(&timeline, pair, 2), -1);
	ASSERT_EQUAL(queue(&timeline, pair, 0), -1);
	ASSERT_EQUAL(queue(&timeline, NULL, 1), -1);
	ASSERT_EQUAL(kb_timeline_add(&timeline, &(kb_group){.tweens = pair, .count = 1, .if_busy = 9}),
	             -1);
	ASSERT_EQUAL(queue(&(kb_timeline){.capacity = 1}, pair, 1), -1);
	ASSERT_EQUAL(kb_timeline_busy(&timeline), 0);
}

struct repeater {
	kb_timeline timeline;
	kb_tween tween;
};

static void repeat(int cut, void *user)
{
	(void)cut;
	struct repeater *repeater = user;
	kb_group again = {.tweens = &repeater->tween, .count = 1, .done = repeat, .user = repeater};
	ASSERT_EQUAL(kb_timeline_add(&repeater->timeline, &again), 1);
}

TEST(a_group_added_on_completion_loses_no_time)
{
	for (int n = 0; n < PACES; n++) {
		float x = 0;
		struct repeater repeater = {
		    {.slots = slots, .capacity = 1},
		    {.driver = {.duration = 0.07}, .animator = {.at = &x, .to = {7}}}};
		repeat(0, &repeater);
		ASSERT_EQUAL(play(&repeater.timeline, n, 1), 14);
		ASSERT_NEAR(x, 2, 1e-5);
	}
}

TEST(an_endless_chain_of_instant_groups_does_not_hang)
{
	float x = 0;
	struct repeater repeater = {fresh_timeline(), toward(0, 0, &x, 1)};
	repeat(0, &repeater);
	ASSERT_EQUAL(kb_timeline_advance(&repeater.timeline, 1), 1 + 4096);
}

static void meddle(double progress, void *timeline)
{
	log_landing(progress, "m");
	ASSERT_EQUAL(kb_timeline_advance(timeline, 1), -1);
	ASSERT_EQUAL(kb_timeline_cut(timeline, KB_CUT_HOLD), -1);
	ASSERT_EQUAL(queue(timeline, (kb_tween[]){logged(0, 0, "a")}, 1), 1);
}

TEST(a_callback_may_add_but_not_advance_or_cut)
{
	kb_timeline timeline = fresh_timeline();
	kb_tween tween = {
	    .animator = {.kind = KB_ANIMATE_FUNCTION, .function = meddle, .user = &timeline}};
	queue(&timeline, &tween, 1);
	kb_timeline_advance(&timeline, 0);
	ck_assert_str_eq(events, "m.a.");
}

TEST(of_tweens_that_end_together_the_one_listed_later_wins_despite_rounding)
{
	for (int n = 0; n < 2 * PACES; n++) {
		kb_timeline timeline = fresh_timeline();
		float x = 0;
		/* In doubles, 0.1 + 0.2 is a little more than 0.3. */
		const kb_tween pair[] = {toward(0.1, 0.2, &x, 10), toward(0, 0.3, &x, 20)};
		queue(&timeline, (kb_tween[]){pair[n % 2], pair[1 - n % 2]}, 2);
		ASSERT_EQUAL(play(&timeline, n / 2, 1), 1);
		ASSERT_EQUAL(x, n % 2 ? 10 : 20);
	}
}

TEST(a_function_gets_a_progress_of_one_only_once_however_strong_the_bias)
{
	for (int n = 0; n < 2 * PACES; n++) {
		kb_timeline timeline = fresh_timeline();
		kb_tween tween = logged(0, 1, "a");
		tween.bias = (kb_bias){.kind = n % 2 ? KB_BIAS_OUT : KB_BIAS_BOTH, .magnitude = 12};
		queue(&timeline, &tween, 1);
		play(&timeline, n / 2, 2);
		ck_assert_str_eq(events, "a.");
	}
}
