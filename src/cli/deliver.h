/* The last step of a job: its outputs and the runtime headers go to their files. */
#ifndef CLI_DELIVER_H
#define CLI_DELIVER_H

#include "cli/job.h"

/* Writes the planned outputs and any runtime headers, all or nothing; under --check, compares them.
 * It takes the array over. `table` is NULL if there are only the headers. */
bool deliver(const Job *job, const Table *table, Output *outputs, size_t count, Diag *diag);

#endif
