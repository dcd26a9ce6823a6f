/* Players and followers. */
#include "keybake_motion.h"
#include "pace.h"

enum { FPS = 10, STEPS = 4, SECONDS_PER_DAY = 86400 };

/* Two moves of x, y and a third channel. The first goes (10, 20) -> (16, 28) in four steps. */
static const float deltas[] = {1, 2, 1, 3, -1, 1, -2, 4, 1, 4, 3, 1, -5, 0, 0, 1, 0.5F, 0};
static const float anchors[] = {10, 20, 0, 16, 28, 4, 0, 0, 9, -4, 0.5F, 9};
static const uint32_t moves[] = {0, 0, 4, 2, 6, 4};
static const kb_clip clip = KB_CLIP_V1(deltas, anchors, moves, 6, 4, FPS, 1, 2, 3, KB_DELTA,
                                       KB_FLOAT, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0);

/* The first move's way from its start, frame by frame. */
static const double way[STEPS + 1][2] = {{0, 0}, {1, 2}, {4, 1}, {2, 5}, {6, 8}};

static void assert_player_at(const kb_player *player, double seconds, double x, double y)
{
	double at[3] = {0};
	ASSERT_EQUAL(kb_player_sample(player, seconds, at) >= 0, 1);
	ASSERT_NEAR(at[0], x, 1e-6);
	ASSERT_NEAR(at[1], y, 1e-6);
}

TEST(a_player_placed_on_the_first_sample_agrees_with_kb_sample)
{
	uint64_t seed = 1;
	for (int n = 0; n < 2000; n++) {
		int move = n % 2, mode = n % (KB_CYCLE + 1) | (n % 3 ? 0 : KB_STEP);
		double seconds = test_uniform(&seed, -0.2, n % 7 ? 3 : 0.5), got[3] = {0};
		kb_player player = {.path = {.clip = &clip, .move = move, .mode = mode},
		                    .x = move ? 0 : 10,
		                    .y = move ? 0 : 20};
		float want[3] = {0};
		ASSERT_EQUAL(kb_player_sample(&player, seconds, got),
		             kb_sample(&clip, move, seconds, mode, want));
		for (int c = 0; c < 3; c++)
			ASSERT_NEAR(got[c], want[c], 1e-5);
	}
}

TEST(a_player_waits_at_its_place_and_sets_out_from_its_phase)
{
	kb_player player = {.path = {.clip = &clip, .phase = 0.5}, .x = 100, .y = 200, .start = 7};
	assert_player_at(&player, 3, 100, 200);
	assert_player_at(&player, 7, 100, 200);
	assert_player_at(&player, 7.1, 100 - 2, 200 + 4);
	assert_player_at(&player, 9, 100 + 2, 200 + 7);
}

TEST(speed_scales_a_players_time)
{
	kb_player player = {.path = {.clip = &clip, .speed = 0.25}};
	for (int frame = 0; frame <= STEPS; frame++)
		assert_player_at(&player, 4.0 * frame / FPS, way[frame][0], way[frame][1]);
}

TEST(played_backwards_a_move_runs_from_its_end_to_its_start)
{
	kb_player player = {.path = {.clip = &clip, .speed = -1}, .x = 6, .y = 8};
	for (int frame = 0; frame <= STEPS; frame++)
		assert_player_at(&player, (double)frame / FPS, way[STEPS - frame][0],
		                 way[STEPS - frame][1]);
	double at[3];
	ASSERT_EQUAL(kb_player_sample(&player, 0.39, at), 1);
	ASSERT_EQUAL(kb_player_sample(&player, 0.4, at), 0);
}

TEST(every_mode_goes_on_backwards)
{
	/* Five frames back from (6, 8): the whole move, and one more step. */
	const double want[][2] = {[KB_ONCE] = {0, 0},
	                          [KB_LOOP] = {2, 5},
	                          [KB_TRAVEL] = {-4, -3},
	                          [KB_PINGPONG] = {1, 2},
	                          [KB_CYCLE] = {-1, -0.5}};
	for (int mode = KB_ONCE; mode <= KB_CYCLE; mode++) {
		kb_player player = {.path = {.clip = &clip, .mode = mode, .speed = -1}, .x = 6, .y = 8};
		assert_player_at(&player, 0.5, want[mode][0], want[mode][1]);
	}
}

