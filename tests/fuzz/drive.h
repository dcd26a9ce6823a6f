/* What the fuzz targets share. */
#ifndef TESTS_FUZZ_DRIVE_H
#define TESTS_FUZZ_DRIVE_H

#include <stddef.h>
#include <stdint.h>

/* Takes `prefix` and then the bytes through every stage. */
int drive(const char *prefix, const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
