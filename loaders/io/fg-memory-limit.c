#include "fg-memory-limit.h"

#include <glib/gi18n.h>

#include "fg-error.h"
#include "fg-process.h"

/* Reading gets only this share of memory, because sorting, aggregating and showing need the rest. */
#define DEFAULT_SHARE 4
#define LEAST_DEFAULT_BYTES ((guint64) 16 << 20)

static GPrivate current_limit;

/* Holds this thread's readers to @max_bytes more memory than the process has now; 0 takes the default. */
void
fg_memory_limit_begin (FgMemoryLimit *self, guint64 max_bytes)
{
  *self = (FgMemoryLimit){ .max_bytes = max_bytes };
  fg_process_measure (&self->mapped_at_start, &self->resident_at_start);
  g_private_set (&current_limit, self);
}

void
fg_memory_limit_end (FgMemoryLimit *self)
{
  g_private_set (&current_limit, NULL);
  g_clear_error (&self->error);
}

/* Returns: whether the limit has been kept so far. */
gboolean
fg_memory_limit_check (FgMemoryLimit *self)
{
  guint64 mapped_bytes = 0;
  guint64 resident_bytes = 0;

  if (self->error != NULL)
    return FALSE;
  fg_process_measure (&mapped_bytes, &resident_bytes);

  guint64 growth = resident_bytes - MIN (resident_bytes, self->resident_at_start);
  if (self->max_bytes == 0 && growth > LEAST_DEFAULT_BYTES)
    self->max_bytes = fg_process_find_room (self->mapped_at_start) / DEFAULT_SHARE + 1;
  if (self->max_bytes == 0 || growth <= self->max_bytes)
    return TRUE;
  g_set_error (&self->error, FG_LOAD_ERROR, FG_LOAD_ERROR_TOO_LARGE,
               _ ("Reading it takes more memory than the limit of %llu MiB; --max-memory raises the limit"),
               (unsigned long long) (self->max_bytes >> 20));
  return FALSE;
}

/* Says that @n_bytes more were taken in, and now and then checks the limit of this thread, if it has one.
 * Returns: whether to go on. */
gboolean
fg_memory_limit_poll (gsize n_bytes, GError **error)
{
  FgMemoryLimit *self = g_private_get (&current_limit);

  if (self == NULL)
    return TRUE;
  self->unchecked_bytes += n_bytes;
  if (self->unchecked_bytes >= FG_BYTES_BETWEEN_CHECKS)
    {
      self->unchecked_bytes = 0;
      fg_memory_limit_check (self);
    }
  if (self->error != NULL && error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}
