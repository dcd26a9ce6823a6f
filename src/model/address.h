/* A track's address, which the manual calls its path: a chain of parts that siblings share, such as
 * Transform/Position. */
#ifndef MODEL_ADDRESS_H
#define MODEL_ADDRESS_H

#include "base/map.h"

#include <stdbool.h>

/* A part with no name is left out of the path. That lets a reader add "Layer 1" or a file's stem
 * after the parts below it exist. */
typedef struct Address {
	const struct Address *parent;
	const char *name;
	const char *key; /* the name, for comparing in any letter case */
	bool is_repeat;  /* address_unique added a number to its name */
} Address;

/* Remembers the names in use under each part. */
typedef struct {
	Map uses, groups;
	Address **group_list;
	size_t group_count;
} AddressBook;

AddressBook address_book(Pool *pool);
void address_book_drop(AddressBook *tree);

/* A new part, with a name or none. */
Address *address_new(Pool *pool, const Address *parent, const char *name);
void address_rename(Pool *pool, Address *path, const char *name);

/* The part of this name under `parent`, made on first use. */
const Address *address_group(AddressBook *tree, const Address *parent, const char *name);

/* A new part, with " #2" or " #3" added if the name is taken. */
const Address *address_unique(AddressBook *tree, const Address *parent, const char *name);

/* The next named part toward the root, or NULL. */
const Address *address_up(const Address *path);
size_t address_depth(const Address *path);

/* The last `parts` parts with a slash between them; all of them for WHOLE_ADDRESS. */
#define WHOLE_ADDRESS ((size_t)-1)
char *address_text(Pool *pool, const Address *path, size_t parts);

/* The same, escaped so that --select reads it back. */
char *address_spec(Pool *pool, const Address *path, size_t parts);

#endif
