#include "base/diag.h"

#include "base/buffer.h"

const char *const level_names[LEVELS] = {"note", "warning", "error"};

void diag_report(Diag *diag, Level level, Place place, const char *format, ...)
{
	Buffer message = {.pool = diag->pool};
	va_list arguments;
	va_start(arguments, format);
	buffer_vprintf(&message, format, arguments);
	va_end(arguments);
	if (level == LEVEL_WARNING && diag->strict)
		level = LEVEL_ERROR;
	diag->errors += level == LEVEL_ERROR;
	diag->show(diag->context, level, place, buffer_text(&message));
	buffer_drop(&message);
}
