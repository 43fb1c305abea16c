#include "fg-inflate.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-limits.h"

#define ZLIB_CONST
#include <zlib.h>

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
          if (self->wrapper != FG_DEFLATE_GZIP || !fg_reader_starts_with (self->in, "\x1f\x8b"))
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
  static const int window_bits[] = {
    [FG_DEFLATE_GZIP] = MAX_WBITS + 16, [FG_DEFLATE_RAW] = -MAX_WBITS, [FG_DEFLATE_ZLIB] = MAX_WBITS
  };
  Inflater *inflater = g_new0 (Inflater, 1);

  inflater->wrapper = wrapper;
  if (inflateInit2 (&inflater->stream, window_bits[wrapper]) != Z_OK)
    g_error ("zlib could not start");
  inflater->in = fg_reader_push (self, produce_inflated, inflater, free_inflater);
}

/* Inflates the input if it starts as gzip does. */
void
fg_reader_inflate_if_gzip (FgReader *self)
{
  if (fg_reader_starts_with (self, "\x1f\x8b"))
    fg_reader_inflate (self, FG_DEFLATE_GZIP);
}