TEST(a_path_is_mirrored_then_scaled_then_turned)
{
	kb_player player = {.path = {.clip = &clip, .mirror = KB_MIRROR_X, .scale = 3}, .x = 50};
	assert_player_at(&player, 0.1, 50 - 3, 6);
	player.path.degrees = 90;
	assert_player_at(&player, 0.1, 50 - 6, -3);
	player.path.mirror = KB_MIRROR_Y;
	assert_player_at(&player, 0.1, 50 + 6, 3);
}

TEST(only_the_chosen_point_is_placed)
{
	kb_player player = {.path = {.clip = &clip, .channel = 1, .scale = 2}, .x = 100, .y = 200};
	double at[3] = {0};
	kb_player_sample(&player, 0.1, at);
	ASSERT_EQUAL(at[0], 11);
	ASSERT_EQUAL(at[1], 104);
	ASSERT_EQUAL(at[2], 202);
}

TEST(a_player_reads_an_integer_table_in_real_units)
{
	static const int8_t quarters[] = {0, 0, 5, -2};
	const kb_clip fixed = KB_CLIP_V1(quarters, NULL, NULL, 1, 0, 1, 1, 1, 2, KB_ABSOLUTE, KB_INT8,
	                                 2, 0, 0, 0, 0, 0, 0, 0, 0, 0);
	kb_player player = {.path = {.clip = &fixed, .mode = KB_TRAVEL}};
	assert_player_at(&player, 2.5, 2.5 * 1.25, 2.5 * -0.5);
}

TEST(a_player_is_precise_after_a_year_of_travel)
{
	double seconds = 365.0 * SECONDS_PER_DAY, laps = seconds * FPS / STEPS;
	kb_player player = {.path = {.clip = &clip, .mode = KB_TRAVEL}};
	assert_player_at(&player, seconds + 0.125, 6 * laps + 1.75, 8 * laps + 1.75);
}

TEST(shuffling_reaches_every_move_and_phase)
{
	enum { QUARTERS = 4, PER_BIN = 200 };
	for (int laps = 1; laps <= 2; laps++) {
		int bins[2][QUARTERS] = {{0}};
		uint32_t seed = 3;
		kb_path path = {.clip = &clip, .mode = laps == 2 ? KB_PINGPONG : KB_LOOP};
		for (int n = 0; n < 2 * QUARTERS * PER_BIN; n++) {
			ASSERT_EQUAL(kb_path_shuffle(&path, &seed), 0);
			bins[path.move][(int)(path.phase / laps * QUARTERS)]++;
		}
		for (int move = 0; move < 2; move++)
			for (int quarter = 0; quarter < QUARTERS; quarter++)
				ASSERT_NEAR(bins[move][quarter], PER_BIN, 4 * sqrt(PER_BIN));
	}
}

TEST(a_path_that_its_clip_lacks_is_refused)
{
	const kb_path bad[] = {{.clip = NULL},
	                       {.clip = &clip, .move = 2},
	                       {.clip = &clip, .mode = 7},
	                       {.clip = &clip, .channel = 2},
	                       {.clip = &clip, .channel = -1}};
	for (size_t n = 0; n < sizeof bad / sizeof *bad; n++) {
		double at[3] = {77};
		kb_follower follower = {.path = bad[n], .vx = 1};
		ASSERT_EQUAL(kb_player_sample(&(kb_player){.path = bad[n]}, 1, at), -1);
		ASSERT_EQUAL(kb_follower_advance(&follower, 1), -1);
		ASSERT_EQUAL(at[0], 77);
		ASSERT_EQUAL(follower.x, 0);
	}
	ASSERT_EQUAL(kb_path_shuffle(&(kb_path){.clip = NULL}, &(uint32_t){0}), -1);
}

TEST(odd_times_phases_and_speeds_give_a_finite_place)
{
	const double odd[] = {-1, NAN, 1e-300, 1e300, INFINITY, -INFINITY};
	for (int n = 0; n < 6 * 6 * 6 * (KB_CYCLE + 1); n++) {
		kb_path path = {
		    .clip = &clip, .mode = n / 216, .phase = odd[n % 6], .speed = odd[n / 6 % 6]};
		kb_follower follower = {.path = path};
		double at[3] = {0}, seconds = odd[n / 36 % 6];
		kb_player_sample(&(kb_player){.path = path}, seconds, at);
		kb_follower_advance(&follower, seconds);
		ASSERT_EQUAL(isfinite(at[0] + at[1] + follower.x + follower.y) != 0, 1);
	}
}

