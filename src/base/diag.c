#include "base/diag.h"

#include "base/buffer.h"

void diag_report(Diag *diag, bool is_error, Place place, const char *format, ...)
{
	Buffer message = {.pool = diag->pool};
	va_list arguments;
	va_start(arguments, format);
	buffer_vprintf(&message, format, arguments);
	va_end(arguments);
	is_error = is_error || diag->strict;
	diag->errors += is_error;
	diag->show(diag->context, is_error, place, buffer_text(&message));
	buffer_drop(&message);
}
