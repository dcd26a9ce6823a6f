#ifndef CLI_REPORT_RIG_H
#define CLI_REPORT_RIG_H

#include "model/table.h"

/* A line on a rig's error between frames, with its remedy if it is large. Nothing for a clip. */
void report_stray(Buffer *out, const Table *table, size_t move);

#endif
