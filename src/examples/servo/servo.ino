/* A puppet of three servos. It idles until a button is pressed, greets with a beep, and idles
 * again.
 *
 * Wire the signals of the neck, arm and jaw to pins 9, 10 and 11, a buzzer to pin 3, and the button
 * from pin 2 to ground. In this folder, make the table and copy the runtime:
 *
 *     keybake ../../../fixtures/puppet.aep --comp Idle --comp Greet --events \
 *         --select Neck/Rotation --select Arm/Rotation --select Jaw/Rotation \
 *         --map '*=0:180:500:2300' --limit '*=600:2200' --max-speed '*=3000' \
 *         --type auto --progmem --output puppet.h --emit-runtime .
 */
#include <Servo.h>

#include "keybake_event.h"
#include "puppet.h"

static const int SERVO_PINS[PUPPET_CHANNELS] = {9, 10, 11}, BUZZER_PIN = 3, BUTTON_PIN = 2;
static const int BEEP_HZ = 880, BEEP_MS = 80, MAX_EVENTS = 4;
static const uint32_t FADE_MS = 300;

/* The table is pulse widths in microseconds, and --max-speed held it to this same figure. */
static const uint32_t PULSE_SPEED_US_PER_SECOND = 3000;

static const kb_clip clip = PUPPET_CLIP;

static Servo servos[PUPPET_CHANNELS];
static int32_t pulses_us[PUPPET_CHANNELS], fade_from_us[PUPPET_CHANNELS];
static int action;
static uint32_t began_ms, last_ms, played_ms;

/* The fade starts from where the servos are, so it may interrupt another fade. */
static void begin_action(int move, uint32_t now_ms)
{
	action = move;
	began_ms = now_ms;
	played_ms = 0;
	for (int i = 0; i < PUPPET_CHANNELS; i++)
		fade_from_us[i] = pulses_us[i];
}

void setup()
{
	static const int32_t start[PUPPET_CHANNELS] = PUPPET_MOVE_IDLE_START;
	pinMode(BUTTON_PIN, INPUT_PULLUP);
	for (int i = 0; i < PUPPET_CHANNELS; i++) {
		/* A table may have fraction bits, and a servo wants whole microseconds. */
		pulses_us[i] = kb_whole(&clip, start[i]);
		servos[i].writeMicroseconds((int)pulses_us[i]);
		servos[i].attach(SERVO_PINS[i]);
	}
	last_ms = millis();
	begin_action(PUPPET_MOVE_IDLE, last_ms);
}

void loop()
{
	uint32_t now_ms = millis();
	if (action == PUPPET_MOVE_IDLE && digitalRead(BUTTON_PIN) == LOW)
		begin_action(PUPPET_MOVE_GREET, now_ms);

	/* The clock says where the servos should be, so a slow loop does not slow the motion. */
	uint32_t ms = now_ms - began_ms;
	int mode = action == PUPPET_MOVE_IDLE ? KB_LOOP : KB_ONCE;
	int32_t stored[PUPPET_CHANNELS];
	int playing = kb_sample_ms(&clip, action, ms, mode, stored);
	if (playing < 0)
		return;

	for (int i = 0; i < PUPPET_CHANNELS; i++) {
		int32_t target_us = kb_fade(fade_from_us[i], kb_whole(&clip, stored[i]), ms, FADE_MS);
		/* keybake has checked the speed of the table, but not of a fade. */
		pulses_us[i] =
		    kb_approach(pulses_us[i], target_us, PULSE_SPEED_US_PER_SECOND, last_ms, now_ms);
		servos[i].writeMicroseconds((int)pulses_us[i]);
	}

	int ids[MAX_EVENTS], count = kb_events_ms(&clip, action, played_ms, ms, mode, ids, MAX_EVENTS);
	for (int i = 0; i < count && i < MAX_EVENTS; i++)
		if (ids[i] == PUPPET_EVENT_BEEP)
			tone(BUZZER_PIN, BEEP_HZ, BEEP_MS);

	played_ms = ms;
	last_ms = now_ms;
	if (!playing)
		begin_action(PUPPET_MOVE_IDLE, now_ms);
}
