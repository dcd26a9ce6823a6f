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
static const uint32_t MICROSECONDS_PER_SECOND = 3000;

static const kb_clip nod_clip = NOD_CLIP, wave_clip = WAVE_CLIP;

static Servo servo;
static int32_t pulse[NOD_CHANNELS] = NOD_START;
static bool waving;
static uint32_t began_ms, last_ms;

void setup()
{
	pinMode(BUTTON_PIN, INPUT_PULLUP);
	servo.writeMicroseconds((int)pulse[0]);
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
	int32_t target;
	if (kb_sample_ms(waving ? &wave_clip : &nod_clip, 0, now_ms - began_ms, KB_LOOP, &target) < 0)
		return;
	pulse[0] = kb_approach(pulse[0], target, MICROSECONDS_PER_SECOND, last_ms, now_ms);
	servo.writeMicroseconds((int)pulse[0]);
	last_ms = now_ms;
}
