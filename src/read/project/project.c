/* A saved After Effects project (.aep): which of its compositions become moves. Adobe publishes no
 * specification; keybake(5) says how far each part of this reader has been checked. */
#include "read/project/project.h"

#include "base/nearest.h"
#include "base/unicode.h"

enum { OLDEST_VERSION = 9, NEWEST_VERSION = 25, NAMES_SHOWN = 20 };

bool project_recognise(Reader *reader)
{
	const char *bytes = reader->bytes.bytes;
	size_t size = reader->bytes.size;
	return size >= 4 && memcmp(bytes, "RIFX", 4) == 0 &&
	       (size < 12 || memcmp(bytes + 8, "Egg!", 4) == 0);
}

static void check_version(Project *project)
{
	uint32_t bits = chunk_unsigned(chunk_find(project->root, "head"), 4, 4);
	unsigned version = (bits >> 26 & 15) * 8 + (bits >> 19 & 7);
	if (version < OLDEST_VERSION || version > NEWEST_VERSION)
		reader_note(
		    project->reader, 0,
		    "this project is from version %u of After Effects, and keybake knows only versions %d "
		    "to %d; it is read like those, so compare the result with After Effects",
		    version, OLDEST_VERSION, NEWEST_VERSION);
}

static bool has_layers(const Item *item)
{
	return item->path && chunk_find(item->list, "Layr").name;
}

/* A project names no main composition, so each one that no other uses may be it. */
static bool may_be_main(const Item *item)
{
	return !item->is_used && has_layers(item);
}

static const char *names_of(Project *project, bool (*is_wanted)(const Item *))
{
	Buffer names = {.pool = &project->scratch};
	size_t count = 0;
	for (size_t i = 0; i < project->item_count; i++)
		if (is_wanted(&project->items[i]) && count++ < NAMES_SHOWN)
			buffer_printf(&names, "%s'%s'", count > 1 ? ", " : "", project->items[i].path->name);
	buffer_puts(&names, count > NAMES_SHOWN ? " and more, which --list shows" : "");
	return buffer_text(&names);
}

/* The lines of --list that show every composition. `chosen` may be NULL. */
static const char *describe(Project *project, const Item *chosen)
{
	Buffer text = {.pool = project->reader->pool};
	if (chosen)
		buffer_printf(&text, "      composition %s: %.0f x %.0f\n", chosen->path->name,
		              chosen->width, chosen->height);
	for (size_t i = 0; i < project->item_count && !project->reader->options->composition_count;
	     i++) {
		const Item *item = &project->items[i];
		if (item != chosen && has_layers(item))
			buffer_printf(&text, "      %s--comp %s: %.0f x %.0f, %.8g fps, %.4g s%s\n",
			              chosen ? "or " : "", str_shell_word(text.pool, item->path->name),
			              item->width, item->height, item_fps(item), item_seconds(item),
			              item->is_used ? ", used as a precomp" : "");
	}
	return buffer_text(&text);
}

static bool add_move(Project *project, Item *item, const char *name)
{
	if (!has_layers(item))
		return reader_error(project->reader, 0,
		                    "composition '%s' has no layers; choose another with --comp",
		                    item->path->name);
	Source *source = reader_add_source(project->reader, name, 0);
	if (source && name)
		source->command = pool_printf(project->reader->pool, "%s --comp %s", source->command,
		                              str_shell_word(&project->scratch, item->path->name));
	if (source && project->reader->options->lists)
		source->reading = describe(project, item);
	return source && layers_read(project, item, source);
}

/* The first composition is read all the same, so that the message can name a track that moves. */
static bool refuse_to_choose(Project *project, Item *first, size_t count)
{
	Reader *reader = project->reader;
	const char *message = pool_printf(
	    reader->pool, "the project has %zu compositions that no other uses: %s; choose with --comp",
	    count, names_of(project, may_be_main));
	if (reader->options->join || !add_move(project, first, first->path->name))
		return reader_error(reader, 0, "%s", message);
	reader->sources->items[reader->sources->count - 1]->unchosen = message;
	return true;
}

static bool add_main(Project *project)
{
	Reader *reader = project->reader;
	Item *first = NULL;
	size_t count = 0;
	for (size_t i = 0; i < project->item_count; i++)
		if (may_be_main(&project->items[i]) && count++ == 0)
			first = &project->items[i];
	if (count == 1)
		return add_move(project, first, NULL);
	if (!first)
		return reader_error(reader, 0, "%s; save the project again",
		                    *names_of(project, has_layers)
		                        ? "every composition is inside another, in a circle of precomps"
		                        : "the project has no composition with layers");
	if (!reader->options->lists)
		return refuse_to_choose(project, first, count);
	Source *source = reader_add_source(reader, NULL, 0);
	if (source)
		source->reading =
		    pool_printf(reader->pool, "%s      Add one of these to list its tracks.\n",
		                describe(project, NULL));
	return source;
}

static Item *composition_of_key(const Project *project, const char *key)
{
	size_t number = map_get(&project->names, NULL, key);
	return number ? &project->items[number - 1] : NULL;
}

static void refuse_name(Project *project, const char *name)
{
	Nearest nearest = {.word = name};
	const char *all = names_of(project, has_layers);
	for (size_t i = 0; i < project->item_count; i++)
		if (project->items[i].path)
			nearest_offer(&nearest, project->items[i].path->name);
	if (nearest.best)
		(void)reader_error(project->reader, 0,
		                   "no composition is called '%s'; did you mean --comp %s?", name,
		                   str_shell_word(&project->scratch, nearest.best));
	else
		(void)reader_error(project->reader, 0, "no composition is called '%s'; the project has %s",
		                   name, *all ? all : "none with layers");
}

/* The second composition called Walk is "Walk #2", unless an artist has called another so. */
static const Item *find_namesake(Project *project, const char *key)
{
	for (size_t number = 2;; number++) {
		const Item *item =
		    composition_of_key(project, pool_printf(&project->scratch, "%s #%zu", key, number));
		if (!item || item->path->is_repeat)
			return item;
	}
}

static Item *find_composition(Project *project, const char *name)
{
	Pool *scratch = &project->scratch;
	const char *key = unicode_key(scratch, unicode_name(scratch, name));
	Item *found = composition_of_key(project, key);
	const Item *namesake = found ? find_namesake(project, key) : NULL;
	if (!found)
		refuse_name(project, name);
	else if (namesake)
		reader_note(project->reader, 0,
		            "several compositions are called '%s', and this is the first; the next is "
		            "--comp %s",
		            name, str_shell_word(scratch, namesake->path->name));
	return found;
}

/* Moves from several projects are told apart by their files. */
static bool add_chosen(Project *project)
{
	Reader *reader = project->reader;
	const ReadOptions *options = reader->options;
	for (size_t i = 0; i < options->composition_count; i++) {
		Item *item = find_composition(project, options->compositions[i]);
		if (!item || !add_move(project, item,
		                       options->file_count > 1 ? pool_printf(reader->pool, "%s %s",
		                                                             reader->stem, item->path->name)
		                                               : item->path->name))
			return false;
	}
	return true;
}

bool project_read(Reader *reader)
{
	Project project = {.reader = reader, .scratch.exhausted = reader->pool->exhausted};
	project.ids.pool = &project.scratch;
	project.names.pool = &project.scratch;
	bool ok = chunk_open(reader, &project.root) && items_read(&project);
	if (ok)
		check_version(&project);
	ok = ok && (reader->options->composition_count ? add_chosen(&project) : add_main(&project));
	pool_release(&project.scratch);
	return ok;
}
