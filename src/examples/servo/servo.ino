/* A servo that nods, and waves while a button is held. It changes clips without a jump.
 *
 * Wire the servo's signal to pin 9, and the button from pin 2 to ground. In this folder, make the
 * tables and copy the runtime:
 *
 *     for clip in nod wave; do
 *         keybake ../../../fixtures/$clip.txt --ease easy --map rotation=0:180:500:2300 \
 *             --limit rotation=600:2200 --max-speed rotation=3000 \
 *             --type auto --progmem --output $clip.h --emit-runtime .
 *     done
 */
#include <Servo.h>

#include "keybake_int.h"
#include "nod.h"
#include "wave.h"

static const int SERVO_PIN = 9, BUTTON_PIN = 2;

/* The tables are pulse widths in microseconds, and --max-speed held them to this same figure. */
static const uint32_t PULSE_SPEED_US_PER_SECOND = 3000;

static const kb_clip nod_clip = NOD_CLIP, wave_clip = WAVE_CLIP;

static Servo servo;
static int32_t pulse_us;
static bool waving;
static uint32_t began_ms, last_ms;

void setup()
{
	pinMode(BUTTON_PIN, INPUT_PULLUP);
	static const int32_t start[NOD_CHANNELS] = NOD_START;
	pulse_us = kb_whole(&nod_clip, start[0]);
	servo.writeMicroseconds((int)pulse_us);
	servo.attach(SERVO_PIN);
	began_ms = last_ms = millis();
}

void loop()
{
	uint32_t now_ms = millis();
	if (waving != (digitalRead(BUTTON_PIN) == LOW)) {
		waving = !waving;
		began_ms = now_ms;
	}

	/* The clock says where the servo should be, so a slow loop does not slow the motion. */
	const kb_clip *clip = waving ? &wave_clip : &nod_clip;
	int32_t stored;
	if (kb_sample_ms(clip, 0, now_ms - began_ms, KB_LOOP, &stored) < 0)
		return;

	/* A table may have fraction bits, and the servo wants whole microseconds. */
	int32_t target_us = kb_whole(clip, stored);
	pulse_us = kb_approach(pulse_us, target_us, PULSE_SPEED_US_PER_SECOND, last_ms, now_ms);
	servo.writeMicroseconds((int)pulse_us);
	last_ms = now_ms;
}
