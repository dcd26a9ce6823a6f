/* Runs any text as an expression, twice: the first run must leave nothing behind. */
#include "../unit/script_host.c" /* NOLINT(bugprone-suspicious-include) */
#include "base/str.h"
#include "drive.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	Mock mock;
	mock_open(&mock);
	mock.source = str_copy(&mock.pool, size ? (const char *)bytes : "", size);
	if (mock_run(&mock, mock.source)) {
		ScriptResult first = mock.result;
		bool is_same = mock_run(&mock, mock.source) && mock.result.count == first.count &&
		               mock.result.decisions == first.decisions;
		if (!is_same)
			abort();
	} else if (mock.failure.line == 0) {
		abort();
	}
	mock_close(&mock);
	return 0;
}
