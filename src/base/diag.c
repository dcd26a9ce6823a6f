#include "base/diag.h"

#include "base/buffer.h"
#include "base/str.h"

/* In characters. */
enum { LONGEST_NAME = 60, LONGEST_LISTED_NAME = 36 };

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
	if (diag->show)
		diag->show(diag->context, level, place, buffer_text(&message));
	buffer_drop(&message);
}

void diag_differs(Diag *diag, Place place, const char *format, ...)
{
	Buffer message = {.pool = diag->pool};
	va_list arguments;
	va_start(arguments, format);
	buffer_vprintf(&message, format, arguments);
	va_end(arguments);
	if (diag->force)
		diag_report(diag, diag->strict ? LEVEL_NOTE : LEVEL_WARNING, place, "%s",
		            buffer_text(&message));
	else
		diag_report(diag, LEVEL_ERROR, place, "%s\nTo accept the difference, add --force.",
		            buffer_text(&message));
	buffer_drop(&message);
}

const char *diag_command(const Diag *diag, const char *without, const char *more)
{
	return command_line(diag->pool, &diag->command, without, more);
}

const char *diag_name(const Diag *diag, const char *name)
{
	return str_shorten(diag->pool, name, LONGEST_NAME);
}

void names_add(NameList *list, const char *name)
{
	if (list->count < NAMES_LISTED)
		list->names[list->count] = name;
	list->count++;
}

const char *phrases_text(Pool *pool, const NameList *list)
{
	Buffer text = {.pool = pool};
	for (size_t i = 0; i < list->count && i < NAMES_LISTED; i++) {
		if (i > 0)
			buffer_puts(&text, i + 1 == list->count ? " and " : ", ");
		buffer_puts(&text, list->names[i]);
	}
	if (list->count > NAMES_LISTED)
		buffer_printf(&text, " and %zu more", list->count - NAMES_LISTED);
	return buffer_text(&text);
}

const char *listed_name(Pool *pool, const char *name)
{
	return str_shorten(pool, name, LONGEST_LISTED_NAME);
}

const char *names_text(Pool *pool, const NameList *list, const char *quote)
{
	NameList quoted = *list;
	for (size_t i = 0; i < list->count && i < NAMES_LISTED; i++)
		quoted.names[i] =
		    pool_printf(pool, "%s%s%s", quote, listed_name(pool, list->names[i]), quote);
	return phrases_text(pool, &quoted);
}
