#include "fg-inflate.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-limits.h"

#define ZLIB_CONST
#include <zlib.h>

static gboolean
starts_with (FgReader *reader, const char *magic)
{
  for (gsize i = 0; magic[i] != '\0'; i++)
    if (!fg_reader_need (reader, i + 1) || reader->pos[i] != (guint8) magic[i])
      return FALSE;
  return TRUE;
}

typedef struct
{
  FgReader *in;
  FgDeflateWrapper wrapper;
  z_stream stream;
  gboolean member_ended;
  guint64 n_inflated;
} Inflater;

static gsize
produce_inflated (gpointer state, guint8 *out, gsize room, GError **error)
{
  Inflater *self = state;

  if (self->n_inflated > FG_FREE_INFLATED_BYTES + FG_MAX_INFLATION * fg_reader_get_offset (self->in))
    {
      g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_TOO_LARGE,
                   _ ("The compressed data inflates to more than the limit of %d times its size; if you "
                      "trust it, unpack it first"),
                   FG_MAX_INFLATION);
      return 0;
    }
  self->stream.next_out = out;
  self->stream.avail_out = (uInt) room;
  while (self->stream.avail_out == room)
    {
      if (self->member_ended)
        {
          if (self->wrapper == FG_DEFLATE_RAW || !starts_with (self->in, "\x1f\x8b"))
            break;
          inflateReset (&self->stream);
        }
      fg_reader_need (self->in, 1);
      self->stream.next_in = self->in->pos;
      self->stream.avail_in = (uInt) fg_reader_get_available (self->in);

      int status = inflate (&self->stream, Z_NO_FLUSH);
      self->in->pos = self->stream.next_in;
      self->member_ended = status == Z_STREAM_END;
      if (status != Z_OK && status != Z_STREAM_END)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT,
                       status == Z_BUF_ERROR ? _ ("The compressed data is cut short at byte %llu")
                                             : _ ("The compressed data is damaged at or before byte %llu"),
                       (unsigned long long) fg_reader_get_offset (self->in));
          break;
        }
    }
  self->n_inflated += room - self->stream.avail_out;
  return room - self->stream.avail_out;
}

static void
free_inflater (gpointer state)
{
  inflateEnd (&((Inflater *) state)->stream);
  g_free (state);
}

/* From here on, @self gives the inflated bytes. Every member of a gzip file is read. */
void
fg_reader_inflate (FgReader *self, FgDeflateWrapper wrapper)
{
  Inflater *inflater = g_new0 (Inflater, 1);

  inflater->wrapper = wrapper;
  if (inflateInit2 (&inflater->stream, wrapper == FG_DEFLATE_RAW ? -MAX_WBITS : MAX_WBITS + 16) != Z_OK)
    g_error ("zlib could not start");
  inflater->in = fg_reader_push (self, produce_inflated, inflater, free_inflater);
}

typedef struct
{
  FgReader *in;
  gboolean is_big_endian;
} Utf16Decoder;

static gunichar
peek_unit (const Utf16Decoder *self)
{
  const guint8 *at = self->in->pos;

  return self->is_big_endian ? (gunichar) at[0] << 8 | at[1] : (gunichar) at[1] << 8 | at[0];
}

/* GCharsetConverter would stop at a lone surrogate, or spell it out in hex. */
static gsize
produce_utf8 (gpointer state, guint8 *out, gsize room, GError **error)
{
  Utf16Decoder *self = state;
  gsize count = 0;

  while (count + 4 <= room
         && (count == 0 ? fg_reader_need (self->in, 2) : fg_reader_get_available (self->in) >= 2))
    {
      gunichar character = peek_unit (self);

      self->in->pos += 2;
      if ((character & 0xfc00) == 0xd800 && fg_reader_need (self->in, 2)
          && (peek_unit (self) & 0xfc00) == 0xdc00)
        {
          character = 0x10000 + ((character & 0x3ff) << 10 | (peek_unit (self) & 0x3ff));
          self->in->pos += 2;
        }
      else if ((character & 0xf800) == 0xd800)
        character = 0xfffd;
      count += (gsize) g_unichar_to_utf8 (character, (char *) out + count);
    }
  return count;
}

static gboolean
is_plain_character (guint8 byte)
{
  return g_ascii_isprint (byte) || g_ascii_isspace (byte);
}

/* With no byte-order mark, UTF-16 is told by two ASCII characters, or the corner of a boxed table.
 * @high: where in a unit its high byte is */
static gboolean
starts_as_utf16 (FgReader *reader, gsize high)
{
  if (!fg_reader_need (reader, 2))
    return FALSE;
  if (reader->pos[high] == 0x25 && reader->pos[1 - high] == 0x0c)
    return TRUE;
  return reader->pos[high] == 0 && is_plain_character (reader->pos[1 - high]) && fg_reader_need (reader, 4)
         && reader->pos[2 + high] == 0 && is_plain_character (reader->pos[3 - high]);
}

/* Inflates gzip, turns UTF-16 into UTF-8, and skips UTF-8's mark. */
void
fg_reader_unwrap (FgReader *self)
{
  if (starts_with (self, "\x1f\x8b"))
    fg_reader_inflate (self, FG_DEFLATE_GZIP);

  gboolean is_big_endian = starts_with (self, "\xfe\xff") || starts_as_utf16 (self, 0);
  if (is_big_endian || starts_with (self, "\xff\xfe") || starts_as_utf16 (self, 1))
    {
      Utf16Decoder *decoder = g_new0 (Utf16Decoder, 1);

      decoder->is_big_endian = is_big_endian;
      decoder->in = fg_reader_push (self, produce_utf8, decoder, g_free);
    }
  if (starts_with (self, "\xef\xbb\xbf"))
    self->pos += 3;
}
