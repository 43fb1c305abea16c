/* Ends a thread's long loops early, once their work is cancelled or has taken too much memory.
 *
 * An interrupted loop leaves a result that is well formed but wrong, such as an empty tree. Whoever began the
 * FgInterrupt must throw that away, and it must never enter a cache. A thread that began none is never
 * interrupted. */
#pragma once

#include <gio/gio.h>

#define FG_STEPS_BETWEEN_POLLS 4096

typedef struct
{
  GCancellable *cancellable; /* (nullable) */
  guint64 max_bytes;         /* that the process may grow by; 0 until the default is known */
  gboolean is_over_limit;

  /*< private >*/
  guint64 mapped_at_start;
  guint64 resident_at_start;
  gint64 next_measure_us;
  guint n_suspensions;
  GArray *discarded;
} FgInterrupt;

void fg_interrupt_begin (FgInterrupt *self, GCancellable *cancellable, guint64 max_bytes);
void fg_interrupt_end (FgInterrupt *self);
void fg_interrupt_suspend (void);
void fg_interrupt_resume (void);

gboolean fg_is_interrupted (void);
gpointer fg_interrupt_offer_to_cache (gpointer *cache, gpointer value, GDestroyNotify free_value);

/* For a loop's condition. It looks at the first step, and then now and again. */
static inline gboolean
fg_is_interrupted_at (gsize step)
{
  return step % FG_STEPS_BETWEEN_POLLS == 0 && fg_is_interrupted ();
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgInterrupt, fg_interrupt_end)
