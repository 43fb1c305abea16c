/* Inflates gzip, zlib and raw deflate streams. */
#pragma once

#include "fg-reader.h"

typedef enum
{
  FG_DEFLATE_GZIP,
  FG_DEFLATE_RAW,
  FG_DEFLATE_ZLIB,
} FgDeflateWrapper;

void fg_reader_inflate (FgReader *self, FgDeflateWrapper wrapper);
void fg_reader_inflate_if_gzip (FgReader *self);
