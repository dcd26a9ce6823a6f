/* Playing and deforming poses. */
#include "keybake_pose.h"
#include "pace.h"

enum { HIPS, LEFT, RIGHT, LEFT_FOOT, RIGHT_FOOT, HEAD, JOINTS, FLOATS = 2 * JOINTS };
enum { FRAMES = 10, RADIUS = 10 };

static const int parents[JOINTS] = {-1, HIPS, HIPS, LEFT, RIGHT, HIPS};
static const kb_skeleton figure = {.parents = parents, .joints = JOINTS};
static const kb_skeleton stick = {.parents = parents, .joints = 2};
static const kb_skeleton stick_3d = {.parents = parents, .joints = 2, .dimensions = 3, .y_up = 1};

struct pose {
	float at[FLOATS];
};

static const struct pose standing = {{50, 20, 48, 20, 52, 20, 48, 30, 52, 30, 50, 12}};

static void assert_floats(const float *got, const float *want, int count)
{
	for (int i = 0; i < count; i++)
		ASSERT_NEAR(got[i], want[i], 1e-4);
}

/* A stick whose root travels 3 a frame while its tip circles it, in ten frames at 10 fps. */
static kb_clip wheel(void)
{
	static float rows[FRAMES + 1][4];
	for (int frame = 0; frame <= FRAMES; frame++) {
		rows[frame][0] = (float)(3 * frame);
		rows[frame][2] = (float)(3 * frame + RADIUS * cos(2 * PI * frame / FRAMES));
		rows[frame][3] = (float)(RADIUS * sin(2 * PI * frame / FRAMES));
	}
	return (kb_clip)KB_CLIP_V1(rows, NULL, NULL, FRAMES, 0, FRAMES, 1, 1, 4, KB_ABSOLUTE, KB_FLOAT,
	                           0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

TEST(ten_frames_play_as_a_smooth_circle_over_any_cycle_length)
{
	const kb_clip clip = wheel();
	const double cycles[] = {0.37, 1, 12};
	for (int n = 0; n < 3 * 250; n++) {
		kb_action action = {
		    .clip = &clip, .mode = KB_TRAVEL, .cycle = cycles[n % 3], .phase = 0.2, .start = 5};
		double laps = n / 300.0, turn = 2 * PI * (laps + 0.2);
		float at[4] = {0};
		ASSERT_EQUAL(kb_pose_sample(&stick, &action, 5 + laps * action.cycle, at), 1);
		ASSERT_NEAR(at[0], 30 * (laps + 0.2), 1e-4);
		/* Straight lines would cut the corners by 1 - cos 18 degrees: 4.9% of the radius. */
		ASSERT_NEAR(at[2] - at[0], RADIUS * cos(turn), 0.005 * RADIUS);
		ASSERT_NEAR(at[3], RADIUS * sin(turn), 0.005 * RADIUS);
	}
}

TEST(on_its_frames_and_in_step_mode_a_pose_is_what_kb_sample_gives)
{
	const kb_clip clip = wheel();
	for (int n = 0; n < 350; n++) {
		int frame = n / 10, step = n % 2, mode = n % (KB_CYCLE + 1) | step * KB_STEP;
		double seconds = (frame + 0.6 * step) / FRAMES;
		float got[4] = {0}, want[4] = {0};
		ASSERT_EQUAL(
		    kb_pose_sample(&stick, &(kb_action){.clip = &clip, .mode = mode}, seconds, got),
		    kb_sample(&clip, 0, seconds, mode, want));
		assert_floats(got, want, 4);
	}
}

TEST(steady_motion_stays_steady_up_to_the_ends_of_a_move)
{
	const kb_clip clip = wheel();
	for (int n = 0; n < 2 * 40; n++) {
		float at[4] = {0};
		kb_pose_sample(&stick, &(kb_action){.clip = &clip, .mode = n % 2 ? KB_LOOP : KB_ONCE},
		               n / 80.0, at);
		ASSERT_NEAR(at[0], 30 * n / 80.0, 1e-5);
	}
}

TEST(odd_times_give_the_first_or_the_last_pose)
{
	const kb_clip clip = wheel();
	float at[4] = {0};
	for (int n = 0; n < IDLE_TIMES + HUGE_TIMES; n++) {
		double seconds = n < IDLE_TIMES ? idle_time(n) : huge_time(n - IDLE_TIMES);
		kb_pose_sample(&stick, &(kb_action){.clip = &clip, .cycle = 1e-300, .phase = NAN}, seconds,
		               at);
		ASSERT_EQUAL(at[0], n < IDLE_TIMES ? 0 : 30);
	}
}

TEST(the_mean_of_a_circle_is_its_centre)
{
	const kb_clip clip = wheel();
	float at[4] = {0};
	ASSERT_EQUAL(kb_pose_mean(&stick, &clip, 0, at), 0);
	assert_floats(at, (float[]){15, 0, 15, 0}, 4);
}

TEST(a_cross_fade_moves_the_root_straight_and_turns_bones_evenly)
{
	const float from[] = {0, 0, 0, 10, 0, 0}, to[] = {8, 4, 0, 8, 4, 20};
	for (int n = 0; n <= 10; n++) {
		float t = (float)n / 10, turn = t * (float)PI / 2, length = 10 + 10 * t, at[6] = {0};
		kb_pose_blend(&stick_3d, from, to, t, at);
		assert_floats(
		    at, (float[]){8 * t, 4 * t, 0, 8 * t + length * cosf(turn), 4 * t, length * sinf(turn)},
		    6);
	}
}

TEST(a_bone_keeps_its_length_when_it_fades_into_its_opposite)
{
	float at[4] = {0};
	kb_pose_blend(&stick, (float[]){0, 0, 0, 10}, (float[]){0, 0, 0, -10}, 0.5, at);
	ASSERT_NEAR(fabsf(at[2]), 10, 1e-5);
	ASSERT_NEAR(at[3], 0, 1e-5);
}

TEST(a_bone_of_no_length_grows_straight)
{
	float at[4] = {0};
	kb_pose_blend(&stick, (float[]){0, 0, 0, 0}, (float[]){0, 0, 0, 10}, 0.3, at);
	assert_floats(at, (float[]){0, 0, 0, 3}, 4);
	kb_pose_blend(&stick, (float[]){0, 0, 0, 10}, (float[]){0, 0, 0, 0}, 0.3, at);
	assert_floats(at, (float[]){0, 0, 0, 7}, 4);
}

TEST(a_cross_fade_stops_at_its_ends_and_may_overwrite_either_pose)
{
	const struct pose kicking = {{60, 20, 58, 20, 62, 20, 58, 30, 72, 20, 60, 12}};
	struct pose pose = standing;
	kb_pose_blend(&figure, pose.at, kicking.at, 7, pose.at);
	assert_floats(pose.at, kicking.at, FLOATS);
	kb_pose_blend(&figure, standing.at, pose.at, -7, pose.at);
	assert_floats(pose.at, standing.at, FLOATS);
}

TEST(lengthening_scales_one_limb_and_leaves_the_rest)
{
	struct pose pose = standing;
	kb_pose_lengthen(&figure, LEFT, 1.5, pose.at);
	assert_floats(pose.at, (float[]){50, 20, 48, 20, 52, 20, 48, 35, 52, 30, 50, 12}, FLOATS);
}

TEST(wider_hips_carry_the_legs_with_them)
{
	struct pose pose = standing;
	kb_pose_widen(&figure, LEFT, RIGHT, 2, pose.at);
	assert_floats(pose.at, (float[]){50, 20, 46, 20, 54, 20, 46, 30, 54, 30, 50, 12}, FLOATS);
	kb_pose_widen(&figure, RIGHT, LEFT, 0.25, pose.at);
	assert_floats(pose.at, (float[]){50, 20, 49, 20, 51, 20, 49, 30, 51, 30, 50, 12}, FLOATS);
}

TEST(a_pair_widens_even_if_one_hangs_from_the_other)
{
	float at[] = {0, 0, 4, 0};
	kb_pose_widen(&stick, 0, 1, 2, at);
	assert_floats(at, (float[]){-2, 0, 6, 0}, 4);
}

TEST(a_bend_turns_a_limb_by_degrees_and_at_the_root_tilts_the_figure)
{
	struct pose pose = standing;
	kb_pose_bend(&figure, RIGHT, KB_ABOUT_Z, -90, pose.at);
	assert_floats(pose.at, (float[]){50, 20, 48, 20, 52, 20, 48, 30, 62, 20, 50, 12}, FLOATS);
	kb_pose_bend(&figure, HIPS, KB_ABOUT_Z, 90, pose.at);
	assert_floats(pose.at, (float[]){50, 20, 50, 18, 50, 22, 40, 18, 50, 32, 58, 20}, FLOATS);
}

TEST(in_3d_a_bend_turns_about_any_axis)
{
	const float want[][3] = {
	    [KB_ABOUT_Z] = {-2, 1, 3}, [KB_ABOUT_X] = {1, -3, 2}, [KB_ABOUT_Y] = {3, 2, -1}};
	for (int axis = KB_ABOUT_Z; axis <= KB_ABOUT_Y; axis++) {
		float at[] = {0, 0, 0, 1, 2, 3};
		kb_pose_bend(&stick_3d, 0, axis, 90, at);
		assert_floats(at + 3, want[axis], 3);
	}
}

TEST(swing_scales_a_limbs_angle_and_keeps_its_length)
{
	for (int n = 0; n <= 6; n++) {
		/* Both legs are 30 degrees from rest. */
		float factor = (float)n / 2, turn = factor * (float)PI / 6, low = 20 + 5 * sqrtf(3);
		float at[] = {50, 20, 48, 20, 52, 20, 53, low, 47, low, 50, 12};
		kb_pose_swing(&figure, LEFT, standing.at, factor, at);
		assert_floats(at,
		              (float[]){50, 20, 48, 20, 52, 20, 48 + 10 * sinf(turn), 20 + 10 * cosf(turn),
		                        47, low, 50, 12},
		              FLOATS);
	}
}

TEST(trembling_is_smooth_bounded_and_different_for_each_joint)
{
	enum { HERTZ = 5, FPS = 200 };
	const kb_tremor tremor = {.amplitude = 2, .hertz = HERTZ, .seed = 9};
	struct pose last = {{0}};
	float furthest = 0, widest = 0;
	for (int frame = 0; frame < 10 * FPS; frame++) {
		struct pose pose = {{0}};
		kb_pose_tremble(&figure, &tremor, (double)frame / FPS, pose.at);
		for (int i = 0; i < FLOATS; i++) {
			/* Smoothstep's steepest slope is 1.5, over a span of twice the amplitude. */
			ASSERT_NEAR(pose.at[i], last.at[i], 1.5 * 4 * HERTZ / FPS);
			furthest = fmaxf(furthest, fabsf(pose.at[i]));
		}
		widest = fmaxf(widest, fabsf(pose.at[0] - pose.at[2]));
		last = pose;
	}
	ASSERT_NEAR(furthest, 1.9, 0.1);
	ck_assert(widest > 2);
}

TEST(trembling_depends_only_on_the_seed_and_the_time)
{
	struct pose a = standing, same = standing, other = standing;
	kb_pose_tremble(&figure, &(kb_tremor){.seed = 1}, 1e6, a.at);
	kb_pose_tremble(&figure, &(kb_tremor){.seed = 2}, 1e6, other.at);
	kb_pose_tremble(&figure, &(kb_tremor){.seed = 1}, 1e6, same.at);
	assert_floats(same.at, a.at, FLOATS);
	ck_assert(other.at[0] != a.at[0]);
}

TEST(standing_puts_the_lowest_joint_on_the_ground_whichever_way_is_up)
{
	float down[] = {1, 5, 2, 9}, up[] = {1, 5, 3, 2, 9, 4};
	kb_pose_stand(&stick, 100, down);
	assert_floats(down, (float[]){1, 96, 2, 100}, 4);
	kb_pose_stand(&stick_3d, 100, up);
	assert_floats(up, (float[]){1, 100, 3, 2, 104, 4}, 6);
}

TEST(a_shadow_meets_the_feet_and_reaches_out_with_height)
{
	const kb_shadow shadow = {.ground = 10, .reach_x = 0.5, .reach_z = 0.25};
	float flat[] = {3, 10, 3, 2}, deep[] = {3, 9, 7, 3, 18, 7};
	kb_pose_shadow(&stick, &shadow, flat, flat);
	assert_floats(flat, (float[]){3, 10, 7, 12}, 4);
	kb_pose_shadow(&stick_3d, &shadow, deep, deep);
	assert_floats(deep, (float[]){3, 10, 7, 7, 10, 9}, 6);
}

TEST(every_function_refuses_a_bad_skeleton)
{
	const kb_clip clip = wheel();
	const kb_skeleton bad[] = {{.parents = (int[]){1, 0}, .joints = 2},
	                           {.parents = (int[]){-1, 1}, .joints = 2},
	                           {.parents = (int[]){-1, 99}, .joints = 2},
	                           {.parents = (int[]){-2, 0}, .joints = 2},
	                           {.parents = NULL, .joints = 2},
	                           {.parents = parents, .joints = 0},
	                           {.parents = parents, .joints = 2, .dimensions = 4}};
	float at[] = {1, 2, 3, 4, 5, 6};
	kb_particle particles[2];
	for (const kb_skeleton *s = bad; s < bad + sizeof bad / sizeof *bad; s++) {
		ASSERT_EQUAL(kb_pose_sample(s, &(kb_action){.clip = &clip}, 0, at), -1);
		ASSERT_EQUAL(kb_pose_blend(s, at, standing.at, 1, at), -1);
		ASSERT_EQUAL(kb_pose_mean(s, &clip, 0, at), -1);
		ASSERT_EQUAL(kb_pose_lengthen(s, 0, 2, at), -1);
		ASSERT_EQUAL(kb_pose_widen(s, 0, 1, 2, at), -1);
		ASSERT_EQUAL(kb_pose_bend(s, 0, KB_ABOUT_Z, 90, at), -1);
		ASSERT_EQUAL(kb_pose_swing(s, 0, standing.at, 2, at), -1);
		ASSERT_EQUAL(kb_pose_tremble(s, &(kb_tremor){0}, 1, at), -1);
		ASSERT_EQUAL(kb_pose_stand(s, 0, at), -1);
		ASSERT_EQUAL(kb_pose_shadow(s, &(kb_shadow){0}, at, at), -1);
		ASSERT_EQUAL(kb_ragdoll_start(&(kb_ragdoll){.skeleton = s, .particles = particles}, at),
		             -1);
	}
	assert_floats(at, (float[]){1, 2, 3, 4, 5, 6}, 6);
}

TEST(a_joint_axis_or_clip_that_does_not_fit_the_skeleton_is_refused)
{
	const kb_clip clip = wheel();
	struct pose pose = standing;
	ASSERT_EQUAL(kb_pose_lengthen(&figure, JOINTS, 2, pose.at), -1);
	ASSERT_EQUAL(kb_pose_widen(&figure, LEFT, -1, 2, pose.at), -1);
	ASSERT_EQUAL(kb_pose_bend(&figure, HIPS, KB_ABOUT_X, 90, pose.at), -1);
	ASSERT_EQUAL(kb_pose_bend(&stick_3d, HIPS, 3, 90, pose.at), -1);
	ASSERT_EQUAL(kb_pose_sample(&figure, &(kb_action){.clip = &clip}, 0, pose.at), -1);
	ASSERT_EQUAL(kb_pose_sample(&stick, &(kb_action){.clip = &clip, .move = 1}, 0, pose.at), -1);
	ASSERT_EQUAL(kb_pose_sample(&stick, &(kb_action){.clip = NULL}, 0, pose.at), -1);
	assert_floats(pose.at, standing.at, FLOATS);
}

TEST(a_pose_neither_slides_through_a_jump_nor_rings_around_it)
{
	const kb_clip clip = teleport_clip();
	const kb_skeleton point = {.parents = parents, .joints = 1};
	for (int n = 0; n < STEADY_PACES; n++) {
		for (struct pace pace = pace_over(n, 1); pace_next(&pace);) {
			double frame = TELEPORT_STEPS - fabs(pace.clock * TELEPORT_FPS - TELEPORT_STEPS);
			float at[2] = {0};
			kb_pose_sample(&point, &(kb_action){.clip = &clip, .mode = KB_PINGPONG}, pace.clock,
			               at);
			/* The first and the last step slow down into the turns. */
			if (frame >= 1 && frame <= TELEPORT_STEPS - 1)
				assert_floats(at, (float[]){(float)teleport_x(frame), (float)(2 * frame)}, 2);
		}
	}
}

TEST(a_pose_overshoots_by_at_most_an_eighth_of_a_neighbouring_step)
{
	const kb_skeleton point = {.parents = parents, .joints = 1};
	float x[4][2] = {{0}, {8}, {8}, {0}}, at[2] = {0};
	const kb_clip clip = KB_CLIP_V1(x, NULL, NULL, 3, 0, 1, 1, 1, 2, KB_ABSOLUTE, KB_FLOAT, 0, 0, 0,
	                                0, 0, 0, 0, 0, 0, 0);
	kb_pose_sample(&point, &(kb_action){.clip = &clip}, 1.5, at);
	ASSERT_EQUAL(at[0], 9);
	uint64_t seed = 1;
	for (int n = 0; n < 2000; n++) {
		for (int frame = 0; frame < 4; frame++)
			x[frame][0] = (float)test_uniform(&seed, -1, 1);
		kb_pose_sample(&point, &(kb_action){.clip = &clip}, test_uniform(&seed, 1, 2), at);
		float neighbour = fmaxf(fabsf(x[1][0] - x[0][0]), fabsf(x[3][0] - x[2][0]));
		ASSERT_NEAR(at[0], (x[1][0] + x[2][0]) / 2,
		            fabsf(x[2][0] - x[1][0]) / 2 + neighbour / 8 + 1e-6);
	}
}

TEST(a_tremor_with_an_amplitude_or_a_rate_of_kb_zero_is_still)
{
	const kb_tremor still[] = {{.amplitude = KB_ZERO}, {.hertz = KB_ZERO}};
	for (int n = 0; n < 2; n++) {
		struct pose pose = {{0}};
		kb_pose_tremble(&figure, &still[n], 12.34, pose.at);
		for (int i = 0; i < FLOATS; i++)
			ASSERT_EQUAL(pose.at[i], 0);
	}
}
