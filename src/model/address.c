#include "model/address.h"

#include "base/buffer.h"
#include "base/distinct.h"
#include "base/str.h"
#include "base/unicode.h"

#include <string.h>

AddressBook address_book(Pool *pool)
{
	return (AddressBook){.uses.pool = pool, .groups.pool = pool};
}

void address_book_drop(AddressBook *tree)
{
	pool_drop(tree->groups.pool, tree->group_list);
	map_drop(&tree->uses);
	map_drop(&tree->groups);
}

void address_rename(Pool *pool, Address *path, const char *name)
{
	path->name = unicode_name(pool, name);
	if (!*path->name)
		path->name = "Unnamed";
	path->key = unicode_key(pool, path->name);
}

Address *address_new(Pool *pool, const Address *parent, const char *name)
{
	Address *path = POOL_NEW(pool, Address, 1);
	path->parent = parent;
	if (name)
		address_rename(pool, path, name);
	return path;
}

const Address *address_group(AddressBook *tree, const Address *parent, const char *name)
{
	size_t number = map_get(&tree->groups, parent, name);
	if (number)
		return tree->group_list[number - 1];
	Pool *pool = tree->groups.pool;
	Address *group = address_new(pool, parent, name);
	POOL_APPEND(pool, tree->group_list, tree->group_count, group);
	*map_slot(&tree->groups, parent, str_copy(pool, name, strlen(name))) = tree->group_count;
	return group;
}

const Address *address_unique(AddressBook *tree, const Address *parent, const char *name)
{
	Pool *pool = tree->uses.pool;
	Address *path = address_new(pool, parent, name), first = *path;
	do
		path->key = distinct_offer(&tree->uses, parent, first.key, " #");
	while (path->key != first.key && !map_add(&tree->uses, parent, path->key));
	if (path->key == first.key)
		return path;
	path->name = pool_printf(pool, "%s%s", first.name, path->key + strlen(first.key));
	path->is_repeat = true;
	return path;
}

const Address *address_up(const Address *path)
{
	do
		path = path->parent;
	while (path && !path->name);
	return path;
}

size_t address_depth(const Address *path)
{
	size_t depth = 0;
	for (; path; path = address_up(path))
		depth++;
	return depth;
}

static bool all_of(const char *text, const char *set)
{
	return *text && !text[strspn(text, set)];
}

static bool needs_escape(const char *name, const char *c, bool is_alone)
{
	return strchr("\\/*", *c) || (*c == ':' && all_of(c + 1, "xyzwargbXYZWARGB")) ||
	       (c == name && is_alone && all_of(name, "0123456789"));
}

/* Builds the text backwards, since parts know only their parents. */
static char *join(Pool *pool, const Address *path, size_t parts, bool escaped)
{
	Buffer text = {.pool = pool};
	bool is_alone = parts == 1 || !address_up(path);
	for (; path && parts; path = address_up(path), parts--) {
		if (text.size)
			buffer_put(&text, '/');
		for (size_t i = strlen(path->name); i--;) {
			buffer_put(&text, path->name[i]);
			if (escaped && needs_escape(path->name, path->name + i, is_alone))
				buffer_put(&text, '\\');
		}
	}
	char *result = pool_alloc(pool, text.size + 1, 1);
	for (size_t i = 0; i < text.size; i++)
		result[i] = text.bytes[text.size - 1 - i];
	buffer_drop(&text);
	return result;
}

char *address_text(Pool *pool, const Address *path, size_t parts)
{
	return join(pool, path, parts, false);
}

char *address_spec(Pool *pool, const Address *path, size_t parts)
{
	return join(pool, path, parts, true);
}