/* The loop that defines a follower, on the first move. */
static kb_body follow_by_hand(int frames, double keep)
{
	kb_body body = {0};
	for (int frame = 0; frame < frames; frame++) {
		const float *row = &deltas[(size_t)frame % STEPS * 3];
		body.vx = body.vx * keep + row[0] * (1.0 / FPS);
		body.vy = body.vy * keep + row[1] * (1.0 / FPS);
		body.x += body.vx;
		body.y += body.vy;
	}
	return body;
}

TEST(at_the_tables_rate_a_follower_gives_exactly_the_loops_positions)
{
	kb_follower follower = {.path = {.clip = &clip, .mode = KB_LOOP}};
	for (int frame = 1; frame <= 500; frame++) {
		ASSERT_EQUAL(kb_follower_advance(&follower, 1.0 / FPS), 1);
		/* All but the last bits, which change where a compiler fuses a multiply and an add. */
		kb_body want = follow_by_hand(frame, 1);
		ASSERT_NEAR(follower.x, want.x, 1e-14 * want.x);
		ASSERT_NEAR(follower.y, want.y, 1e-14 * want.y);
	}
}

TEST(a_follower_takes_the_same_course_at_any_frame_rate)
{
	for (int n = 0; n < 2 * PACES; n++) {
		double damping = n % 2 * 1.5, keep = exp(-damping / FPS);
		kb_follower follower = {.path = {.clip = &clip, .mode = KB_TRAVEL}, .damping = damping};
		for (struct pace pace = pace_over(n / 2, 7.33); pace_next(&pace);)
			kb_follower_advance(&follower, pace.step);
		kb_body before = follow_by_hand(73, keep), after = follow_by_hand(74, keep);
		ASSERT_NEAR(follower.x, 0.7 * before.x + 0.3 * after.x, 1e-8);
		ASSERT_NEAR(follower.y, 0.7 * before.y + 0.3 * after.y, 1e-8);
	}
}

TEST(one_long_frame_takes_a_follower_as_far_as_many_short_ones)
{
	uint64_t seed = 2;
	for (int n = 0; n < 60; n++) {
		kb_follower once = {.path = {.clip = &clip,
		                             .move = n % 2,
		                             .mode = n % (KB_CYCLE + 1),
		                             .degrees = 30,
		                             .phase = test_uniform(&seed, 0, 1),
		                             .speed = test_uniform(&seed, -3, 3)},
		                    .vx = 2,
		                    .damping = n % 3 * 0.1};
		kb_follower often = once;
		kb_follower_advance(&once, 20);
		for (struct pace pace = pace_over(UNEVEN_PACE, 20); pace_next(&pace);)
			kb_follower_advance(&often, pace.step);
		ASSERT_NEAR(once.x, often.x, 1e-6);
		ASSERT_NEAR(once.y, often.y, 1e-6);
		ASSERT_NEAR(once.vx, often.vx, 1e-9);
	}
}

TEST(a_follower_crosses_thirty_years_in_one_frame)
{
	kb_follower follower = {.path = {.clip = &clip, .mode = KB_LOOP}};
	kb_follower_advance(&follower, 1e9);
	double laps = 1e9 * FPS / STEPS;
	ASSERT_NEAR(follower.vx, laps * 6 / FPS, 1e-3);
}

TEST(a_followers_push_is_placed_as_a_players_way_is)
{
	kb_follower follower = {.path = {.clip = &clip,
	                                 .phase = 0.25,
	                                 .speed = -2,
	                                 .scale = 5,
	                                 .mirror = KB_MIRROR_X,
	                                 .degrees = 90}};
	kb_follower_advance(&follower, 0.5 / FPS);
	/* The third row, (-2, 4): backwards (2, -4), mirrored (-2, -4), turned (4, -2). */
	ASSERT_NEAR(follower.x, 5.0 * 4 / FPS, 1e-12);
	ASSERT_NEAR(follower.y, 5.0 * -2 / FPS, 1e-12);
}

