/* The records of one buffer. */
#pragma once

#include "fg-binary.h"

typedef struct
{
  const guint8 *provider; /* (nullable): the 16 bytes of its GUID; NULL for the kernel */
  guint16 id;             /* the provider's id of the event, or the kernel's "hook" */
  guint8 version;         /* the kernel's alone */
  guint pointer_size;
  guint32 pid; /* these two are a provider's alone */
  guint32 tid;
  gint64 ticks;
  FgBinary payload;
} FgEtlRecord;

gboolean fg_etl_next_record (FgBinary *records, FgEtlRecord *record);

static inline guint64
fg_etl_read_pointer (FgEtlRecord *record)
{
  return record->pointer_size == 8 ? fg_binary_u64 (&record->payload) : fg_binary_u32 (&record->payload);
}

static inline void
fg_etl_skip (FgEtlRecord *record, gsize n_pointers, gsize n_more_bytes)
{
  fg_binary_skip (&record->payload, n_pointers * record->pointer_size + n_more_bytes);
}
