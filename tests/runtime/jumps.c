#include "keybake_int.h"

#include "clips.h"

/* The first channel jumps in half of the 60 steps, and the second in none. */
static const uint32_t extras[] = {2, 0, 4, 0, 0x9D2C5681, 0x0FC6A5E9};

/* The value at a place in a move, with jumps. */
static double held(int move, double frame, int channel)
{
	int step = (int)frame + move * RISE_STEPS;
	int jumps = channel == 0 && (extras[4 + step / 32] >> step % 32 & 1);
	return between_frames(move, jumps ? floor(frame) : frame, channel);
}

/* A jump changes only where in its step a value is, so the rest of a mode's definition stands. */
static double expected(int move, double frame, int mode, int channel)
{
	double steps = move ? FALL_STEPS : RISE_STEPS, place = fmod(frame, steps);
	int now = move;
	if (mode == KB_ONCE)
		place = fmin(frame, steps);
	if (mode == KB_PINGPONG)
		place = steps - fabs(fmod(frame, 2 * steps) - steps);
	if (mode == KB_CYCLE) {
		place = fmod(frame, RISE_STEPS + FALL_STEPS);
		now = place < steps ? move : !move;
		place -= place < steps ? 0 : steps;
	}
	return defined_value(move, frame, mode, channel) - between_frames(now, place, channel) +
	       held(now, place, channel);
}

static void check_time(const kb_clip *clip, int move, int mode, uint32_t tick, uint32_t fps)
{
	double error = clip->encoding == KB_CURVE ? 0.2505 : 0.0005;
	uint32_t ms = tick * 1000 / fps;
	float real[2] = {0};
	int32_t stored[2] = {0};
	kb_sample(clip, move, (double)tick / fps, mode, real);
	kb_sample_ms(clip, move, ms, mode, stored);
	for (int c = 0; c < 2; c++) {
		ASSERT_NEAR(real[c], expected(move, (double)tick * CLIP_FPS / fps, mode, c), error);
		if (clip->type != KB_FLOAT)
			ASSERT_NEAR(ldexp(stored[c], -clip->frac_bits),
			            expected(move, ms * CLIP_FPS / 1000.0, mode, c),
			            error + ldexp(0.5, -clip->frac_bits));
	}
}

TEST(a_jump_holds_until_the_next_frame_in_every_encoding_and_mode_at_any_rate)
{
	static const uint32_t rates[] = {5, 60, 144};
	for (int i = 0; i < 2 * CLIPS; i++) {
		kb_clip clip = clips[i / 2];
		clip.extras = extras;
		for (int mode = KB_ONCE; mode <= KB_CYCLE; mode++)
			for (int r = 0; r < 3; r++)
				for (uint32_t tick = 0; tick <= 5 * rates[r]; tick++)
					check_time(&clip, i % 2, mode, tick, rates[r]);
	}
}

TEST(a_frame_is_its_own_sample_on_both_sides_of_a_jump)
{
	for (int i = 0; i < CLIPS; i++) {
		kb_clip clip = clips[i];
		clip.extras = extras;
		for (uint32_t n = 0; n < 1000 && clip.type != KB_FLOAT; n++) {
			int32_t with[2] = {0}, without[2] = {0};
			kb_sample_frame(&clip, 1, n / 5, (int)(n % 5), with);
			kb_sample_frame(&clips[i], 1, n / 5, (int)(n % 5), without);
			ASSERT_EQUAL(with[0], without[0]);
		}
	}
}