TEST(after_its_path_has_ended_a_follower_coasts)
{
	kb_follower follower = {.path = {.clip = &clip}};
	kb_body end = follow_by_hand(STEPS, 1);
	ASSERT_EQUAL(kb_follower_advance(&follower, 10.4), 0);
	ASSERT_NEAR(follower.x, end.x + 100 * end.vx, 1e-9);
}

TEST(a_follower_ignores_negative_and_nan_steps)
{
	kb_follower follower = {.path = {.clip = &clip}};
	kb_follower_advance(&follower, 0.05);
	for (int n = 0; n < IDLE_TIMES; n++)
		kb_follower_advance(&follower, idle_time(n));
	kb_follower_advance(&follower, 0.05);
	ASSERT_NEAR(follower.x, 0.1, 1e-12);
}

TEST(a_player_holds_and_then_jumps_forwards_and_backwards_at_any_frame_rate)
{
	const kb_clip teleport = teleport_clip();
	const kb_player forwards = {.path = {.clip = &teleport}};
	const kb_player backwards = {.path = {.clip = &teleport, .speed = -1}, .x = 304, .y = 10};
	for (int n = 0; n < STEADY_PACES; n++) {
		for (struct pace pace = pace_over(n, 0.5); pace_next(&pace);) {
			double frame = pace.clock * TELEPORT_FPS, left = TELEPORT_STEPS - frame;
			assert_player_at(&forwards, pace.clock, teleport_x(frame), 2 * frame);
			assert_player_at(&backwards, pace.clock, teleport_x(left), 2 * left);
		}
	}
}

TEST(a_follower_jumps_with_its_path_and_gains_no_speed_from_it)
{
	const kb_clip teleport = teleport_clip();
	/* Each smooth step adds 0.1 to the speed. These are the speeds in each step, and their sums. */
	const double speed[] = {0.1, 0.2, 0.2, 0.3, 0.4, 0.4}, glided[] = {0, 0.1, 0.3, 0.5, 0.8, 1.2};
	for (int n = 0; n < 2 * STEADY_PACES; n++) {
		int sign = n % 2 ? -1 : 1;
		kb_follower follower = {.path = {.clip = &teleport, .speed = sign, .scale = 2}};
		for (struct pace pace = pace_over(n / 2, 0.5); pace_next(&pace);) {
			kb_follower_advance(&follower, pace.step);
			double frame = pace.clock * TELEPORT_FPS;
			int step = (int)frame;
			/* Backwards, the jump comes as it leaves a frame, not as it reaches the next. */
			int jumped = sign > 0 ? frame > 3 - 1e-6 : frame > 2 + 1e-6;
			double x = glided[step] + speed[step] * (frame - step) + jumped * TELEPORT_JUMP_X;
			ASSERT_NEAR(follower.x, 2 * sign * x, 1e-9);
		}
		ASSERT_NEAR(follower.vx, 2 * sign * 0.4, 1e-12);
	}
}

TEST(a_follower_makes_every_jump_of_a_long_frame)
{
	const kb_clip teleport = teleport_clip();
	/* With this much damping, it keeps nothing of one frame's push in the next. */
	kb_follower follower = {.path = {.clip = &teleport, .mode = KB_TRAVEL}, .damping = INFINITY};
	kb_follower_advance(&follower, 500);
	ASSERT_NEAR(follower.x, 1000 * (TELEPORT_JUMP_X + 4 * 0.1), 1e-6);
}

TEST(a_scale_that_fades_to_kb_zero_ends_on_the_players_own_place)
{
	kb_player player = {.path = {.clip = &clip}};
	double at[3] = {0};
	for (int tenths = 10; tenths >= 0; tenths--) {
		player.path.scale = fmax(tenths / 10.0, KB_ZERO);
		kb_player_sample(&player, 1, at);
		ASSERT_NEAR(at[0], 0.6 * tenths, 1e-12);
	}
	ASSERT_EQUAL(at[0], 0);
}

