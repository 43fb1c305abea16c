/* Stops a load before it takes all the memory. The process's own growth is measured, so no allocation
 * has to be counted, and none is missed. */
#pragma once

#include <glib.h>

#define FG_BYTES_BETWEEN_CHECKS ((gsize) 1 << 20)
#define FG_STEPS_BETWEEN_CHECKS 16384

typedef struct
{
  guint64 max_bytes; /* 0 until the default is needed */
  guint64 resident_at_start;
  guint64 mapped_at_start;
  gsize unchecked_bytes;
  GError *error; /* (nullable): set once the limit has been passed */
} FgMemoryLimit;

void fg_memory_limit_begin (FgMemoryLimit *self, guint64 max_bytes);
void fg_memory_limit_end (FgMemoryLimit *self);
gboolean fg_memory_limit_check (FgMemoryLimit *self);
gboolean fg_memory_limit_poll (gsize n_bytes, GError **error);

/* For a loop that builds with no reader, and takes little memory a step. Returns: whether to go on. */
static inline gboolean
fg_memory_limit_allows_step (guint64 n_steps_done)
{
  return G_LIKELY (n_steps_done % FG_STEPS_BETWEEN_CHECKS != FG_STEPS_BETWEEN_CHECKS - 1)
         || fg_memory_limit_poll (FG_BYTES_BETWEEN_CHECKS, NULL);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgMemoryLimit, fg_memory_limit_end)
