/* Memory with one owner: all that a pool hands out is freed by pool_release. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include <stdarg.h>
#include <stddef.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

#ifdef __GNUC__
#define NOT_INLINE __attribute__((noinline))
#else
#define NOT_INLINE
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* All zeros is an empty pool. No allocation returns NULL: when memory or size_t runs out, it calls
 * `exhausted`, which must not return, or aborts if there is none. */
typedef struct Pool {
	void (*exhausted)(void);
	struct Link *links;
	char *spare;
	size_t spare_bytes;
} Pool;

/* Zeroed, and of a fixed size. */
void *pool_alloc(Pool *pool, size_t count, size_t size);
#define POOL_NEW(pool, Type, count) ((Type *)pool_alloc(pool, count, sizeof(Type)))

/* Like realloc. `memory` is NULL, or came from pool_resize or pool_grow. */
void *pool_resize(Pool *pool, void *memory, size_t count, size_t size);

/* Makes room for item number `count`. An array's capacity follows from its count. */
void *pool_grow(Pool *pool, void *memory, size_t count, size_t size);
#define POOL_APPEND(pool, items, count, ...) \
	do { \
		(items) = pool_grow(pool, items, count, \
		                    sizeof((items)[0])); /* NOLINT(bugprone-sizeof-expression) */ \
		(items)[count] = __VA_ARGS__; \
		(count)++; \
	} while (0)

/* Frees an array from pool_resize or pool_grow early. NULL is allowed. */
void pool_drop(Pool *pool, void *memory);
void pool_release(Pool *pool);
_Noreturn void pool_exhausted(const Pool *pool);

char *pool_printf(Pool *pool, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
