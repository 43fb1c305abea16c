/* Inflates gzip and raw deflate streams. */
#pragma once

#include "fg-reader.h"

typedef enum
{
  FG_DEFLATE_GZIP,
  FG_DEFLATE_RAW,
} FgDeflateWrapper;

void fg_reader_inflate (FgReader *self, FgDeflateWrapper wrapper);
void fg_reader_inflate_if_gzip (FgReader *self);
