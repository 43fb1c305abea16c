/* Undoes what wraps a format's own bytes: compression and text encodings. */
#pragma once

#include "fg-reader.h"

typedef enum
{
  FG_DEFLATE_GZIP,
  FG_DEFLATE_RAW,
} FgDeflateWrapper;

void fg_reader_inflate (FgReader *self, FgDeflateWrapper wrapper);
void fg_reader_unwrap (FgReader *self);
