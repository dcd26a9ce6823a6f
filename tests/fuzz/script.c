/* Runs any text as an expression, twice: the first run must leave nothing behind. */
#include "../unit/script_host.c" /* NOLINT(bugprone-suspicious-include) */
#include "base/str.h"
#include "drive.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	Mock mock;
	mock_open(&mock);
	/* The whole budget would outlast the fuzzer's patience. */
	mock_run(&mock, pool_printf(&mock.pool, "spend(%d * 1e6 - 3e7)", SCRIPT_MAX_ALL_MILLION_STEPS));
	mock.source = str_copy(&mock.pool, size ? (const char *)bytes : "", size);
	double time = mock.time;
	if (mock_run(&mock, mock.source)) {
		ScriptResult first = mock.result;
		mock.time = time;
		bool is_same = mock_run(&mock, mock.source) ? mock.result.count == first.count &&
		                                                  mock.result.decisions == first.decisions
		                                            : mock.failure.fault == SCRIPT_SPENT;
		if (!is_same)
			abort();
	} else if (mock.failure.line == 0) {
		abort();
	}
	mock_close(&mock);
	return 0;
}
