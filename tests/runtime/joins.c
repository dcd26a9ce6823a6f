/* --loop cycle and --heading, as they play at several frame rates. */
#include "scene.h"

#include "fresh_cycle.h"
#include "fresh_heading.h"

#define PI 3.14159265358979323846

/* Unblended, x goes from 3 a frame to -2 and back, so its speed would jump by 5. */
TEST(moves_played_in_turn_do_not_jerk_at_any_rate)
{
	static const kb_clip clip = FRESH_CYCLE_CLIP;
	for (int run = 0; run < RATES; run++) {
		for (int n = 0, rate = screen_rates[run]; n < 6 * rate; n++) {
			float at[3][2] = {{0}};
			for (int i = 0; i < 3; i++)
				kb_sample(&clip, 0, 1 + (double)n / rate + (i - 1) / 25.0, KB_CYCLE, at[i]);
			ASSERT_NEAR(at[0][0] - 2 * at[1][0] + at[2][0], 0, 1.5);
		}
	}
}

/* fixtures/README.md has the leaf's formula, and this is its derivative. */
TEST(the_heading_follows_the_path_at_any_rate)
{
	static const kb_clip clip = FRESH_HEADING_CLIP;
	for (int run = 0; run < RATES; run++) {
		for (int n = 1, rate = screen_rates[run]; n < 39 * rate / 10; n++) {
			float at[FRESH_HEADING_CHANNELS] = {0};
			double a = 2 * PI * n / rate / 4;
			double dx = 2 * PI * (300 * cos(2 * a) + 60 * cos(a)),
			       dy = 420 - 2 * PI * 96 * sin(4 * a);
			kb_sample(&clip, 0, (double)n / rate, KB_ONCE, at);
			double off =
			    remainder((double)at[FRESH_HEADING_CH_HEADING] - atan2(dy, dx) * 180 / PI, 360);
			/* The slower the leaf, the faster it turns between two frames. */
			ASSERT_NEAR(off, 0, 2000 / hypot(dx, dy));
		}
	}
}
