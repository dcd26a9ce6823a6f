// Runs the servo sketch on a simulated clock, with one short press of the button.
#include "servo.ino" // NOLINT(bugprone-suspicious-include)

#include <stdio.h>
#include <stdlib.h>

#ifndef TOLERANCE_US
#define TOLERANCE_US 0
#endif

static const uint32_t TICK_MS = 4, PRESS_MS = 300, RELEASE_MS = 400, IDLE_MS = PRESS_MS + 2000;
static uint32_t clock_ms, beep_ms;
static int beeps;

// A key of so many degrees is a pulse of 500 + 10 times as many microseconds.
static const struct {
	uint32_t ms;
	int servo, width_us;
} keys[] = {{PRESS_MS + 800, 0, 1800}, {PRESS_MS + 1400, 1, 2000}, {PRESS_MS + 1000, 2, 1100},
            {IDLE_MS + 1000, 0, 1500}, {IDLE_MS + 2600, 1, 1000},  {IDLE_MS + 1000, 2, 700}};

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

void tone(int, unsigned, unsigned long)
{
	beeps++;
	beep_ms = clock_ms;
}

void Servo::attach(int)
{
}

void Servo::writeMicroseconds(int width)
{
	width_us = width;
}

static bool moved_well(int servo, int before_us)
{
	int width_us = servos[servo].width_us;
	// A fade starts gently, where a bare change of action would go at the servo's full speed.
	bool fades = clock_ms == PRESS_MS + TICK_MS || clock_ms == IDLE_MS + TICK_MS;
	bool ok = abs(width_us - before_us) <= (fades ? 1 : 3 * (int)TICK_MS);
	for (const auto &key : keys)
		if (key.ms == clock_ms && key.servo == servo)
			ok = ok && abs(width_us - key.width_us) <= TOLERANCE_US;
	if (!ok)
		printf("servo %d went from %d to %d at %u ms\n", servo, before_us, width_us,
		       (unsigned)clock_ms);
	return ok;
}

int main()
{
	setup();
	for (clock_ms = TICK_MS; clock_ms < 3 * IDLE_MS; clock_ms += TICK_MS) {
		int before_us[PUPPET_CHANNELS];
		for (int i = 0; i < PUPPET_CHANNELS; i++)
			before_us[i] = servos[i].width_us;
		loop();
		for (int i = 0; i < PUPPET_CHANNELS; i++)
			if (!moved_well(i, before_us[i]))
				return 1;
	}
	if (beeps == 1 && beep_ms == PRESS_MS + 1000 + TICK_MS)
		return 0;
	printf("%d beeps, the last at %u ms\n", beeps, (unsigned)beep_ms);
	return 1;
}
