/* Readers of the packets inside a compressed one. They read the field where it lies, so it must outlast them.
 */
#include <zstd.h>

#include "fg-inflate.h"
#include "fg-perfetto-trace.h"

typedef struct
{
  ZSTD_DCtx *context;
  ZSTD_inBuffer in;
  gboolean is_inside_frame;
} Zstd;

/* Returns: (transfer full) */
FgReader *
fg_perfetto_unpack_zlib (const FgProtobuf *field)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (field->data, field->size);
  FgReader *reader = fg_reader_new_for_bytes (bytes, G_MAXSIZE);

  fg_reader_inflate (reader, FG_DEFLATE_ZLIB);
  return reader;
}

static gsize
produce_from_zstd (gpointer state, guint8 *out, gsize room, GError **error)
{
  Zstd *self = state;
  ZSTD_outBuffer buffer = { out, room, 0 };

  while (buffer.pos == 0 && (self->in.pos < self->in.size || self->is_inside_frame))
    {
      gsize n_read = self->in.pos;
      gsize status = ZSTD_decompressStream (self->context, &buffer, &self->in);

      if (ZSTD_isError (status) || (buffer.pos == 0 && self->in.pos == n_read))
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT, ZSTD_getErrorName (status));
          break;
        }
      self->is_inside_frame = status != 0;
    }
  return buffer.pos;
}

static void
free_zstd (gpointer state)
{
  ZSTD_freeDCtx (((Zstd *) state)->context);
  g_free (state);
}

/* Returns: (transfer full) */
FgReader *
fg_perfetto_unpack_zstd (const FgProtobuf *field)
{
  Zstd zstd = { .context = ZSTD_createDCtx (), .in = { field->data, field->size, 0 } };

  if (zstd.context == NULL)
    g_error ("libzstd could not start");
  return fg_reader_new (produce_from_zstd, g_memdup2 (&zstd, sizeof zstd), free_zstd);
}
