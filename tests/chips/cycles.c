/* Prints the mean cycles of CALL on an AVR, over 200 times in the five moves of CLIP. */
#include "keybake.h"
#include "keybake_int.h"

#include "board.h"

#ifdef __AVR__
enum { CALLS = 200, CYCLES_PER_TICK = 8 };

static const kb_clip clip = CLIP;
int32_t at[6];
float real[6];

__attribute__((noinline)) static void sample(int move, uint32_t ms)
{
	CALL;
}

int main(void)
{
	uint32_t ticks = 0;
	board_start();
	TCCR1B = 1 << CS11;
	for (int i = 0; i < CALLS; i++) {
		TCNT1 = 0;
		sample(i % 5, i * 137UL);
		ticks += TCNT1;
	}
	board_put('=');
	board_put_hex(ticks * CYCLES_PER_TICK / CALLS);
	board_put('\n');
	board_stop();
}
#endif
