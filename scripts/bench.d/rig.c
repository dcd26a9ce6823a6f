/* Times one frame of a character in several ways, in turns. For each it prints the median of its
 * nanoseconds, and of its time as a multiple of a flat rig's. */
#include "figure_bones.h"
#include "figure_rig.h"
#include "figure_tracks.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FRAMES = 2000, ROUNDS = 31, TRACKS = 8 };

typedef enum { FLAT, WORLD_TRACKS, BONES, SAMPLE_AND_PLACE, BLEND, WAYS } Way;

static const kb_rig flat = FIGURE_RIG_RIG, jointed = FIGURE_BONES_RIG;
static const kb_clip clip = FIGURE_TRACKS_CLIP;
static kb_sprite sprites[FIGURE_BONES_LAYERS];
static kb_bone bones[FIGURE_BONES_LAYERS], others[FIGURE_BONES_LAYERS];
static float values[FIGURE_TRACKS_CHANNELS];

/* Flattened, so that the compiler fits each call to its rig, as it does in a game with only one. */
__attribute__((flatten, noinline)) static void play(Way way, double seconds)
{
	if (way == FLAT) {
		kb_sample_rig(&flat, 0, seconds, KB_LOOP, sprites);
	} else if (way == WORLD_TRACKS) {
		kb_sample(&clip, 0, seconds, KB_LOOP, values);
	} else if (way == BONES) {
		kb_sample_rig(&jointed, 0, seconds, KB_LOOP, sprites);
	} else {
		kb_sample_bones(&jointed, 0, seconds, KB_LOOP, bones);
		if (way == BLEND) {
			kb_sample_bones(&jointed, 0, seconds + 1, KB_LOOP, others);
			kb_blend_bones(bones, others, fmod(seconds, 1), FIGURE_BONES_LAYERS, bones);
		}
		kb_place_bones(&jointed, bones, NULL, sprites);
	}
}

static double seconds_for(Way way)
{
	clock_t start = clock();
	for (int n = 0; n < FRAMES; n++) {
		play(way, n / 144.0);
		__asm__ volatile("" : : "r"(sprites), "r"(values) : "memory");
	}
	return (double)(clock() - start) / CLOCKS_PER_SEC;
}

/* Each layer must carry some layer's anchor to that layer's World Position. */
static int agrees_with_tracks(Way way)
{
	size_t layers = FIGURE_TRACKS_CHANNELS / TRACKS;
	play(way, 1);
	play(WORLD_TRACKS, 1);
	for (const kb_sprite *at = sprites; at < sprites + (way == FLAT ? flat : jointed).count; at++) {
		int found = 0;
		for (size_t i = 0; i < layers; i++) {
			const float *place = values + 2 * i, *anchor = place + 2 * layers;
			found |= hypotf(at->a * anchor[0] + at->c * anchor[1] + at->x - place[0],
			                at->b * anchor[0] + at->d * anchor[1] + at->y - place[1]) < 0.5F;
		}
		if (!found)
			return 0;
	}
	return 1;
}

static int compare(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *figures)
{
	qsort(figures, ROUNDS, sizeof *figures, compare);
	return figures[ROUNDS / 2];
}

int main(void)
{
	double times[WAYS][ROUNDS], ratios[WAYS][ROUNDS];
	for (Way way = FLAT; way < WAYS; way++) {
		if (way != WORLD_TRACKS && !agrees_with_tracks(way)) {
			fputs("error: a rig and the tracks disagree\n", stderr);
			return 1;
		}
	}
	for (int round = 0; round < ROUNDS; round++) {
		for (Way way = FLAT; way < WAYS; way++) {
			times[way][round] = seconds_for(way);
			ratios[way][round] = times[way][round] / times[FLAT][round];
		}
	}
	for (Way way = FLAT; way < WAYS; way++)
		printf("%.0f %.2f\n", median(times[way]) * 1e9 / FRAMES, median(ratios[way]));
	return 0;
}
