/* What the fuzz targets share. */
#ifndef TESTS_FUZZ_DRIVE_H
#define TESTS_FUZZ_DRIVE_H

#include "model/track.h"

/* Takes `prefix` and then the bytes through every stage, if they are read as `origin`. */
int drive(Origin origin, const char *prefix, const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
