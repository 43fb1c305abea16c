/* Little-endian numbers. The caller has made sure of their bytes with fg_reader_need(). */
#pragma once

#include <string.h>

#include "fg-reader.h"

static inline guint32
fg_take_u32 (FgReader *in)
{
  guint32 value = 0;

  memcpy (&value, in->pos, sizeof value);
  in->pos += sizeof value;
  return GUINT32_FROM_LE (value);
}

static inline double
fg_take_f64 (FgReader *in)
{
  guint64 bits = fg_take_u32 (in);
  double value = 0;

  bits |= (guint64) fg_take_u32 (in) << 32;
  memcpy (&value, &bits, sizeof value);
  return value;
}
