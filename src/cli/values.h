/* One function for each option that has a value. It stores the value in the job and returns NULL,
 * or returns what was expected. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "cli/job.h"

typedef const char *TakeValue(Job *job, const char *value);

TakeValue take_select, take_keep, take_comp, take_columns, take_decimal_mark, take_source_fps;
TakeValue take_ignore_expressions;
TakeValue take_fps, take_range, take_ease, take_hold, take_unwrap, take_path;
TakeValue take_scale, take_rotate, take_offset, take_map, take_loop, take_seam, take_set;
TakeValue take_encode, take_type, take_decimals, take_frac_bits, take_tolerance, take_limit,
    take_max_speed;
TakeValue take_output, take_format, take_name, take_size_define, take_images, take_emit_runtime;

#endif
