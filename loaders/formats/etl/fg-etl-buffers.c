#include "fg-etl-buffers.h"

#include <glib/gi18n.h>

#include "fg-etl-xpress.h"
#include "fg-memory-limit.h"

#define HEAD_BYTES 72
/* Windows allows 16 MiB. */
#define MAX_BUFFER_BYTES ((guint32) 64 << 20)

#define FLAG_WIDE_CPU_NUMBER 0x20
#define FLAG_PACKED 0x40
#define TYPE_FILE_HEADER 4
#define N_TYPES 8

enum
{
  PACKING_LZNT1 = 2,
  PACKING_XPRESS = 3,
  PACKING_XPRESS_HUFFMAN = 4,
};

/* All three sizes include the head. */
typedef struct
{
  guint32 stored_size;
  guint32 unpacked_size;
  guint16 cpu;
  guint16 packing; /* only in the first buffer */
  guint32 used_size;
  guint16 flags;
  guint16 type;
} Head;

static Head
parse_head (const guint8 *bytes)
{
  FgBinary in = fg_binary_for_memory (bytes, HEAD_BYTES);
  Head head;

  head.stored_size = fg_binary_u32 (&in);
  head.unpacked_size = fg_binary_u32 (&in);
  fg_binary_skip (&in, 32);
  head.cpu = fg_binary_u16 (&in);
  fg_binary_skip (&in, 2);
  head.packing = fg_binary_u16 (&in);
  fg_binary_skip (&in, 2);
  head.used_size = fg_binary_u32 (&in);
  head.flags = fg_binary_u16 (&in);
  head.type = fg_binary_u16 (&in);
  if ((head.flags & FLAG_WIDE_CPU_NUMBER) == 0)
    head.cpu &= 0xff;
  return head;
}

static gboolean
is_possible (const Head *head)
{
  guint32 room = (head->flags & FLAG_PACKED) != 0 ? head->unpacked_size : head->stored_size;

  return head->stored_size >= HEAD_BYTES && head->stored_size <= MAX_BUFFER_BYTES && room <= MAX_BUFFER_BYTES
         && head->used_size >= HEAD_BYTES && head->used_size <= room;
}

/* The first buffer's first record is the kernel's event 0, the file's header. */
gboolean
fg_etl_is_trace (const FgHead *head)
{
  if (head->size < HEAD_BYTES + 8)
    return FALSE;

  const guint8 *record = head->data + HEAD_BYTES;
  return parse_head (head->data).type == TYPE_FILE_HEADER && (record[2] == 1 || record[2] == 2)
         && record[3] == 0xc0 && record[6] == 0 && record[7] == 0;
}

void
fg_etl_buffers_clear (FgEtlBuffers *self)
{
  fg_vector_clear (&self->unpacked);
}

void
fg_etl_buffers_count_damage (FgEtlBuffers *self, guint64 offset)
{
  if (self->n_damaged++ == 0)
    self->damaged_at = offset;
}

/* After damage any bytes might look like a head, so one counts only if it leads to another, or to the end. */
static gboolean
is_credible (FgReader *reader, const Head *head)
{
  if (head->used_size != head->unpacked_size || head->used_size % 8 != 0 || head->type >= N_TYPES)
    return FALSE;
  if (!fg_reader_need (reader, head->stored_size + HEAD_BYTES))
    return fg_reader_get_available (reader) == head->stored_size;

  Head next = parse_head (reader->pos + head->stored_size);
  return is_possible (&next);
}

/* Moves on to the next head. Zeros are no damage: they fill a file whose size was set beforehand.
 * Returns: whether there is one. */
static gboolean
find_head (FgEtlBuffers *self, Head *head)
{
  FgReader *reader = self->reader;
  guint64 start = fg_reader_get_offset (reader);
  gboolean has_skipped_data = FALSE;
  gboolean is_found = FALSE;

  for (gboolean is_in_step = TRUE; !is_found && fg_reader_need (reader, HEAD_BYTES); is_in_step = FALSE)
    {
      *head = parse_head (reader->pos);
      is_found = is_possible (head) && (is_in_step || is_credible (reader, head));
      if (!is_found && *reader->pos++ != 0)
        has_skipped_data = TRUE;
    }
  if (has_skipped_data)
    fg_etl_buffers_count_damage (self, start);
  for (; !is_found && reader->pos < reader->end; reader->pos++)
    self->is_cut = self->is_cut || (*reader->pos != 0 && !has_skipped_data);
  return is_found;
}

static GError *
new_packing_error (guint32 packing)
{
  g_autofree char *number = g_strdup_printf ("%u", packing);
  const char *name = number;

  if (packing == PACKING_LZNT1)
    name = "LZNT1";
  else if (packing == PACKING_XPRESS_HUFFMAN)
    name = "Xpress Huffman";
  return g_error_new (FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED,
                      _ ("This trace is compressed in a way that Frameglass does not read (%s); save an "
                         "uncompressed copy on Windows with “%s”"),
                      name, "xperf -merge trace.etl plain.etl");
}

/* @records: (inout). Returns: FALSE if the load must end; the reader then has the error. */
static gboolean
unpack (FgEtlBuffers *self, gsize size, FgBinary *records)
{
  GError *error = NULL;

  self->n_unpacked_bytes += size;
  if (self->packing != PACKING_XPRESS)
    error = new_packing_error (self->packing);
  else if (self->n_unpacked_bytes
           > FG_FREE_INFLATED_BYTES + FG_MAX_INFLATION * fg_reader_get_offset (self->reader))
    error = g_error_new (FG_LOAD_ERROR, FG_LOAD_ERROR_TOO_LARGE,
                         _ ("By byte %llu the trace unpacks to more than %d times its size"),
                         (unsigned long long) fg_reader_get_offset (self->reader), FG_MAX_INFLATION);
  else
    fg_memory_limit_poll (size, &error);
  if (error != NULL)
    {
      fg_reader_fail (self->reader, error);
      return FALSE;
    }
  self->unpacked.len = 0;

  guint8 *out = fg_vector_extend (&self->unpacked, size + 1);
  *records = fg_binary_for_memory (out, fg_etl_unpack_xpress (*records, out, size));
  return TRUE;
}

/* Of a buffer that is cut or damaged, this gives the start. Returns: FALSE at the end. */
gboolean
fg_etl_buffers_next (FgEtlBuffers *self, FgEtlBuffer *buffer)
{
  FgReader *reader = self->reader;
  Head head;

  if (!find_head (self, &head))
    return FALSE;
  if (self->n_read++ == 0)
    self->packing = head.packing;
  self->is_cut = !fg_reader_need (reader, head.stored_size);

  gsize stored_size = MIN (head.stored_size, fg_reader_get_available (reader));
  gsize used_size = head.used_size - HEAD_BYTES;
  if (stored_size < HEAD_BYTES)
    return FALSE;

  FgBinary records = fg_binary_for_memory (reader->pos + HEAD_BYTES, stored_size - HEAD_BYTES);
  buffer->offset = fg_reader_get_offset (reader);
  buffer->cpu = head.cpu;
  reader->pos += stored_size;
  if ((head.flags & FLAG_PACKED) != 0 && !unpack (self, used_size, &records))
    return FALSE;
  buffer->is_whole = fg_binary_get_available (&records) >= used_size;
  buffer->records = buffer->is_whole ? fg_binary_block (&records, used_size) : records;
  if (!buffer->is_whole && !self->is_cut)
    fg_etl_buffers_count_damage (self, buffer->offset);
  return TRUE;
}
