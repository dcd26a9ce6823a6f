/* Times one frame of a rig beside kb_sample on the same layers' World tracks and anchors, in turns,
 * and prints the median ratio and the rig's nanoseconds. */
#include "figure_rig.h"
#include "figure_tracks.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FRAMES = 2000, ROUNDS = 31, TRACKS = 8 };

static const kb_rig rig = FIGURE_RIG_RIG;
static const kb_clip clip = FIGURE_TRACKS_CLIP;
static kb_sprite sprites[FIGURE_RIG_LAYERS];
static float values[FIGURE_TRACKS_CHANNELS];

static double seconds_for(int is_rig)
{
	clock_t start = clock();
	for (int n = 0; n < FRAMES; n++) {
		if (is_rig)
			kb_sample_rig(&rig, 0, n / 144.0, KB_LOOP, sprites);
		else
			kb_sample(&clip, 0, n / 144.0, KB_LOOP, values);
		__asm__ volatile("" : : "r"(sprites), "r"(values) : "memory");
	}
	return (double)(clock() - start) / CLOCKS_PER_SEC;
}

/* Each layer must carry some layer's anchor to that layer's World Position. */
static int agree(void)
{
	size_t layers = FIGURE_TRACKS_CHANNELS / TRACKS;
	kb_sample_rig(&rig, 0, 1, KB_LOOP, sprites);
	kb_sample(&clip, 0, 1, KB_LOOP, values);
	for (const kb_sprite *at = sprites; at < sprites + FIGURE_RIG_LAYERS; at++) {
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

int main(void)
{
	double ratios[ROUNDS], times[ROUNDS];
	if (!agree()) {
		fputs("error: the rig and the tracks disagree\n", stderr);
		return 1;
	}
	for (int round = 0; round < ROUNDS; round++) {
		times[round] = seconds_for(1);
		ratios[round] = seconds_for(0) / times[round];
	}
	qsort(ratios, ROUNDS, sizeof *ratios, compare);
	qsort(times, ROUNDS, sizeof *times, compare);
	printf("%.1f %.0f\n", ratios[ROUNDS / 2], times[ROUNDS / 2] * 1e9 / FRAMES);
	return 0;
}
