/* A made-up host for the expression language, with no scene behind it.
 *
 *     time, value           0.75 unless set, and [100, 50]
 *     position, rotation    properties: [3, 4] and 30
 *     thisComp.layer(x)     layer "Arm", number 1, or "Leg", number 2; any other throws
 *     thisLayer             "Arm"; a layer has name, index, position, rotation and parent
 *     p.valueAtTime(t)      a property's value times t
 *     show(x)               keeps x as text
 *     source                the text in `source`
 *     link(n)               runs `source` again, inside this run, with n as its time
 *     spend(n)              takes n steps from the shared budget
 *     posterizeTime()       rounds the time down
 *     sampleImage           refused */
#ifndef TESTS_SCRIPT_HOST_H
#define TESTS_SCRIPT_HOST_H

#include "script/script.h"

enum { MOCK_TEXT_BYTES = 256 };

typedef struct {
	Pool pool;
	ScriptMachine *machine;
	const char *source;
	double time;
	ScriptResult result;
	ScriptFailure failure;
	char shown[MOCK_TEXT_BYTES], caught[MOCK_TEXT_BYTES];
	size_t properties_read;
} Mock;

void mock_open(Mock *mock);
bool mock_run(Mock *mock, const char *text);
void mock_close(Mock *mock);

#endif
