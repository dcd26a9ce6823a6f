/* Files that keybake does not read, and what to do about each. */
#include "read/text/text.h"

#include <string.h>

enum { SENTENCE_BYTES = 400 };

static const char workbook[] = "this is a spreadsheet workbook; save the sheet as CSV";
static const char document[] = "this is rich text or a document; give keybake the After Effects "
                               "project (.aep) itself, or save the keyframes as plain text";

static const char *binary_advice(const Buffer *file)
{
	static const struct {
		const char *magic, *advice;
	} kinds[] = {
	    {"\xD0\xCF\x11\xE0", workbook},
	    {"PK\x03\x04",
	     "this is a zip archive; save a workbook's sheet as CSV or a document as plain text, or "
	     "unzip a .lottie and give keybake the JSON file from its animations (or a) folder"},
	    {"\x1F\x8B", "this is compressed with gzip; pipe it through gunzip first"},
	    {"RIFX", "this looks like an After Effects preset; apply it to a layer, and give keybake "
	             "the saved project (.aep)"},
	    {"%PDF", document},
	};
	for (size_t i = 0; i < COUNT_OF(kinds); i++) {
		size_t length = strlen(kinds[i].magic);
		if (file->size >= length && memcmp(file->bytes, kinds[i].magic, length) == 0)
			return kinds[i].advice;
	}
	return NULL;
}

static const char *text_advice(const char *head)
{
	if (!head)
		return "this is not text or a project, or is UTF-16 with no byte-order mark; keybake reads "
		       "After Effects projects (.aep), and copied keyframes, CSV and Lottie JSON saved as "
		       "UTF-8";
	head += strspn(head, " \t\n");
	if (!*head)
		return "the input is empty; copy the keyframes again, or check the export";
	if (str_after(head, "{\\rtf"))
		return document;
	if (*head == '<' && str_find(head, "<AfterEffectsProject"))
		return "this is an After Effects project in its XML form; open it, choose File > Save As > "
		       "Save As, and give keybake the .aep";
	if (*head == '<' && str_find(head, "<Workbook"))
		return workbook;
	if (str_after(head, "<?xml") || str_after(head, "<!DOCTYPE") || str_after(head, "<html") ||
	    str_after(head, "<svg") || str_after(head, "<meta") || str_after(head, "<table"))
		return "this is a web page or XML; copy the keyframes out of it, and save them as plain "
		       "text";
	if (!memchr(head, '\t', strcspn(head, "\n")) && strlen(head) < SENTENCE_BYTES &&
	    str_find(head, "one layer") && str_find(head, "keyframes"))
		return "After Effects copies keyframes as text from one layer at a time\n  give keybake "
		       "the saved project (.aep), or copy each layer to a file of its own and use --join";
	return NULL;
}

static const char *advice_for(Reader *reader)
{
	const char *advice = binary_advice(&reader->bytes);
	return advice ? advice : text_advice(text_head(reader));
}

bool foreign_recognise(Reader *reader)
{
	return advice_for(reader);
}

bool foreign_refuse(Reader *reader)
{
	return reader_error(reader, 0, "%s", advice_for(reader));
}
