#include "write/svg/art.h"

#include "base/files.h"
#include "base/folder.h"
#include "base/platform.h"
#include "base/unicode.h"

#include <string.h>

/* These keep an input in a home folder from starting a search of the whole disk, and the preview to
 * a size that a browser opens. */
enum { MAX_SEARCHED_NAMES = 50000, MAX_PICTURE_BYTES = 32 << 20 };

enum { SIGNATURE_BYTES = 8 };

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* A file in an input's folder or below. */
typedef struct {
	const char *path;
	size_t namesake; /* the number of the next file with this name, or 0 */
} Found;

typedef struct {
	Pool *pool;
	Gallery gallery;
	Map by_address; /* a picture's number */
	Map by_art;     /* one more than that number, for a path or data: address in an input */
	Map folders;    /* the number of each input's folder that has been searched */
	Map by_name;    /* the number of the first file with a name, in such a folder */
	Found *files;
	size_t file_count;
} Collector;

/* NULL unless the bytes begin as a PNG or a JPEG does. */
static const char *media_type(const char *bytes, size_t size)
{
	if (size < SIGNATURE_BYTES)
		return NULL;
	if (memcmp(bytes, "\x89PNG\r\n\x1A\n", SIGNATURE_BYTES) == 0)
		return "image/png";
	return memcmp(bytes, "\xFF\xD8\xFF", 3) == 0 ? "image/jpeg" : NULL;
}

/* NULL unless the bytes are a picture. It frees them. */
static const char *take_as_address(Buffer *bytes)
{
	const char *type = media_type(bytes->bytes, bytes->size);
	Buffer address = {.pool = bytes->pool};
	if (type)
		buffer_printf(&address, "data:%s;base64,", type);
	for (size_t at = 0; type && at < bytes->size; at += 3) {
		size_t count = bytes->size - at < 3 ? bytes->size - at : 3;
		uint32_t bits = 0;
		for (size_t i = 0; i < count; i++)
			bits |= (uint32_t)bytes->bytes[at + i] << (16 - 8 * i);
		for (size_t i = 0; i < 4; i++)
			buffer_put(&address, (char)(i <= count ? base64[bits >> (18 - 6 * i) & 63] : '='));
	}
	buffer_drop(bytes);
	return type ? buffer_text(&address) : NULL;
}

/* The input's own text never reaches the preview: the bytes are decoded, and encoded again. */
static const char *embedded_picture(Pool *pool, const char *data)
{
	const char *marker = str_find(data, ";base64,");
	Buffer bytes = {.pool = pool};
	uint32_t bits = 0;
	int bit_count = 0;
	if (!marker)
		return NULL;
	for (const char *c = marker + strlen(";base64,"); *c && *c != '='; c++) {
		const char *digit = strchr(base64, *c);
		if (isspace(*c))
			continue;
		if (!digit) {
			buffer_drop(&bytes);
			return NULL;
		}
		bits = (bits & 0xFF) << 6 | (uint32_t)(digit - base64);
		bit_count += 6;
		if (bit_count >= 8) {
			bit_count -= 8;
			buffer_put(&bytes, (char)(bits >> bit_count & 0xFF));
		}
	}
	return take_as_address(&bytes);
}

static const char *picture_in_file(Pool *pool, const char *path)
{
	FileInfo info = platform_path_info(path);
	bool may_be = info.kind == FILE_REGULAR && info.size <= MAX_PICTURE_BYTES;
	FILE *file = may_be ? platform_open(path, "rb") : NULL;
	Buffer bytes = {.pool = pool};
	if (!file)
		return NULL;
	bytes.size = fread(buffer_reserve(&bytes, (size_t)info.size), 1, (size_t)info.size, file);
	fclose(file);
	return take_as_address(&bytes);
}

/* A project from a Mac or from Windows may spell a file's name in another case than the disk. */
static const char *name_key(Pool *pool, const char *folder, const char *name)
{
	return pool_printf(pool, "%s\n%s", folder, unicode_key(pool, name));
}

static bool is_link(Pool *pool, const char *path)
{
	FileInfo above = platform_path_info(file_in(pool, path, ".."));
	FileInfo beside = platform_path_info(str_copy(pool, path, (size_t)(file_name(path) - path)));
	return above.volume != beside.volume || above.number != beside.number;
}

