/* fixtures NAME writes the made-up project fixtures/NAME.aep to standard output. */
#include "project/builder.h"

#include <stdio.h>
#include <string.h>

#define SIDE(speed, influence, x, y) \
	{ \
		AEP_BEZIER, influence, {speed}, \
		{ \
			x, y \
		} \
	}

/* It swings from side to side as it falls, and slows at each turn. */
static void leaf(void)
{
	aep_image(2, "art/leaf.png", 64, 32);
	AEP_COMPOSITION(.name = "Falling leaf", .fps = 60, .seconds = 5, .width = 720, .height = 540);
	AEP_LAYER(.name = "Leaf", .source = 2);
	AEP_POSITION(AEP_KEYS({0, {360, 80}, .out = SIDE(300, 0.3, 70, 30)},
	                      {0.75, {560, 110}, SIDE(40, 0.5, -10, 25), SIDE(40, 0.5, -20, 70)},
	                      {2, {170, 260}, SIDE(40, 0.5, 30, 50), SIDE(40, 0.5, 20, 80)},
	                      {3.25, {530, 400}, SIDE(40, 0.5, -30, 45), SIDE(40, 0.5, -15, 60)},
	                      {4, {360, 500}, .in = SIDE(300, 0.3, 70, -5)}));
}

int main(int argc, char **argv)
{
	Pool pool = {0};
	if (argc != 2 || strcmp(argv[1], "leaf") != 0)
		return 2;
	aep_begin(&pool, (AepProject){0});
	leaf();
	const Buffer *file = aep_end();
	int status = fwrite(file->bytes, 1, file->size, stdout) != file->size;
	pool_release(&pool);
	return status;
}
