#include "keybake_pose.h"
#include "pace.h"

enum { JOINTS = 8, MAX_FLOATS = 3 * JOINTS, GROUND = 200, FPS = 60, MAX_FALL_SECONDS = 30 };

/* Hips, chest, head, a hand, and two legs of two bones. */
static const int parents[JOINTS] = {-1, 0, 1, 1, 0, 4, 0, 6};
static const kb_skeleton figure = {.parents = parents, .joints = JOINTS};
static const float upright[2 * JOINTS] = {0, 110, 0, 60,  0, 35,  0, 115,
                                          0, 155, 0, 200, 0, 155, 0, 200};

static double bone_length(const float *pose, int dimensions, int joint)
{
	double squares = 0;
	for (int axis = 0; axis < dimensions; axis++)
		squares += pow(
		    (double)pose[joint * dimensions + axis] - pose[parents[joint] * dimensions + axis], 2);
	return sqrt(squares);
}

TEST(a_ragdoll_keeps_its_bones_stays_above_the_ground_and_comes_to_rest)
{
	uint64_t seed = 1;
	for (int trial = 0; trial < 24; trial++) {
		int dimensions = 2 + trial % 2, y_up = trial / 2 % 2, frames = 0;
		kb_skeleton skeleton = {parents, JOINTS, dimensions, y_up};
		kb_particle particles[JOINTS];
		kb_ragdoll doll = {.skeleton = &skeleton, .particles = particles, .ground = GROUND};
		doll.vx = test_uniform(&seed, -500, 500);
		doll.vy = test_uniform(&seed, -500, 500);
		float pose[MAX_FLOATS] = {0}, at[MAX_FLOATS] = {0};
		for (int i = 0; i < JOINTS * dimensions; i++)
			pose[i] = (float)test_uniform(&seed, GROUND - 60, GROUND + 60);
		ASSERT_EQUAL(kb_ragdoll_start(&doll, pose), 0);
		for (; kb_ragdoll_advance(&doll, 1.0 / FPS, at) == 1; frames++) {
			for (int j = 1; j < JOINTS; j++)
				ASSERT_NEAR(bone_length(at, dimensions, j), bone_length(pose, dimensions, j), 1e-3);
			for (int j = 0; j < JOINTS; j++)
				ASSERT_EQUAL((at[j * dimensions + 1] - GROUND) * (y_up ? 1 : -1) > -1e-3, 1);
		}
		ck_assert(frames > FPS / 4 && frames < 10 * FPS);
	}
}

TEST(even_a_perfectly_upright_figure_collapses)
{
	for (int n = 0; n < HUGE_TIMES; n++) {
		kb_particle particles[JOINTS];
		kb_ragdoll doll = {
		    .skeleton = &figure, .particles = particles, .ground = GROUND, .seed = (uint32_t)n};
		float at[2 * JOINTS] = {0};
		kb_ragdoll_start(&doll, upright);
		ASSERT_EQUAL(kb_ragdoll_advance(&doll, huge_time(n), at), 0);
		for (int j = 0; j < JOINTS; j++)
			ASSERT_NEAR(at[2 * j + 1], GROUND, 1);
	}
}

TEST(a_ragdoll_falls_the_same_way_at_any_frame_rate)
{
	float at[PACES][2 * JOINTS] = {{0}};
	for (int n = 0; n < PACES; n++) {
		kb_particle particles[JOINTS];
		kb_ragdoll doll = {.skeleton = &figure, .particles = particles, .ground = GROUND, .vx = 90};
		kb_ragdoll_start(&doll, upright);
		for (struct pace pace = pace_over(n, 0.613); pace_next(&pace);)
			ASSERT_EQUAL(kb_ragdoll_advance(&doll, pace.step, at[n]), 1);
		for (int i = 0; i < 2 * JOINTS; i++)
			ASSERT_NEAR(at[n][i], at[0][i], 1e-4);
	}
}

