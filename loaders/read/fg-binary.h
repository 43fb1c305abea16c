/* Reads little-endian data, from a block of memory or from an FgReader's stream, and never past its end.
 *
 * Failure is sticky: a value that does not fit reads as 0 or as empty, and so does every later one. So read
 * a whole record, then look at has_failed once. A loop over a count from the file must look in each round. */
#pragma once

#include <string.h>

#include "fg-reader.h"

#define FG_MAX_VARINT_BYTES 10

typedef struct
{
  const guint8 *pos;
  const guint8 *end;
  FgReader *stream; /* (nullable): gives the bytes that follow end */
  gboolean has_failed;
} FgBinary;

/* @data: (transfer none) */
static inline FgBinary
fg_binary_for_memory (const void *data, gsize size)
{
  const guint8 *start = size > 0 ? data : (const guint8 *) "";

  return (FgBinary){ .pos = start, .end = start + size };
}

/* @stream: (transfer none): must not be read otherwise until fg_binary_sync(). Each read may move its
 * window, which makes the pointers and blocks that were given out before go stale. */
static inline FgBinary
fg_binary_for_stream (FgReader *stream)
{
  return (FgBinary){ .pos = stream->pos, .end = stream->end, .stream = stream };
}

/* Moves the stream on to where @self is. After a failure, the stream stays at the value that did not fit. */
static inline void
fg_binary_sync (const FgBinary *self)
{
  if (self->stream != NULL)
    self->stream->pos = self->pos;
}

/* Ends the reading, as a caller does that has found a value which cannot be right. */
static inline void
fg_binary_fail (FgBinary *self)
{
  fg_binary_sync (self);
  *self = fg_binary_for_memory (NULL, 0);
  self->has_failed = TRUE;
}

/* Returns: how many bytes are in memory. Of a block, that is all that is left. */
static inline gsize
fg_binary_get_available (const FgBinary *self)
{
  return (gsize) (self->end - self->pos);
}

/* Returns: whether @size bytes are now in memory at pos. If they are not, that is no failure. */
static inline gboolean
fg_binary_has (FgBinary *self, guint64 size)
{
  if (G_LIKELY (fg_binary_get_available (self) >= size))
    return TRUE;
  if (self->stream == NULL)
    return FALSE;

  fg_binary_sync (self);
  fg_reader_refill (self->stream, (gsize) MIN (size, G_MAXSIZE));
  self->pos = self->stream->pos;
  self->end = self->stream->end;
  return fg_binary_get_available (self) >= size;
}

/* Returns: (transfer none) (nullable): the next @size bytes, or NULL on failure. */
static inline const guint8 *
fg_binary_take (FgBinary *self, guint64 size)
{
  if (G_UNLIKELY (!fg_binary_has (self, size)))
    {
      fg_binary_fail (self);
      return NULL;
    }
  self->pos += size;
  return self->pos - size;
}

/* Returns: the next @size bytes as a block of their own, which has failed too if they are not there. */
static inline FgBinary
fg_binary_block (FgBinary *self, guint64 size)
{
  const guint8 *start = fg_binary_take (self, size);

  return self->has_failed ? *self : fg_binary_for_memory (start, (gsize) size);
}

/* Unlike fg_binary_take(), this never holds the bytes in memory all at once. */
static inline void
fg_binary_skip (FgBinary *self, guint64 size)
{
  while (G_UNLIKELY (size > fg_binary_get_available (self)))
    {
      size -= fg_binary_get_available (self);
      self->pos = self->end;
      if (!fg_binary_has (self, 1))
        {
          fg_binary_fail (self);
          return;
        }
    }
  self->pos += size;
}

static inline void
fg_binary_skip_array (FgBinary *self, guint64 count, guint64 item_size)
{
  guint64 size = 0;

  fg_binary_skip (self, g_uint64_checked_mul (&size, count, item_size) ? size : G_MAXUINT64);
}

/* Reads an unsigned number of @size bytes, which is at most 8. */
static inline guint64
fg_binary_uint (FgBinary *self, guint size)
{
  const guint8 *bytes = fg_binary_take (self, size);
  guint64 value = 0;

  if (G_LIKELY (bytes != NULL))
    memcpy (&value, bytes, size);
  return GUINT64_FROM_LE (value);
}

static inline guint8
fg_binary_u8 (FgBinary *self)
{
  return (guint8) fg_binary_uint (self, 1);
}

static inline guint16
fg_binary_u16 (FgBinary *self)
{
  return (guint16) fg_binary_uint (self, 2);
}

static inline guint32
fg_binary_u32 (FgBinary *self)
{
  return (guint32) fg_binary_uint (self, 4);
}

static inline guint64
fg_binary_u64 (FgBinary *self)
{
  return fg_binary_uint (self, 8);
}

static inline gint16
fg_binary_i16 (FgBinary *self)
{
  return (gint16) fg_binary_u16 (self);
}

static inline gint32
fg_binary_i32 (FgBinary *self)
{
  return (gint32) fg_binary_u32 (self);
}

static inline gint64
fg_binary_i64 (FgBinary *self)
{
  return (gint64) fg_binary_u64 (self);
}

static inline float
fg_binary_f32 (FgBinary *self)
{
  guint32 bits = fg_binary_u32 (self);
  float value = 0;

  memcpy (&value, &bits, sizeof value);
  return value;
}

static inline double
fg_binary_f64 (FgBinary *self)
{
  guint64 bits = fg_binary_u64 (self);
  double value = 0;

  memcpy (&value, &bits, sizeof value);
  return value;
}

/* Reads a number in base 128, lowest digit first, as Protocol Buffers write it. Over ten bytes fail. */
static inline guint64
fg_binary_varint (FgBinary *self)
{
  guint64 value = 0;

  if (G_LIKELY (self->pos < self->end && *self->pos < 0x80))
    return *self->pos++;
  for (guint shift = 0; shift < 7 * FG_MAX_VARINT_BYTES && fg_binary_has (self, 1); shift += 7)
    {
      guint8 byte = *self->pos++;

      value |= (guint64) (byte & 0x7f) << shift;
      if (byte < 0x80)
        return value;
    }
  fg_binary_fail (self);
  return 0;
}

char *fg_binary_text (FgBinary *self, guint64 size);
char *fg_binary_terminated_text (FgBinary *self);
char *fg_binary_terminated_utf16 (FgBinary *self);
