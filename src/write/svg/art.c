#include "write/svg/art.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/unicode.h"
#include "write/svg/picture.h"

#include <string.h>

/* These keep an input in a home folder from starting a search of the whole disk, and the preview to
 * a size that a browser opens. */
enum { MAX_SEARCHED_NAMES = 50000, MAX_PICTURES_MIB = 64 };

/* A folder that pictures may come from. Both are NULL if there is none. */
typedef struct {
	const char *path, *real;
} Root;

typedef struct {
	const char *path;
	size_t namesake; /* the number of the next file with this name, or 0 */
} Found;

typedef struct {
	Pool *pool;
	Gallery *gallery;
	Root images;
	uint64_t room; /* in bytes */
	NameList missing, too_large;
	Map by_base64; /* from a picture's content to its number */
	Map by_art;    /* from a path or data: address in an input to that number plus 1 */
	Map searched;  /* the roots that have been searched */
	Map by_name;   /* the number of the first file with a name, under such a root */
	Found *files;
	size_t file_count;
} Collector;

/* The file that a layer asks for. */
typedef struct {
	const RigLayer *layer;
	const char *stored; /* its path in the input, with / between the parts */
	Root home, images;  /* the input's folder, and --images */
} Wanted;

static Root root_at(Pool *pool, const char *path)
{
	const char *real = path ? platform_real_path(pool, path) : NULL;
	return (Root){real ? path : NULL, real};
}

/* Standard input and a pipe have no folder. */
static Root folder_of(Pool *pool, const char *input)
{
	if (platform_path_info(input).kind != FILE_REGULAR || !file_is_replaceable(input))
		return (Root){0};
	size_t length = (size_t)(file_name(input) - input);
	return root_at(pool, length ? str_copy(pool, input, length) : ".");
}

static bool is_below(const char *real, Root root)
{
	if (!real || !root.real || strncmp(real, root.real, strlen(root.real)) != 0)
		return false;
	return !*file_name(root.real) || platform_is_separator(real[strlen(root.real)]);
}

static bool may_take(Pool *pool, const Wanted *wanted, const char *path, bool needs_size)
{
	const char *real = platform_real_path(pool, path);
	if (!is_below(real, wanted->home) && !is_below(real, wanted->images))
		return false;
	PictureFile file = picture_measure(path);
	bool has_size = file.width == wanted->layer->width && file.height == wanted->layer->height;
	return file.is_picture && (has_size || !needs_size);
}

/* An absolute path is a place on the artist's machine. It may name a server, so it is not even
 * looked at unless it starts with the root. */
static const char *at_stored_path(Pool *pool, const Wanted *wanted, Root root)
{
	const char *path = wanted->stored;
	if (!root.path || (stored_path_is_absolute(path) && !is_below(path, root)))
		return NULL;
	if (!stored_path_is_absolute(path))
		path = file_in(pool, root.path, path);
	return may_take(pool, wanted, path, false) ? path : NULL;
}

/* --images may name any folder on the stored path: for /hero/art/arm.png, hero or art. */
static const char *in_named_folder(Pool *pool, const Wanted *wanted)
{
	enum { MOST_FOLDERS = 32 };
	const char *found = NULL, *stored = wanted->stored;
	int folders = 0;
	for (size_t i = strlen(stored); wanted->images.path && i > 0 && folders < MOST_FOLDERS; i--) {
		if (stored[i - 1] != '/')
			continue;
		const char *path = file_in(pool, wanted->images.path, stored + i);
		if (may_take(pool, wanted, path, true))
			found = path;
		folders++;
	}
	return found;
}

/* A project from a Mac or from Windows may spell a file's name in another case than the disk. */
static const char *name_key(Pool *pool, Root root, const char *path)
{
	return pool_printf(pool, "%s\n%s", root.real, unicode_key(pool, file_name(path)));
}

