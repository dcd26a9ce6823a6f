#include "base/command.h"

#include "base/buffer.h"
#include "base/str.h"

bool command_has(const Command *command, const char *options)
{
	for (size_t i = 0; i < command->count; i++)
		if (command->arguments[i].option && str_among(command->arguments[i].option, options))
			return true;
	return false;
}

const char *command_line(Pool *pool, const Command *command, const char *without, const char *more)
{
	Buffer line = {.pool = pool};
	buffer_puts(&line, "\n  keybake");
	for (size_t i = 0; i < command->count; i++) {
		const Argument *argument = &command->arguments[i];
		if (!argument->option || !str_among(argument->option, without))
			buffer_printf(&line, " %s%s", argument->lead,
			              argument->value ? str_shell_word(pool, argument->value) : "");
	}
	if (*more)
		buffer_printf(&line, " %s", more);
	return buffer_text(&line);
}

const char *command_with_value(Pool *pool, const Command *command, const char *value,
                               const char *better)
{
	Command changed = {POOL_NEW(pool, Argument, command->count), command->count};
	for (size_t i = 0; i < command->count; i++) {
		changed.arguments[i] = command->arguments[i];
		if (changed.arguments[i].value == value)
			changed.arguments[i].value = better;
	}
	return command_line(pool, &changed, "", "");
}