TEST(in_the_air_a_ragdoll_follows_its_velocity_and_gravity)
{
	const kb_skeleton point = {.parents = parents, .joints = 1, .dimensions = 3};
	kb_particle particle;
	kb_ragdoll doll = {.skeleton = &point,
	                   .particles = &particle,
	                   .ground = GROUND,
	                   .gravity = 400,
	                   .vx = 40,
	                   .vy = -200,
	                   .vz = 80};
	float at[3] = {0};
	kb_ragdoll_start(&doll, at);
	kb_ragdoll_advance(&doll, 0.25, at);
	/* The air takes about 6% of the way in this time. */
	ASSERT_NEAR(at[0], 10, 0.7);
	ASSERT_NEAR(at[1], -50 + 400 * 0.25 * 0.25 / 2, 3.5);
	ASSERT_NEAR(at[2], 20, 1.4);
}

TEST(with_y_up_a_ragdoll_is_thrown_toward_plus_y_and_pulled_back)
{
	const kb_skeleton point = {.parents = parents, .joints = 1, .y_up = 1};
	kb_particle particle;
	kb_ragdoll doll = {
	    .skeleton = &point, .particles = &particle, .ground = -GROUND, .gravity = 400, .vy = 200};
	float at[2] = {0};
	kb_ragdoll_start(&doll, at);
	kb_ragdoll_advance(&doll, 0.25, at);
	ASSERT_NEAR(at[1], 50 - 400 * 0.25 * 0.25 / 2, 3.5);
}

TEST(a_ragdoll_begins_in_its_pose_and_ignores_odd_steps)
{
	kb_particle particles[JOINTS];
	kb_ragdoll doll = {.skeleton = &figure, .particles = particles, .ground = GROUND, .vx = 90};
	float at[2 * JOINTS] = {0};
	for (int n = 0; n < IDLE_TIMES; n++) {
		kb_ragdoll_start(&doll, upright);
		ASSERT_EQUAL(kb_ragdoll_advance(&doll, idle_time(n), at), 1);
		for (int i = 0; i < 2 * JOINTS; i++)
			ASSERT_NEAR(at[i], upright[i], 1e-4);
		kb_ragdoll_advance(&doll, 1, at);
	}
}

TEST(a_ragdoll_that_never_lands_stops_after_thirty_seconds)
{
	kb_particle particles[JOINTS];
	kb_ragdoll doll = {.skeleton = &figure, .particles = particles, .ground = 1e6};
	float at[2 * JOINTS];
	kb_ragdoll_start(&doll, upright);
	ASSERT_EQUAL(kb_ragdoll_advance(&doll, MAX_FALL_SECONDS - 0.5, at), 1);
	ASSERT_EQUAL(kb_ragdoll_advance(&doll, 0.5, at), 0);
}

TEST(a_ragdoll_that_has_not_started_is_refused)
{
	kb_ragdoll doll = {.skeleton = &figure};
	float at[2 * JOINTS];
	ASSERT_EQUAL(kb_ragdoll_start(&doll, upright), -1);
	ASSERT_EQUAL(kb_ragdoll_advance(&doll, 1, at), -1);
}

TEST(without_gravity_the_air_leaves_62_percent_of_the_velocity_each_second)
{
	const kb_skeleton point = {.parents = parents, .joints = 1};
	kb_particle particle;
	kb_ragdoll doll = {.skeleton = &point,
	                   .particles = &particle,
	                   .ground = GROUND,
	                   .gravity = KB_ZERO,
	                   .vx = 100};
	float first[2] = {0}, second[2] = {0};
	kb_ragdoll_start(&doll, first);
	kb_ragdoll_advance(&doll, 1, first);
	kb_ragdoll_advance(&doll, 1, second);
	ASSERT_NEAR((second[0] - first[0]) / first[0], 0.62, 0.005);
	ASSERT_EQUAL(second[1], 0);
}

TEST(a_long_fall_levels_off_at_the_speed_that_gravity_gives_in_2_1_seconds)
{
	const kb_skeleton point = {.parents = parents, .joints = 1};
	kb_particle particle;
	kb_ragdoll doll = {.skeleton = &point, .particles = &particle, .ground = 1e5};
	float before[2] = {0}, after[2] = {0};
	kb_ragdoll_start(&doll, before);
	kb_ragdoll_advance(&doll, 20, before);
	kb_ragdoll_advance(&doll, 1, after);
	ASSERT_NEAR((after[1] - before[1]) / 980, 2.1, 0.05);
}