TEST(a_speed_of_kb_zero_pauses_a_player_and_a_follower)
{
	const kb_player player = {.path = {.clip = &clip, .speed = KB_ZERO}, .x = 5};
	assert_player_at(&player, 1e9, 5, 0);
	kb_follower follower = {.path = {.clip = &clip, .speed = -1}};
	kb_follower_advance(&follower, 0.25);
	const kb_follower before = follower;
	follower.path.speed = KB_ZERO;
	ASSERT_EQUAL(kb_follower_advance(&follower, 1e9), 1);
	ASSERT_EQUAL(follower.x, before.x);
	ASSERT_EQUAL(follower.vx, before.vx);
}

TEST(a_reversed_follower_retraces_the_loops_positions_at_any_frame_rate)
{
	/* Undoing 20 seconds at a damping of 3 would multiply rounding errors by e^60. */
	for (int n = 0; n < 2 * STEADY_PACES; n++) {
		double damping = n % 2 * 3, keep = exp(-damping / FPS);
		kb_follower follower = {.path = {.clip = &clip, .mode = KB_TRAVEL}, .damping = damping};
		kb_follower_advance(&follower, 20);
		follower.path.speed = -1;
		for (struct pace pace = pace_over(n / 2, 20); pace_next(&pace);) {
			ASSERT_EQUAL(kb_follower_advance(&follower, pace.step), 1);
			double frame = fmax(0, 20 - pace.clock) * FPS, part = frame - floor(frame);
			kb_body a = follow_by_hand((int)frame, keep), b = follow_by_hand((int)frame + 1, keep);
			ASSERT_NEAR(follower.x, a.x + (b.x - a.x) * part, 1e-7);
			ASSERT_NEAR(follower.y, a.y + (b.y - a.y) * part, 1e-7);
		}
	}
}

TEST(however_often_a_follower_turns_round_only_its_net_time_counts)
{
	const kb_clip teleport = teleport_clip();
	uint64_t seed = 4;
	for (int n = 0; n < 48; n++) {
		const kb_follower fresh = {.path = {.clip = n / 4 % 2 ? &clip : &teleport,
		                                    .mode = KB_LOOP + n % 4,
		                                    .phase = test_uniform(&seed, 0, 1),
		                                    .degrees = 30},
		                           .x = 7,
		                           .vx = 2,
		                           .damping = n % 3};
		kb_follower turning = fresh, direct = fresh;
		double net = 0.01;
		kb_follower_advance(&turning, net);
		for (int turn = 0; turn < 10; turn++) {
			turning.path.speed = test_uniform(&seed, -3, 3);
			net += turning.path.speed;
			kb_follower_advance(&turning, 1);
		}
		if (net < 0) {
			direct.path.speed = -1;
			direct.vx = -fresh.vx;
		}
		kb_follower_advance(&direct, fabs(net));
		ASSERT_NEAR(turning.x, direct.x, 1e-7);
		ASSERT_NEAR(turning.y, direct.y, 1e-7);
	}
}

TEST(in_kb_once_a_retracing_follower_stops_at_its_start)
{
	kb_follower follower = {.path = {.clip = &clip}, .x = 7, .vx = 2};
	kb_follower_advance(&follower, 1);
	follower.path.speed = -1;
	ASSERT_EQUAL(kb_follower_advance(&follower, 0.9), 1);
	for (int n = 0; n < 2; n++) {
		ASSERT_EQUAL(kb_follower_advance(&follower, 5), 0);
		ASSERT_NEAR(follower.x, 7, 1e-12);
	}
	follower.path.speed = 1;
	ASSERT_EQUAL(kb_follower_advance(&follower, 0.1), 1);
	ASSERT_NEAR(follower.x, 7 + 2.1, 1e-12);
}

TEST(a_push_on_a_retracing_follower_dies_away)
{
	for (int n = 0; n < PACES; n++) {
		kb_follower follower = {.path = {.clip = &clip, .mode = KB_LOOP}, .damping = 2};
		kb_follower_advance(&follower, 3);
		follower.path.speed = -1;
		kb_follower_advance(&follower, 1);
		follower.vx += 5;
		for (struct pace pace = pace_over(n, 1); pace_next(&pace);)
			kb_follower_advance(&follower, pace.step);
		/* The integral of 5 FPS exp(-2 t) over one second. */
		double pushed = 5 * FPS * (1 - exp(-2)) / 2;
		ASSERT_NEAR(follower.x, follow_by_hand(FPS, exp(-2.0 / FPS)).x + pushed, 1e-8);
	}
}
