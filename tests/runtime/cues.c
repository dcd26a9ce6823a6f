/* Jumps and events land on their own frames, in every move and mode. The made-up cues.csv has moves
 * that are longer than a word of jump bits, and that start in the middle of one. */
#include "keybake_event.h"
#include "test.h"

#include "cues_delta.h"
#include "cues_film.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { RUN, LEAP, REST, MOVES };
enum { MODES = KB_CYCLE + 1, CLIPS = 2, ROOM = 400, FRAMES = 200 };

/* At 10 and at 23.976 frames a second. */
static const kb_clip clips[CLIPS] = {CUES_DELTA_CLIP, CUES_FILM_CLIP};
static const double rates[CLIPS] = {10, 24000.0 / 1001};
static const int steps[MOVES] = {37, 41, 6};

static const char letters[] = {[CUES_DELTA_EVENT_STEP] = 's',
                               [CUES_DELTA_EVENT_DUST] = 'd',
                               [CUES_DELTA_EVENT_SHOUT] = 'o',
                               [CUES_DELTA_EVENT_THUD] = 't'};

/* The rows of cues.csv. */
static const struct {
	int move, frame, pose, other_pose;
	const char *events;
} rows[] = {{RUN, 0, 1, 5, "s"},  {RUN, 3, 2, 5, "d"},   {RUN, 29, 2, 4, ""},
            {RUN, 37, 3, 4, "s"}, {LEAP, 0, 7, 1, "o"},  {LEAP, 2, 7, 2, "ds"},
            {LEAP, 33, 8, 2, ""}, {LEAP, 41, 9, 2, "t"}, {REST, 0, 4, 3, "t"},
            {REST, 1, 6, 3, "d"}, {REST, 6, 6, 9, "o"}};

static int row_in_force(int move, int frame)
{
	int row = sizeof rows / sizeof *rows - 1;
	while (rows[row].move != move || rows[row].frame > frame)
		row--;
	return row;
}

static const char *written_on(int move, int frame)
{
	int row = row_in_force(move, frame);
	return rows[row].frame == frame ? rows[row].events : "";
}

/* Appends the events that are due on one frame of the timeline. */
static void add_due(char *text, int move, int mode, int frame)
{
	const char *ending = "", *own;
	if (mode == KB_ONCE) {
		own = frame <= steps[move] ? written_on(move, frame) : "";
	} else if (mode == KB_PINGPONG) {
		frame %= 2 * steps[move];
		own = written_on(move, frame <= steps[move] ? frame : 2 * steps[move] - frame);
	} else {
		while (frame >= steps[move]) {
			frame -= steps[move];
			ending = frame == 0 ? written_on(move, steps[move]) : "";
			move = mode == KB_CYCLE ? (move + 1) % MOVES : move;
		}
		own = written_on(move, frame);
	}
	text += strlen(text);
	if (strcmp(ending, own) != 0)
		text += sprintf(text, "%s", ending);
	/* On the way back, two events of one frame come in reverse. */
	bool reversed = mode == KB_PINGPONG && frame > steps[move];
	for (size_t i = 0, count = strlen(own); i < count; i++)
		*text++ = own[reversed ? count - 1 - i : i];
	*text = '\0';
}

static const char *spelled(const int *ids, int count)
{
	static char text[ROOM + 1];
	for (int i = 0; i < count; i++)
		text[i] = letters[ids[i]];
	text[count] = '\0';
	return text;
}

/* Asks for `count` frames, from half a frame before `first`. */
static void assert_fires(int c, int move, int mode, int first, int count)
{
	char due[ROOM] = "";
	int ids[ROOM] = {0};
	for (int frame = first; frame < first + count; frame++)
		add_due(due, move, mode, frame);
	double before = fmax(first - 0.5, 0) / rates[c], now = (first + count - 0.5) / rates[c];
	for (int in_ms = 0; in_ms < 2; in_ms++) {
		int fired = in_ms ? kb_events_ms(&clips[c], move, (uint32_t)(before * 1000),
		                                 (uint32_t)(now * 1000), mode, ids, ROOM)
		                  : kb_events(&clips[c], move, before, now, mode, ids, ROOM);
		if (strcmp(spelled(ids, fired), due) != 0)
			ck_abort_msg("move %d in mode %d fired '%s' in %d frames from %d, not '%s'", move, mode,
			             spelled(ids, fired), count, first, due);
	}
	ASSERT_EQUAL(kb_events(&clips[c], move, before, now, mode, ids, 1), strlen(due));
}

