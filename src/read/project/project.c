/* A saved After Effects project (.aep): which of its compositions become moves. Adobe publishes no
 * specification; keybake(5) says how far each part of this reader has been checked. */
#include "read/project/project.h"

#include "base/nearest.h"
#include "base/unicode.h"
#include "model/spec.h"

enum { OLDEST_VERSION = 9, NEWEST_VERSION = 26 };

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
		    "this project is from version %u of After Effects, and keybake knows only %d to %d; "
		    "compare a preview with the original",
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
	NameList names = {0};
	for (size_t i = 0; i < project->item_count; i++)
		if (is_wanted(&project->items[i]))
			names_add(&names, project->items[i].path->name);
	return names_text(&project->scratch, &names, "'");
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
	if (source)
		source->composition = pool_printf(project->reader->pool, "%s", item->path->name);
	if (source && project->reader->options->lists)
		source->reading = describe(project, item);
	return source && layers_read(project, item, source);
}

/* The select stage takes the one that moves, if there is just one. */
static bool add_candidates(Project *project, size_t count)
{
	Reader *reader = project->reader;
	Diag *diag = reader->diag, quiet = {.pool = reader->pool};
	bool ok = !reader->options->join;
	reader->diag = &quiet;
	for (Item *item = project->items; ok && item < project->items + project->item_count; item++) {
		if (!may_be_main(item))
			continue;
		ok = add_move(project, item, reader->stem);
		if (ok) {
			Source *source = reader->sources->items[reader->sources->count - 1];
			source->is_named = false;
			source->is_candidate = true;
		}
	}
	reader->diag = diag;
	return ok || reader_error(reader, 0,
	                          "the project has %zu main compositions (%s), so name one with "
	                          "--comp; --list shows them",
	                          count, names_of(project, may_be_main));
}

static bool add_main(Project *project)
{
	Reader *reader = project->reader;
	Item *first = NULL;
	size_t count = 0;
	for (size_t i = 0; i < project->item_count; i++) {
		if (!may_be_main(&project->items[i]))
			continue;
		if (!first)
			first = &project->items[i];
		count++;
	}
	if (count == 1)
		return add_move(project, first, NULL);
	if (!first && !*names_of(project, has_layers))
		return reader_error(reader, 0, "this project has no layers, so there is nothing to take");
	if (!first)
		return reader_error(reader, 0,
		                    "every composition is inside another, in a circle of precomps; save "
		                    "the project again");
	if (!reader->options->lists)
		return add_candidates(project, count);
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

static bool refuse_name(Project *project, const char *name)
{
	Reader *reader = project->reader;
	Diag *diag = reader->diag;
	Nearest nearest = {.word = name};
	const char *all = names_of(project, has_layers);
	const char *plain = unicode_unquoted(reader->pool, name);
	for (size_t i = 0; i < project->item_count; i++)
		if (has_layers(&project->items[i]))
			nearest_offer(&nearest, project->items[i].path->name);
	if (plain)
		return reader_error(reader, 0, "%s has curly quotes, which a shell takes as letters:%s",
		                    diag_name(diag, name),
		                    command_with_value(reader->pool, &diag->command, name, plain));
	if (nearest.best)
		return reader_error(reader, 0, "no composition is called '%s'; did you mean '%s'?%s",
		                    diag_name(diag, name), nearest.best,
		                    command_with_value(reader->pool, &diag->command, name, nearest.best));
	return reader_error(reader, 0, "no composition is called '%s'; the project has %s%s",
	                    diag_name(diag, name), *all ? all : "none with layers",
	                    strchr(name, ',') ? ". For several, repeat --comp" : "");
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

/* Moves from several projects are told apart by their files. */
static bool add_named_move(Project *project, Item *item)
{
	Reader *reader = project->reader;
	const char *name = item->path->name;
	if (reader->options->file_count > 1)
		name = pool_printf(reader->pool, "%s %s", reader->stem, name);
	return add_move(project, item, name);
}

/* Adds the compositions that a name with stars matches, and that are not `taken` already. */
static bool add_matches(Project *project, const char *name, const char *key, bool *taken)
{
	SpecPart pattern;
	bool matches = false;
	pattern.pieces = (const char **)str_split(&project->scratch, key, '*', &pattern.count);
	for (size_t i = 0; i < project->item_count; i++) {
		Item *item = &project->items[i];
		if (!has_layers(item) || !spec_part_matches(&pattern, item->path->key))
			continue;
		if (!taken[i] && !add_named_move(project, item))
			return false;
		taken[i] = true;
		matches = true;
	}
	return matches || refuse_name(project, name);
}

static bool add_chosen(Project *project)
{
	Pool *scratch = &project->scratch;
	const ReadOptions *options = project->reader->options;
	bool *taken = POOL_NEW(scratch, bool, project->item_count);
	for (size_t i = 0; i < options->composition_count; i++) {
		const char *name = options->compositions[i];
		const char *key = unicode_key(scratch, unicode_name(scratch, name));
		Item *item = composition_of_key(project, key);
		if (!item) {
			if (!add_matches(project, name, key, taken))
				return false;
			continue;
		}
		const Item *namesake = find_namesake(project, key);
		if (namesake)
			reader_note(project->reader, 0,
			            "several compositions are called '%s', and this is the first; the next is "
			            "--comp %s",
			            name, str_shell_word(scratch, namesake->path->name));
		if (!taken[item - project->items] && !add_named_move(project, item))
			return false;
		taken[item - project->items] = true;
	}
	return true;
}

void project_begin(Project *project, Reader *reader)
{
	Pool *scratch = &project->scratch;
	*project = (Project){.reader = reader,
	                     .scratch.exhausted = reader->pool->exhausted,
	                     .ids.pool = scratch,
	                     .names.pool = scratch,
	                     .layer_ids.pool = scratch,
	                     .controller_ids.pool = scratch,
	                     .settings.pool = scratch,
	                     .visited.pairs.pool = scratch};
}

/* A move that is also a precomp of another plays on there, past the end of its work area. */
static void set_work_ends(const Project *project)
{
	for (size_t i = 0; i < project->item_count; i++)
		if (project->items[i].composition && !project->items[i].is_nested)
			project->items[i].composition->work_end = project->items[i].work_end;
}

bool project_read(Reader *reader)
{
	Project project;
	project_begin(&project, reader);
	bool ok = chunk_open(reader, &project.root) && items_read(&project);
	if (ok)
		check_version(&project);
	ok = ok && (reader->options->composition_count ? add_chosen(&project) : add_main(&project));
	if (ok) {
		set_work_ends(&project);
		linked_prepare(&project);
	}
	pool_release(&project.scratch);
	return ok;
}
