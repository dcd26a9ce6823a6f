/* What the command line asks for. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "bake/bake.h"
#include "pack/pack.h"
#include "read/read.h"
#include "write/write.h"

typedef struct {
	Pool *pool;
	ReadOptions read;
	BakeOptions bake;
	PackOptions pack;
	WriteOptions write;
	bool report, check, strict, help, version;
	const char *runtime_folder;
} Job;

/* False, after an error, if the command line alone is wrong. With no file, job->read has none. */
bool job_parse(Pool *pool, int argc, char **argv, Job *job, Diag *diag);

#endif
