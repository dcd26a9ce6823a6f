/* The layer transforms of a Lottie (Bodymovin) animation, through cJSON. */
#ifndef READ_LOTTIE_H
#define READ_LOTTIE_H

#include "read/reader.h"

bool lottie_read(Reader *reader);

#endif
