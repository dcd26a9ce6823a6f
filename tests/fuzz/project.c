#include "drive.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	return size >= 12 && memcmp(bytes, "RIFX", 4) == 0 && memcmp(bytes + 8, "Egg!", 4) == 0
	           ? drive("", bytes, size)
	           : -1;
}
