#include "drive.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	return drive("", bytes, size);
}