TEST(each_event_fires_on_its_own_frame)
{
	for (int c = 0; c < CLIPS; c++)
		for (int move = 0; move < MOVES; move++)
			for (int mode = 0; mode < MODES; mode++)
				for (int frame = 0; frame < FRAMES; frame++)
					assert_fires(c, move, mode, frame, 1);
}

TEST(a_long_interval_has_the_events_of_all_its_frames_in_order)
{
	uint64_t seed = 20;
	for (int run = 0; run < 600; run++)
		assert_fires(run % CLIPS, run % MOVES, run % MODES, (int)(test_random(&seed) % FRAMES),
		             1 + (int)(test_random(&seed) % 400));
}

/* The leap has four events, and the last is on its last frame. */
TEST(the_last_frames_event_fires_in_the_call_that_reaches_the_end)
{
	static const int ticks_a_second[] = {1, 7, 10, 50, 60, 1000};
	for (int run = 0; run < 6 * CLIPS * 2; run++) {
		const kb_clip *clip = &clips[run % CLIPS];
		int rate = ticks_a_second[run / (CLIPS * 2)], mode = run % 3 ? KB_ONCE : KB_ONCE | KB_STEP;
		bool in_ms = run / CLIPS % 2;
		int fired = 0;
		for (int n = 0; n < 6 * rate; n++) {
			double before = (double)n / rate, now = (double)(n + 1) / rate;
			uint32_t before_ms = (uint32_t)(n * 1000 / rate);
			uint32_t now_ms = (uint32_t)((n + 1) * 1000 / rate);
			float at[CUES_DELTA_CHANNELS];
			int32_t whole[CUES_DELTA_CHANNELS];
			fired += in_ms ? kb_events_ms(clip, LEAP, before_ms, now_ms, mode, NULL, 0)
			               : kb_events(clip, LEAP, before, now, mode, NULL, 0);
			int playing = in_ms ? kb_sample_ms(clip, LEAP, now_ms, mode, whole)
			                    : kb_sample(clip, LEAP, now, mode, at);
			ASSERT_EQUAL(fired == 4, !playing);
		}
		ASSERT_EQUAL(fired, 4);
	}
}

/* Within a thousandth of a frame, the sampler has ended. */
TEST(the_end_snaps_for_events_as_it_does_for_samples)
{
	for (int n = -30; n <= 30; n++) {
		double now = (steps[LEAP] + n * 1e-4) / rates[1];
		float at[CUES_DELTA_CHANNELS];
		int playing = kb_sample(&clips[1], LEAP, now, KB_ONCE, at);
		ASSERT_EQUAL(kb_events(&clips[1], LEAP, 1, now, KB_ONCE, NULL, 0), !playing);
		ASSERT_EQUAL(kb_events(&clips[1], LEAP, now, 9, KB_ONCE, NULL, 0), playing);
	}
}

/* The rest has three events in six frames, so 3e10 s is a whole number of laps. */
TEST(events_keep_their_frames_on_a_clock_past_32_bits)
{
	int ids[ROOM] = {0};
	ck_assert_str_eq(spelled(ids, kb_events(clips, REST, 3e10, 3e10 + 0.05, KB_LOOP, ids, ROOM)),
	                 "ot");
	ck_assert_str_eq(
	    spelled(ids, kb_events(clips, REST, 3e10 + 0.05, 3e10 + 0.55, KB_LOOP, ids, ROOM)), "d");
	ck_assert_int_eq(kb_events(clips, REST, 0, 6e7, KB_LOOP, ids, ROOM), 3 * 100000000 - 1);
}

TEST(each_held_channel_jumps_on_its_own_frames_in_every_move)
{
	for (int c = 0; c < CLIPS; c++) {
		for (int move = 0; move < MOVES; move++) {
			for (int frame = 0; frame < steps[move]; frame++) {
				int row = row_in_force(move, frame);
				double seconds = (frame + 0.5) / rates[c];
				float at[CUES_DELTA_CHANNELS] = {0};
				int32_t whole[CUES_DELTA_CHANNELS] = {0};
				kb_sample(&clips[c], move, seconds, KB_ONCE, at);
				kb_sample_ms(&clips[c], move, (uint32_t)(seconds * 1000), KB_ONCE, whole);
				ASSERT_NEAR(at[CUES_DELTA_CH_GLIDE], (move == LEAP ? 10 : 0) + 2 * frame + 1, 1e-4);
				ASSERT_EQUAL(at[CUES_DELTA_CH_POSE], rows[row].pose);
				ASSERT_EQUAL(at[CUES_DELTA_CH_OTHER_POSE], rows[row].other_pose);
				ASSERT_EQUAL(kb_whole(&clips[c], whole[CUES_DELTA_CH_POSE]), rows[row].pose);
			}
		}
	}
}
