/* The buffers of a trace file, one after another and unpacked. */
#pragma once

#include "fg-binary.h"
#include "fg-loader.h"

typedef struct
{
  FgBinary records; /* valid until the next buffer */
  guint32 cpu;
  guint64 offset; /* in the file */
  gboolean is_whole;
} FgEtlBuffer;

typedef struct
{
  FgReader *reader;
  FgVector unpacked; /* guint8 */
  guint64 n_unpacked_bytes;
  guint32 packing;    /* how the file's packed buffers are packed */
  guint64 n_read;     /* buffers */
  guint64 n_damaged;  /* places */
  guint64 damaged_at; /* the first such place */
  gboolean is_cut;    /* within a buffer */
} FgEtlBuffers;

#define FG_ETL_BUFFERS_INIT(of_reader)                                                                       \
  ((FgEtlBuffers){ .reader = (of_reader), .unpacked = FG_VECTOR_INIT (guint8) })

gboolean fg_etl_is_trace (const FgHead *head);
gboolean fg_etl_buffers_next (FgEtlBuffers *self, FgEtlBuffer *buffer);
void fg_etl_buffers_count_damage (FgEtlBuffers *self, guint64 offset);
void fg_etl_buffers_clear (FgEtlBuffers *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgEtlBuffers, fg_etl_buffers_clear)
