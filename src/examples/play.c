/* The least that a game needs: it moves a "sprite" across the terminal, along leaf.h. */
#include "keybake.h"
#include "leaf.h"

#include <stdio.h>

enum { LINES = 12, PIXELS_PER_COLUMN = 10 };

int main(void)
{
	static const kb_clip clip = LEAF_CLIP;
	for (int line = 0; line <= LINES; line++) {
		double seconds = kb_duration(&clip, 0) * line / LINES;
		float at[LEAF_CHANNELS];
		if (kb_sample(&clip, 0, seconds, KB_ONCE, at) < 0)
			return 1;
		double x = at[LEAF_CH_POSITION_X], y = at[LEAF_CH_POSITION_Y];
		printf("%4.2f s %7.1f %7.1f %*s\n", seconds, x, y, (int)(x / PIXELS_PER_COLUMN), "*");
	}
	return 0;
}
