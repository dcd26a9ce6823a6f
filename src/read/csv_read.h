/* Tables as spreadsheets and trackers save them. */
#ifndef READ_CSV_READ_H
#define READ_CSV_READ_H

#include "read/reader.h"

bool csv_read(Reader *reader);

#endif
