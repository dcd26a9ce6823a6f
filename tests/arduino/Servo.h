/* As much of an Arduino as the servo sketch uses. */
#ifndef TESTS_ARDUINO_SERVO_H
#define TESTS_ARDUINO_SERVO_H

#include <stdint.h>

enum { LOW, HIGH, INPUT_PULLUP };

uint32_t millis();
int digitalRead(int pin);
void pinMode(int pin, int mode);
void tone(int pin, unsigned hz, unsigned long ms);

struct Servo {
	void attach(int pin);
	void writeMicroseconds(int width);
	int width_us; // NOLINT(misc-non-private-member-variables-in-classes): the tests read it
};

#endif