/* Lists the files level by level, and each folder once, whatever links lead to it. */
static void search(Collector *collector, Root root)
{
	Pool *pool = collector->pool;
	Map seen = {.pool = pool};
	const char **folders = NULL;
	size_t folder_count = 0, searched = 0, first = collector->file_count;
	POOL_APPEND(pool, folders, folder_count, root.path);
	for (size_t f = 0; f < folder_count && searched < MAX_SEARCHED_NAMES; f++) {
		size_t count;
		const char **names = folder_list(pool, folders[f], &count);
		searched += count;
		for (size_t i = 0; i < count; i++) {
			const char *path = file_in(pool, folders[f], names[i]);
			if (platform_path_info(path).kind != FILE_FOLDER) {
				POOL_APPEND(pool, collector->files, collector->file_count, (Found){path, 0});
				continue;
			}
			const char *real = platform_real_path(pool, path);
			if (is_below(real, root) && map_add(&seen, NULL, real))
				POOL_APPEND(pool, folders, folder_count, path);
		}
	}
	/* Backwards, so that each name's list begins with the file that was found first. */
	for (size_t number = collector->file_count; number > first; number--) {
		Found *file = &collector->files[number - 1];
		size_t *head = map_slot(&collector->by_name, NULL, name_key(pool, root, file->path));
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
static const char *by_name(Collector *collector, const Wanted *wanted, Root root)
{
	Pool *pool = collector->pool;
	const char *found = NULL, *stored = pool_printf(pool, "/%s", wanted->stored);
	if (!root.path)
		return NULL;
	if (map_add(&collector->searched, NULL, root.real))
		search(collector, root);
	size_t number = map_get(&collector->by_name, NULL, name_key(pool, root, stored));
	for (; number; number = collector->files[number - 1].namesake) {
		const char *path = collector->files[number - 1].path;
		bool is_better = !found || shared_ending(path, stored) > shared_ending(found, stored);
		if (is_better && may_take(pool, wanted, path, true))
			found = path;
	}
	return found;
}

static const char *find_file(Collector *collector, const RigLayer *layer, const Image *image)
{
	Pool *pool = collector->pool;
	char *stored = pool_printf(pool, "%s", image->path);
	for (char *c = strchr(stored, '\\'); c; c = strchr(c, '\\'))
		*c = '/';
	Wanted wanted = {layer, stored, folder_of(pool, layer->art->source->file), collector->images};
	const char *path = at_stored_path(pool, &wanted, wanted.images);
	if (!path)
		path = at_stored_path(pool, &wanted, wanted.home);
	if (!path)
		path = in_named_folder(pool, &wanted);
	/* A project's artist named its files, but every Lottie has an img_0.png. */
	if (path || !layer->art->source->facts.has_compositions)
		return path;
	path = by_name(collector, &wanted, wanted.images);
	return path ? path : by_name(collector, &wanted, wanted.home);
}

static bool fits(Collector *collector, const Image *image, uint64_t bytes)
{
	if (bytes > collector->room)
		names_add(&collector->too_large, image->name);
	return bytes <= collector->room;
}

static bool load(Collector *collector, const RigLayer *layer, const Image *image, Buffer *base64)
{
	if (image->data)
		return picture_copy(image->data, base64) && fits(collector, image, base64->size / 4 * 3);
	const char *path = find_file(collector, layer, image);
	if (!path) {
		/* No folder would help a film or a Photoshop file. */
		if (str_among(file_extension(image->path), ".png|.jpg|.jpeg"))
			names_add(&collector->missing, image->name);
		return false;
	}
	uint64_t size = platform_path_info(path).size;
	return fits(collector, image, size) && picture_encode(path, (size_t)size, base64);
}

/* Returns the picture's number in the gallery, from 1, or 0 if it cannot be had. */
static size_t add_picture(Collector *collector, const RigLayer *layer, const Image *image)
{
	Gallery *gallery = collector->gallery;
	Buffer base64 = {.pool = collector->pool};
	const char *text = load(collector, layer, image, &base64) ? buffer_text(&base64) : "";
	size_t number = map_get(&collector->by_base64, NULL, text);
	if (number || !picture_type(text)) {
		buffer_drop(&base64);
		return number;
	}
	uint64_t bytes = base64.size / 4 * 3;
	collector->room = bytes < collector->room ? collector->room - bytes : 0;
	POOL_APPEND(collector->pool, gallery->pictures, gallery->count,
	            (Picture){picture_type(text), text, layer});
	*map_slot(&collector->by_base64, NULL, text) = gallery->count;
	return gallery->count;
}

static size_t number_of(Collector *collector, const RigLayer *layer, Image image, const char *name)
{
	const char *key = image.data ? image.data : image.path;
	if (!key)
		return 0;
	image.name = name;
	size_t *known = map_slot(&collector->by_art, layer->art->source->file, key);
	if (!*known)
		*known = 1 + add_picture(collector, layer, &image);
	return *known - 1;
}

/* Of a sequence, it takes only the images that show. */
static size_t *number_images(Collector *collector, const Rig *rig, const RigLayer *layer)
{
	Pool *pool = collector->pool;
	const RigLook *look = &layer->look;
	size_t *numbers = POOL_NEW(pool, size_t, look->first_image ? look->image_count : 1);
	if (layer->width == 0)
		return numbers;
	if (!look->first_image)
		*numbers = number_of(collector, layer, art_of(layer)->image, layer->image);
	for (size_t n = 0; look->first_image && n < rig->frame_count; n++) {
		size_t i = look->frames[n];
		numbers[i] = number_of(collector, layer, footage_image(pool, &art_of(layer)->footage, i),
		                       rig->images[look->first_image - 1 + i]);
	}
	return numbers;
}

static void note_left_out(const Collector *collector, Diag *diag)
{
	const NameList *missing = &collector->missing, *too_large = &collector->too_large;
	if (missing->count)
		diag_note(diag, NOWHERE,
		          "the preview lacks %zu picture%s (%s); name the folder to look in with --images",
		          missing->count, plural(missing->count), names_text(diag->pool, missing, ""));
	if (too_large->count)
		diag_note(diag, NOWHERE, "the preview holds at most %d MiB of pictures, so it lacks %s",
		          MAX_PICTURES_MIB, names_text(diag->pool, too_large, ""));
}

const Gallery *art_collect(Pool *pool, const Rig *rig, const char *images, Diag *diag)
{
	Gallery *gallery = POOL_NEW(pool, Gallery, 1);
	Collector collector = {.pool = pool,
	                       .gallery = gallery,
	                       .images = root_at(pool, images),
	                       .room = (uint64_t)MAX_PICTURES_MIB << 20,
	                       .by_base64.pool = pool,
	                       .by_art.pool = pool,
	                       .searched.pool = pool,
	                       .by_name.pool = pool};
	gallery->outlines = outlines_collect(pool, rig);
	gallery->numbers = POOL_NEW(pool, size_t *, rig->count);
	for (size_t i = 0; i < rig->count; i++)
		gallery->numbers[i] = number_images(&collector, rig, &rig->layers[i]);
	note_left_out(&collector, diag);
	return gallery;
}
