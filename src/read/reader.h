/* What every format's reader works with. */
#ifndef READ_READER_H
#define READ_READER_H

#include "base/buffer.h"
#include "read/read.h"
#include "scene/scene.h"

typedef struct {
	Pool *pool;
	Diag *diag;
	const ReadOptions *options;
	const char *file, *stem;
	Buffer bytes; /* the whole file, which the format that reads it may change */
	char *head;   /* the start of the text, once text_head has decoded `bytes` */
	size_t file_size;
	Facts facts; /* of the format, for each source that it adds */
	Sources *sources;
	AddressBook paths;
	size_t documents, tracks; /* so far, in this file */
} Reader;

/* The formats. read.c offers the file to each in turn, and the first to recognise it reads it. */
bool project_recognise(Reader *reader), project_read(Reader *reader);
bool foreign_recognise(Reader *reader), foreign_refuse(Reader *reader);
bool lottie_recognise(Reader *reader), lottie_read(Reader *reader);
bool clipboard_recognise(Reader *reader), clipboard_read(Reader *reader);
bool csv_read(Reader *reader);

#define reader_error(reader, at, ...) \
	diag_error((reader)->diag, (Place){.file = (reader)->file, .line = (at)}, __VA_ARGS__)
#define reader_warn(reader, at, ...) \
	diag_warn((reader)->diag, (Place){.file = (reader)->file, .line = (at)}, __VA_ARGS__)
#define reader_differs(reader, at, ...) \
	diag_differs((reader)->diag, (Place){.file = (reader)->file, .line = (at)}, __VA_ARGS__)
#define reader_note(reader, at, ...) \
	diag_note((reader)->diag, (Place){.file = (reader)->file, .line = (at)}, __VA_ARGS__)

/* Each is false, after an error, if the file or `count` more tracks would pass a limit. */
bool reader_fits(Reader *reader, uint64_t size, int limit_mib);
bool reader_has_room(Reader *reader, size_t count, size_t line);

/* A new source, named after the file if `name` is NULL. NULL, after an error, past the limit. */
Source *reader_add_source(Reader *reader, const char *name, size_t line);

/* Call reader_has_room first. */
Track *reader_add_track(Reader *reader, Source *source, Track track);

/* Adds the tracks of every layer under `root`, and finishes the source's markers. */
bool reader_add_scene(Reader *reader, Source *source, Composition *root);

#endif
