// Runs the servo sketch on a simulated clock, with the button held from 0.3 s to 4.3 s.
#include "servo.ino" // NOLINT(bugprone-suspicious-include)

#include <stdio.h>
#include <stdlib.h>

#ifndef TOLERANCE_US
#define TOLERANCE_US 0
#endif

static const uint32_t TICK_MS = 4, PRESS_MS = 300, RELEASE_MS = 4300;
static uint32_t clock_ms;
static int width_us;

uint32_t millis()
{
	return clock_ms;
}

int digitalRead(int)
{
	return clock_ms >= PRESS_MS && clock_ms < RELEASE_MS ? LOW : HIGH;
}

void pinMode(int, int)
{
}

void Servo::attach(int)
{
}

void Servo::writeMicroseconds(int width)
{
	width_us = width;
}

int main()
{
	setup();
	for (clock_ms = TICK_MS; clock_ms < 2 * RELEASE_MS; clock_ms += TICK_MS) {
		int before = width_us;
		loop();
		// The wave's key of 150 degrees at 1.4 s, and the nod's of 55 at 0.7 s.
		bool is_wrong = (clock_ms == PRESS_MS + 1400 && abs(width_us - 2000) > TOLERANCE_US) ||
		                (clock_ms == RELEASE_MS + 700 && abs(width_us - 1050) > TOLERANCE_US);
		if (is_wrong || abs(width_us - before) > 3 * (int)TICK_MS) {
			printf("from %d to %d at %u ms\n", before, width_us, (unsigned)clock_ms);
			return 1;
		}
	}
	return 0;
}
