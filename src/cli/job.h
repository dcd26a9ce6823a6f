/* What the command line asks for. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "bake/bake.h"
#include "pack/pack.h"
#include "read/read.h"
#include "review/review.h"
#include "select/select.h"
#include "write/write.h"

typedef struct {
	Pool *pool;
	ReadOptions read;
	SelectOptions select;
	BakeOptions bake;
	PackOptions pack;
	WriteOptions write;
	bool report, check, strict, force, help, version;
	ExpressionPolicy expressions;
	bool is_brief; /* the help was asked for with -h */
	const char *runtime_folder;
} Job;

/* False, after an error, if the command line is wrong. With no file, job->read has none. It leaves
 * the command in `diag`, for messages to suggest again. */
bool job_parse(Pool *pool, int argc, char **argv, Job *job, Diag *diag);

#endif