/* Lists the files level by level. It does not follow a link to a folder that lies elsewhere. */
static void search_folder(Collector *collector, const char *top)
{
	Pool *pool = collector->pool;
	const char **folders = NULL;
	size_t folder_count = 0, searched = 0, first = collector->file_count;
	POOL_APPEND(pool, folders, folder_count, top);
	for (size_t f = 0; f < folder_count && searched < MAX_SEARCHED_NAMES; f++) {
		size_t count;
		const char **names = folder_list(pool, folders[f], &count);
		searched += count;
		for (size_t i = 0; i < count; i++) {
			const char *path = file_in(pool, folders[f], names[i]);
			if (platform_path_info(path).kind != FILE_FOLDER)
				POOL_APPEND(pool, collector->files, collector->file_count, (Found){path, 0});
			else if (!is_link(pool, path))
				POOL_APPEND(pool, folders, folder_count, path);
		}
	}
	/* Backwards, so that each name's list begins with the file that was found first. */
	for (size_t number = collector->file_count; number > first; number--) {
		Found *file = &collector->files[number - 1];
		size_t *head =
		    map_slot(&collector->by_name, NULL, name_key(pool, top, file_name(file->path)));
		file->namesake = *head;
		*head = number;
	}
}

/* How many of their last folders and names two paths share. */
static size_t shared_ending(const char *a, const char *b)
{
	size_t shared = 0;
	for (size_t i = strlen(a), k = strlen(b); i && k && tolower(a[i - 1]) == tolower(b[k - 1]);
	     i--, k--)
		shared += a[i - 1] == '/';
	return shared;
}

/* Of near/arm.png and far/arm.png, the stored path C:/Hero/far/arm.png takes the second. */
static const char *picture_by_name(Collector *collector, const char *folder, const char *stored)
{
	Pool *pool = collector->pool;
	const char *picture = NULL;
	size_t best = 0;
	if (map_add(&collector->folders, NULL, folder))
		search_folder(collector, folder);
	size_t number = map_get(&collector->by_name, NULL, name_key(pool, folder, file_name(stored)));
	for (; number; number = collector->files[number - 1].namesake) {
		const char *path = collector->files[number - 1].path;
		size_t shared = shared_ending(path, stored);
		const char *better = !picture || shared > best ? picture_in_file(pool, path) : NULL;
		if (better) {
			picture = better;
			best = shared;
		}
	}
	return picture;
}

/* A path from a root, a drive or a server is a place on the artist's machine, not on this one. */
static const char *stored_picture(Collector *collector, const Art *art)
{
	Pool *pool = collector->pool;
	const char *input = art->input, *picture = NULL;
	if (platform_path_info(input).kind != FILE_REGULAR || !file_is_replaceable(input))
		return NULL;
	size_t length = (size_t)(file_name(input) - input);
	const char *folder = length ? str_copy(pool, input, length) : "./";
	char *stored = pool_printf(pool, "/%s", art->path);
	for (char *c = strchr(stored, '\\'); c; c = strchr(c, '\\'))
		*c = '/';
	if (stored[1] != '/' && !strchr(stored, ':'))
		picture = picture_in_file(pool, file_in(pool, folder, stored + 1));
	return picture ? picture : picture_by_name(collector, folder, stored);
}

static size_t number_of(Collector *collector, const RigLayer *layer)
{
	Gallery *gallery = &collector->gallery;
	const Art *art = &layer->art;
	const char *address =
	    art->data ? embedded_picture(collector->pool, art->data) : stored_picture(collector, art);
	if (!address)
		return 0;
	size_t *number = map_slot(&collector->by_address, NULL, address);
	if (!*number) {
		POOL_APPEND(collector->pool, gallery->pictures, gallery->count, (Picture){address, layer});
		*number = gallery->count;
	}
	return *number;
}

Gallery art_collect(Pool *pool, const Rig *rig)
{
	Collector collector = {.pool = pool,
	                       .gallery.numbers = POOL_NEW(pool, size_t, rig->count),
	                       .by_address.pool = pool,
	                       .by_art.pool = pool,
	                       .folders.pool = pool,
	                       .by_name.pool = pool};
	for (size_t i = 0; i < rig->count; i++) {
		const RigLayer *layer = &rig->layers[i];
		const char *key = layer->art.data ? layer->art.data : layer->art.path;
		if (!key || layer->width == 0)
			continue;
		size_t *known = map_slot(&collector.by_art, layer->art.input, key);
		if (!*known)
			*known = 1 + number_of(&collector, layer);
		collector.gallery.numbers[i] = *known - 1;
	}
	return collector.gallery;
}
