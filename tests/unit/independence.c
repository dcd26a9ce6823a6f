/* A channel's samples and messages do not depend on what else is selected, or on the order. */
#include "said.h"

enum { LAYERS = 5, FRAMES = 5, SCENES = 150 };

/* %d is another layer. Together they make chains, circles with and without an answer, and jumps. */
static const char *const scripts[] = {
    "value",
    "value",
    "thisComp.layer(%d).rotation * 0.5 + value",
    "thisComp.layer(%d).rotation.valueAtTime(0.15) + time",
    "thisComp.layer(%d).toComp([3, 1])[0]",
    "thisComp.layer(%d).toComp([3, 1], 0.1)[1] + toComp([2, 5], time - 0.1)[0]",
    "var a = thisComp.layer(%d); length(a.toComp([0, 0]), a.toComp([3, 4])) * time",
    "Math.floor(thisComp.layer(%d).rotation / 7) * 7",
    "thisComp.layer(%d).position.velocity[0] + wiggle(2, 5)",
};

static const char *random_scene(uint64_t *seed, Pool *pool)
{
	Buffer layers = {.pool = pool};
	for (int i = 1; i <= LAYERS; i++) {
		const char *script = scripts[test_random(seed) % COUNT_OF(scripts)],
		           *gap = strchr(script, '%');
		if (gap)
			script = pool_printf(pool, "%.*s%d%s", (int)(gap - script), script,
			                     (int)(test_random(seed) % LAYERS) + 1, gap + strlen("%d"));
		buffer_printf(&layers, "%s{'nm': 'L%d', 'ind': %d, ", i > 1 ? "," : "", i, i);
		if (i > 1 && test_random(seed) % 2)
			buffer_printf(&layers, "'parent': %d, ",
			              (int)(test_random(seed) % (unsigned)(i - 1)) + 1);
		buffer_printf(&layers,
		              "'ks': {'p': ([%d, 2] to [9, %d]), 'r': {'x': '%s',"
		              " 'k': [{'t': 0, 's': %d}, {'t': 4, 's': 40}]}}}",
		              i, 3 * i, script, -5 * i);
	}
	return pool_printf(pool, "%s", animation(buffer_text(&layers), ""));
}

typedef struct {
	double samples[FRAMES];
	bool jumps[FRAMES];
	bool bakes, wiggles, is_in_circle;
} Alone;

static const char *spec_of(Pool *pool, int track)
{
	return pool_printf(pool, " -s l%d/%s", track / 2 + 1,
	                   track % 2 ? "world~position:x" : "rotation");
}

static Alone bake_alone(Pool *pool, const char *scene, int track)
{
	Alone alone = {.bakes = BAKE(pool_printf(pool, "-e absolute%s", spec_of(pool, track)), scene)};
	alone.wiggles = times_said("wiggle");
	alone.is_in_circle = times_said("circle");
	for (size_t n = 0; alone.bakes && n < FRAMES; n++) {
		alone.samples[n] = played(n, 0);
		alone.jumps[n] = n + 1 < FRAMES && move_jumps(table.motion.moves, 0, n);
	}
	return alone;
}

static void compare_together(Pool *pool, const char *scene, const Alone *alone, const int *tracks,
                             size_t count)
{
	const char *options = "-e absolute";
	bool bakes = true, wiggles = false;
	for (size_t c = 0; c < count; c++) {
		options = pool_printf(pool, "%s%s", options, spec_of(pool, tracks[c]));
		bakes = bakes && alone[tracks[c]].bakes;
		wiggles = wiggles || alone[tracks[c]].wiggles;
	}
	ck_assert_msg(BAKE(options, scene) == bakes, "%s: %s for\n%s", options, messages(), scene);
	if (!bakes)
		return;
	ASSERT_EQUAL(times_said("wiggle"), wiggles);
	for (size_t c = 0; c < count; c++) {
		for (size_t n = 0; n < FRAMES; n++) {
			ASSERT_NEAR(played(n, c), alone[tracks[c]].samples[n], 2e-5);
			if (n + 1 < FRAMES)
				ASSERT_EQUAL(move_jumps(table.motion.moves, c, n), alone[tracks[c]].jumps[n]);
		}
	}
}

TEST(a_channel_is_the_same_whatever_else_is_selected)
{
	uint64_t seed = 29;
	size_t baked = 0, circles = 0;
	for (int run = 0; run < SCENES; run++) {
		Pool pool = {0};
		const char *scene = random_scene(&seed, &pool);
		Alone alone[2 * LAYERS];
		int tracks[2 * LAYERS];
		for (int t = 0; t < 2 * LAYERS; t++) {
			alone[t] = bake_alone(&pool, scene, t);
			baked += alone[t].bakes;
			circles += alone[t].is_in_circle;
			size_t other = test_random(&seed) % (size_t)(t + 1);
			tracks[t] = other < (size_t)t ? tracks[other] : t;
			tracks[other] = t;
		}
		for (size_t count = 2; count <= 6; count += 2) {
			compare_together(&pool, scene, alone, tracks, count);
			compare_together(&pool, scene, alone, tracks + COUNT_OF(tracks) - count, count);
		}
		pool_release(&pool);
	}
	ck_assert(baked > SCENES && circles > SCENES / 10);
}
