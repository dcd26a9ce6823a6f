#include "write/writer.h"

#include "base/platform.h"
#include "write/svg/art.h"

#include <string.h>

enum { AVR_OBJECT_BYTES = 32767 };

typedef struct {
	const char *name, *extensions;
	void (*write)(const void *writer, Buffer *out);
	bool holds_rigs;
} Format;

/* The first is the default. */
static const Format formats[] = {
    {"c", ".h|.c", write_c, true},     {"json", ".json", write_json, true},
    {"csv", ".csv", write_csv, false}, {"ae", ".txt", write_ae, false},
    {"svg", ".svg", write_svg, true},
};

static const Format *find_format(const char *name, const char *path)
{
	const char *extension = file_extension(path);
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (name ? strcmp(name, formats[i].name) == 0 : str_among(extension, formats[i].extensions))
			return &formats[i];
	return name ? NULL : formats;
}

bool write_is_format(const char *name)
{
	return find_format(name, "");
}

bool write_holds_rigs(const WriteOptions *options)
{
	bool holds = find_format(options->format, "")->holds_rigs;
	for (size_t i = 0; i < options->output_count; i++)
		holds = holds && find_format(options->format, options->outputs[i])->holds_rigs;
	return holds;
}

static const char *identifier(Pool *pool, const char *stem)
{
	const char *name = str_words(pool, stem);
	if (!*name)
		return "motion";
	return isdigit(*name) ? pool_printf(pool, "motion_%s", name) : name;
}

static const char *array_name(Pool *pool, const WriteOptions *options)
{
	if (options->name)
		return options->name;
	for (size_t i = 0; i < options->output_count; i++)
		if (file_is_replaceable(options->outputs[i]))
			return identifier(pool, file_stem(pool, options->outputs[i]));
	if (options->input_count && file_is_replaceable(options->inputs[0]))
		return identifier(pool, file_stem(pool, options->inputs[0]));
	return "motion";
}

/* main.aep gives main_motion. A reserved start such as kb_ needs a prefix instead. */
static const char *free_name(Pool *pool, const char *name)
{
	if (!write_name_fault(name))
		return name;
	const char *longer = pool_printf(pool, "%s_motion", name);
	return write_name_fault(longer) ? pool_printf(pool, "motion_%s", name) : longer;
}

static void note_flash(const Writer *writer, Diag *diag)
{
	const Table *table = writer->table;
	size_t rows = table->rows * table_row_bytes(table);
	size_t sides = writer->options->bare ? 0 : table_bytes(table) - rows;
	size_t largest = rows > sides ? rows : sides;
	if (largest > AVR_OBJECT_BYTES)
		diag_note(diag, NOWHERE,
		          "an array takes %zu bytes, and AVR allows 32 KiB for one and 64 KiB for all; use "
		          "--encode curve, a narrower --type or a lower --fps, or split the moves up",
		          largest);
}

/* C in a file called leaf.png is of no use to anyone. Names such as
 * leaf.hpp and leaf.inc are plainly C, and one with no extension claims nothing. */
static bool check_extension(const WriteOptions *options, const char *path, Diag *diag)
{
	static const char like_c[] = "|.h|.c|.hh|.hpp|.hxx|.cc|.cpp|.cxx|.m|.mm|.inc|.inl|.ino";
	static const struct {
		const char *extensions, *advice;
	} foreign[] = {
	    {".png|.apng|.gif|.jpg|.jpeg|.webp|.avif|.heic|.bmp|.tif|.tiff|.tga|.exr|.ico|.psd|.psb|"
	     ".ai|.eps|.pdf|.xcf|.kra|.ase|.aseprite|.svgz|.mp4|.m4v|.mov|.avi|.mkv|.webm|.mpg|.mpeg|"
	     ".wmv|.flv|.swf|.fla|.html|.htm",
	     "for a moving preview that any browser plays, end the name in .svg"},
	    {".aep|.aepx|.aet|.ffx|.mogrt|.prproj",
	     "end the name in .h for C, in .svg for a preview, or in .txt for keys to paste into After "
	     "Effects"},
	    {".xls|.xlsx|.ods|.numbers", "for a spreadsheet, end the name in .csv"},
	    {".lottie|.tgs|.riv|.fbx|.gltf|.glb|.blend|.c4d|.doc|.docx|.rtf|.zip|.wav|.mp3",
	     "end the name in .h for C, or in .svg for a preview"},
	};
	const char *extension = file_extension(path);
	Place place = {.file = path};
	if (options->format || find_format(NULL, path) != formats || str_among(extension, like_c))
		return true;
	for (size_t i = 0; i < COUNT_OF(foreign); i++)
		if (str_among(extension, foreign[i].extensions))
			return diag_error(diag, place, "keybake cannot write %s files; %s", extension,
			                  foreign[i].advice);
	diag_note(diag, place,
	          "keybake does not know this extension, so it writes C; end the name in .h, .json, "
	          ".csv, .txt or .svg, or confirm with --format c");
	return true;
}

bool write_plan(Pool *pool, const Table *table, const WriteOptions *options, Output **outputs,
                size_t *count, Diag *diag)
{
	static const char *const standard_output[] = {"-"};
	const char *const *paths = options->output_count ? options->outputs : standard_output;
	size_t path_count = options->output_count ? options->output_count : 1, headers = 0, sources = 0;
	Writer shared = {
	    .pool = pool, .table = table, .options = options, .name = array_name(pool, options)};
	if (options->images && platform_path_info(options->images).kind != FILE_FOLDER)
		return diag_error(diag, (Place){.file = options->images},
		                  "there is no such folder for --images; check its name");
	for (size_t i = 0; i < path_count; i++) {
		const Format *format = find_format(options->format, paths[i]);
		if (!check_extension(options, paths[i], diag))
			return false;
		if (table->motion.rig && !format->holds_rigs)
			return diag_error(
			    diag, NOWHERE,
			    "the %s format holds tracks, not a rig; write a .h, .json or .svg file, "
			    "or store the layers' tracks with --select instead",
			    format->name);
		if (format->write != write_c)
			continue;
		if (str_ends(paths[i], ".c"))
			sources++;
		else
			headers++;
	}
	if (headers + sources && !options->name)
		shared.name = free_name(pool, shared.name);
	if (headers + sources && !c_names(&shared, diag))
		return false;
	if (headers + sources && options->progmem)
		note_flash(&shared, diag);
	for (size_t i = 0; i < path_count; i++) {
		const Format *format = find_format(options->format, paths[i]);
		if (format->write == write_ae)
			ae_warn_of_unknown_size(&shared, diag);
		if (format->write == write_svg && table->motion.rig && !shared.gallery)
			shared.gallery = art_collect(pool, table->motion.rig, options->images, diag);
		Writer *writer = POOL_NEW(pool, Writer, 1);
		*writer = shared;
		if (str_ends(paths[i], ".c"))
			writer->part = headers ? C_DEFINITIONS : C_WHOLE_SOURCE;
		else
			writer->part = sources ? C_DECLARATIONS : C_WHOLE;
		POOL_APPEND(pool, *outputs, *count, (Output){paths[i], format->write, writer});
	}
	return true;
}
