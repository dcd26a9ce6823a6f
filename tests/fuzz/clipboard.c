#include "drive.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	return drive(size % 4 ? "Adobe After Effects 8.0 Keyframe Data\n" : "", bytes, size);
}
