#include "fg-interrupt.h"

#include "fg-process.h"

#define MEASURE_PERIOD_US 2000
/* The default limit is this share of the free memory, as a growing array may double between two measures. */
#define DEFAULT_SHARE 2
/* Finding the default reads several files, which small work is spared. */
#define LEAST_DEFAULT_BYTES ((guint64) 16 << 20)

typedef struct
{
  gpointer value;
  GDestroyNotify free_value;
} Discarded;

static GPrivate current;

static void
clear_discarded (gpointer data)
{
  ((Discarded *) data)->free_value (((Discarded *) data)->value);
}

/* @cancellable: (nullable). @max_bytes: 0 for half of the memory that the process can still have */
void
fg_interrupt_begin (FgInterrupt *self, GCancellable *cancellable, guint64 max_bytes)
{
  *self = (FgInterrupt){ .cancellable = cancellable,
                         .max_bytes = max_bytes,
                         .discarded = g_array_new (FALSE, FALSE, sizeof (Discarded)) };
  g_array_set_clear_func (self->discarded, clear_discarded);
  fg_process_measure (&self->mapped_at_start, &self->resident_at_start);
  g_private_set (&current, self);
}

void
fg_interrupt_end (FgInterrupt *self)
{
  g_private_set (&current, NULL);
  g_clear_pointer (&self->discarded, g_array_unref);
}

/* Until fg_interrupt_resume(), loops run to their end. This is for work that other threads wait for. */
void
fg_interrupt_suspend (void)
{
  FgInterrupt *self = g_private_get (&current);

  if (self != NULL)
    self->n_suspensions++;
}

void
fg_interrupt_resume (void)
{
  FgInterrupt *self = g_private_get (&current);

  if (self != NULL)
    self->n_suspensions--;
}

static guint64
find_default_limit (const FgInterrupt *self)
{
  guint64 whole_bytes = fg_process_find_room (0);
  guint64 unused_bytes = whole_bytes - MIN (whole_bytes, self->resident_at_start);
  guint64 unmapped_bytes = fg_process_find_room (self->mapped_at_start);

  return MIN (unused_bytes, unmapped_bytes) / DEFAULT_SHARE + 1;
}

static void
measure_memory (FgInterrupt *self)
{
  guint64 mapped_bytes = 0;
  guint64 resident_bytes = 0;

  fg_process_measure (&mapped_bytes, &resident_bytes);

  guint64 growth = resident_bytes - MIN (resident_bytes, self->resident_at_start);
  if (self->max_bytes == 0 && growth > LEAST_DEFAULT_BYTES)
    self->max_bytes = find_default_limit (self);
  self->is_over_limit = self->max_bytes > 0 && growth > self->max_bytes;
  self->next_measure_us = g_get_monotonic_time () + MEASURE_PERIOD_US;
}

static gboolean
was_interrupted (const FgInterrupt *self)
{
  return self != NULL && self->n_suspensions == 0
         && (self->is_over_limit || g_cancellable_is_cancelled (self->cancellable));
}

/* Once this is true, it stays so. */
gboolean
fg_is_interrupted (void)
{
  FgInterrupt *self = g_private_get (&current);

  if (self != NULL && !self->is_over_limit && g_get_monotonic_time () >= self->next_measure_us)
    measure_memory (self);
  return was_interrupted (self);
}

/* Fills an empty @cache that threads share, unless the making of @value may have been interrupted.
 * @value: (transfer full)
 * Returns: (transfer none): what the cache holds; or else @value, which lasts until fg_interrupt_end(). */
gpointer
fg_interrupt_offer_to_cache (gpointer *cache, gpointer value, GDestroyNotify free_value)
{
  FgInterrupt *self = g_private_get (&current);

  if (was_interrupted (self))
    {
      g_array_append_vals (self->discarded, &(Discarded){ value, free_value }, 1);
      return value;
    }
  if (!g_atomic_pointer_compare_and_exchange (cache, NULL, value))
    free_value (value);
  return g_atomic_pointer_get (cache);
}
