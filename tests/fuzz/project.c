#include "drive.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	return drive(size && bytes[0] == 'R' ? "" : "RIFX", bytes, size);
}
