#include "fg-etl-records.h"

#define ALIGNMENT 8
#define END_OF_BUFFER 0xff
#define PROVIDER_HEADER_BYTES 80
#define PROVIDER_HAS_ITEMS 1

/* The types of header. A 32-bit program writes its own types on 64-bit Windows too. */
enum
{
  SYSTEM_32 = 1,
  SYSTEM_64,
  COMPACT_32,
  COMPACT_64,
  PERFINFO_32 = 16,
  PERFINFO_64,
  PROVIDER_32,
  PROVIDER_64,
};

static gboolean
is_kernels (guint8 type)
{
  return (type >= SYSTEM_32 && type <= COMPACT_64) || type == PERFINFO_32 || type == PERFINFO_64;
}

static void
parse_kernel_header (FgEtlRecord *record, guint8 type)
{
  FgBinary *in = &record->payload;

  record->provider = NULL;
  record->pointer_size = type == SYSTEM_64 || type == COMPACT_64 || type == PERFINFO_64 ? 8 : 4;
  record->version = fg_binary_u8 (in);

  guint8 extras = fg_binary_u8 (in);
  fg_binary_skip (in, 4);
  record->id = fg_binary_u16 (in);
  fg_binary_skip (in, type <= COMPACT_64 ? 8 : 0);
  record->ticks = fg_binary_i64 (in);
  fg_binary_skip (in, type <= SYSTEM_64 ? 8 : 0);
  /* Readings of the processor's counters, and an index of its precise sampling */
  fg_binary_skip (in, (guint64) 8 * ((extras & 7) + (extras >> 7)));
}

static void
parse_provider_header (FgEtlRecord *record, guint8 type)
{
  FgBinary header = fg_binary_block (&record->payload, PROVIDER_HEADER_BYTES);

  record->pointer_size = type == PROVIDER_64 ? 8 : 4;
  fg_binary_skip (&header, 4);

  gboolean has_item = (fg_binary_u32 (&header) & PROVIDER_HAS_ITEMS) != 0;
  record->tid = fg_binary_u32 (&header);
  record->pid = fg_binary_u32 (&header);
  record->ticks = fg_binary_i64 (&header);
  record->provider = fg_binary_take (&header, 16);
  record->id = fg_binary_u16 (&header);

  /* Items such as a stack come before the payload. Each states its size, and whether another follows. */
  while (has_item)
    {
      FgBinary ahead = record->payload;
      FgBinary item = fg_binary_block (&record->payload, fg_binary_u16 (&ahead));

      fg_binary_skip (&item, 4);
      has_item = (fg_binary_u16 (&item) & 1) != 0;
      if (item.has_failed)
        fg_binary_fail (&record->payload);
    }
}

/* Skips records of the types that hold nothing of use.
 * Returns: FALSE at the buffer's end, or with @records failed if the rest of it cannot be read. */
gboolean
fg_etl_next_record (FgBinary *records, FgEtlRecord *record)
{
  while (fg_binary_has (records, ALIGNMENT) && records->pos[3] != END_OF_BUFFER)
    {
      guint8 type = records->pos[2];
      FgBinary ahead = *records;

      fg_binary_skip (&ahead, is_kernels (type) ? 4 : 0);

      gsize size = fg_binary_u16 (&ahead);
      record->payload = fg_binary_block (records, size);
      fg_binary_skip (records, MIN (-size % ALIGNMENT, fg_binary_get_available (records)));
      if (is_kernels (type))
        parse_kernel_header (record, type);
      else if (type == PROVIDER_32 || type == PROVIDER_64)
        parse_provider_header (record, type);
      else if (size >= ALIGNMENT)
        continue;
      if (size >= ALIGNMENT && !record->payload.has_failed)
        return TRUE;
      fg_binary_fail (records);
    }
  return FALSE;
}
