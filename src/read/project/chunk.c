#include "read/project/chunk.h"

#include "model/limits.h"

enum { NAME_BYTES = 4, HEADER_BYTES = 8, MATCH_BYTES = 40 };

uint32_t chunk_unsigned(Chunk chunk, size_t at, size_t bytes)
{
	uint32_t value = 0;
	for (size_t i = 0; at + bytes <= chunk.size && i < bytes; i++)
		value = value << 8 | chunk.data[at + i];
	return value;
}

double chunk_signed(Chunk chunk, size_t at)
{
	return (int32_t)chunk_unsigned(chunk, at, 4);
}

double chunk_float(Chunk chunk, size_t at)
{
	uint32_t bits = chunk_unsigned(chunk, at, 4);
	float value;
	memcpy(&value, &bits, sizeof value);
	return (double)value;
}

double chunk_double(Chunk chunk, size_t at)
{
	uint64_t bits = (uint64_t)chunk_unsigned(chunk, at, 4) << 32 | chunk_unsigned(chunk, at + 4, 4);
	double value;
	memcpy(&value, &bits, sizeof value);
	return value;
}

double chunk_ratio(Chunk chunk, size_t at, size_t denominator_at)
{
	uint32_t denominator = chunk_unsigned(chunk, denominator_at, 4);
	return denominator ? chunk_signed(chunk, at) / denominator : (double)NAN;
}

char *chunk_text(Pool *pool, Chunk chunk, size_t at)
{
	Chunk rest = chunk, inner;
	if (at == 0 && !chunk_is(chunk, "Utf8") && chunk_next(&rest, &inner) && chunk_is(inner, "Utf8"))
		chunk = inner;
	return at < chunk.size ? str_copy(pool, (const char *)chunk.data + at, chunk.size - at)
	                       : str_copy(pool, "", 0);
}

bool chunk_next(Chunk *rest, Chunk *child)
{
	if (rest->size < HEADER_BYTES)
		return false;
	const uint8_t *at = rest->data;
	size_t size = (size_t)at[4] << 24 | (size_t)at[5] << 16 | (size_t)at[6] << 8 | at[7];
	bool is_list = memcmp(at, "LIST", NAME_BYTES) == 0;
	if (size > rest->size - HEADER_BYTES || (is_list && size < NAME_BYTES))
		return false;
	*child = is_list ? (Chunk){at + HEADER_BYTES, at + HEADER_BYTES + NAME_BYTES, size - NAME_BYTES,
	                           true}
	                 : (Chunk){at, at + HEADER_BYTES, size, false};
	size += HEADER_BYTES;
	size += size % 2 && size < rest->size;
	rest->data += size;
	rest->size -= size;
	return true;
}

Chunk chunk_find(Chunk list, const char *name)
{
	for (Chunk child; list.is_list && chunk_next(&list, &child);)
		if (chunk_is(child, name))
			return child;
	return (Chunk){0};
}

/* The value is the last list before the next name, since some values have a header of their own. */
bool chunk_next_member(Chunk *rest, Member *member)
{
	*member = (Member){0};
	for (Chunk child, ahead = *rest; rest->is_list && chunk_next(&ahead, &child); *rest = ahead) {
		if (chunk_is(child, "tdmn") && member->match)
			break;
		if (chunk_is(child, "tdmn"))
			member->match = memchr(child.data, '\0', child.size) ? (const char *)child.data : "";
		else if (member->match && (child.is_list || !member->value.name))
			member->value = child;
	}
	return member->match && strcmp(member->match, "ADBE Group End") != 0;
}

Chunk chunk_member(Chunk group, const char *match)
{
	for (Member member; chunk_next_member(&group, &member);)
		if (strcmp(member.match, match) == 0)
			return member.value;
	return (Chunk){0};
}

bool chunk_holds_chunks(Chunk list)
{
	static const char names[][NAME_BYTES + 1] = {
	    "tdbs", "tdgp", "list", "Layr", "SecL", "Fold", "Sfdr", "Item", "Pin ", "Als2", "otst",
	    "otky", "mrst", "mrky", "Nmrd", "sspc", "parT", "EfdG", "EfDf", "om-s", "GCst", "btds"};
	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (chunk_is(list, names[i]))
			return true;
	return false;
}

/* Some chunks grow from one version to the next, so these are the least sizes. */
static bool is_sound(Chunk chunk)
{
	static const struct {
		char name[NAME_BYTES + 1];
		size_t bytes;
	} least[] = {{"tdmn", MATCH_BYTES}, {"tdsb", 4},   {"tdb4", 120}, {"lhd3", 20},
	             {"ldta", 136},         {"cdta", 152}, {"idta", 20},  {"otda", 24},
	             {"NmHd", 16},          {"pard", 144}, {"head", 8}};
	for (size_t i = 0; i < COUNT_OF(least); i++)
		if (chunk_is(chunk, least[i].name))
			return chunk.size >= least[i].bytes && !chunk.is_list;
	/* A file that is still being saved may have zeros where its chunks will be. */
	return chunk.name[0] >= ' ' && chunk.name[3] >= ' ';
}

static bool check_list(Reader *reader, Chunk rest, int depth)
{
	const uint8_t *at = rest.data;
	Chunk child;
	if (depth > LIMIT_CHUNK_DEPTH)
		return reader_error(reader, 0,
		                    "folders or groups nest deeper than the limit of %d; flatten some",
		                    LIMIT_CHUNK_DEPTH);
	for (; chunk_next(&rest, &child) && is_sound(child); at = rest.data)
		if (child.is_list && chunk_holds_chunks(child) && !check_list(reader, child, depth + 1))
			return false;
	return (at == rest.data && rest.size == 0) ||
	       reader_error(
	           reader, 0,
	           "the project is damaged at byte %zu, or is still being saved; save it again",
	           (size_t)(at - (const uint8_t *)reader->bytes.bytes));
}

/* XMP text follows the container, so the file is longer than the container says. */
bool chunk_open(Reader *reader, Chunk *root)
{
	Chunk file = {.data = (const uint8_t *)reader->bytes.bytes, .size = reader->bytes.size};
	size_t size = chunk_unsigned(file, NAME_BYTES, 4);
	if (size < NAME_BYTES || size > file.size - HEADER_BYTES)
		return reader_error(reader, 0,
		                    "the project is cut short after %zu bytes, or is still being saved; "
		                    "wait, or save it again",
		                    file.size);
	*root = (Chunk){file.data + HEADER_BYTES, file.data + HEADER_BYTES + NAME_BYTES,
	                size - NAME_BYTES, true};
	return check_list(reader, *root, 0);
}
