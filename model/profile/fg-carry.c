#include "fg-carry.h"

#include <string.h>

struct _FgCarry
{
  GMutex mutex;
  GHashTable *results; /* the name and the kind of cost → Result */
};

typedef struct
{
  GBytes *bytes;
  gsize n_covered;
} Result;

static GQuark
carry_quark (void)
{
  return g_quark_from_static_string ("fg-carry");
}

static void
free_result (gpointer data)
{
  g_bytes_unref (((Result *) data)->bytes);
  g_free (data);
}

/* Returns: (transfer full) */
FgCarry *
fg_carry_new (void)
{
  FgCarry *self = g_atomic_rc_box_new0 (FgCarry);

  g_mutex_init (&self->mutex);
  self->results = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_result);
  return self;
}

static void
clear_carry (gpointer data)
{
  FgCarry *self = data;

  g_hash_table_unref (self->results);
  g_mutex_clear (&self->mutex);
}

void
fg_carry_unref (FgCarry *self)
{
  g_atomic_rc_box_release_full (self, clear_carry);
}

void
fg_carry_attach (FgCarry *self, FgProfile *snapshot)
{
  g_object_set_qdata_full (G_OBJECT (snapshot), carry_quark (), g_atomic_rc_box_acquire (self),
                           (GDestroyNotify) fg_carry_unref);
}

/* The functions below take NULL for a carry, which keeps nothing.
 * Returns: (transfer none) (nullable): NULL unless @frames are a snapshot's own, with any of their costs. */
FgCarry *
fg_carry_find (const FgProfile *profile, const FgFrameSet *frames)
{
  gboolean are_own =
      frames == profile->frames || (frames->times != NULL && frames->times == profile->frames->times);

  return are_own ? g_object_get_qdata (G_OBJECT (profile), carry_quark ()) : NULL;
}

static char *
dup_key (const FgFrameSet *frames, const char *name)
{
  return g_strdup_printf ("%s %u", name, frames->cost_kind);
}

/* @n_covered: (out): how many of @frames the result is of; 0 if there is none
 * Returns: (transfer full) (nullable) */
GBytes *
fg_carry_recall (FgCarry *self, const FgFrameSet *frames, const char *name, gsize *n_covered)
{
  *n_covered = 0;
  if (self == NULL)
    return NULL;

  g_autofree char *key = dup_key (frames, name);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->mutex);
  const Result *result = g_hash_table_lookup (self->results, key);

  /* A worker may still be on an earlier snapshot than another. */
  if (result == NULL || result->n_covered > frames->n_frames)
    return NULL;
  *n_covered = result->n_covered;
  return g_bytes_ref (result->bytes);
}

/* @result: (transfer none): of all of @frames */
void
fg_carry_keep (FgCarry *self, const FgFrameSet *frames, const char *name, GBytes *result)
{
  if (self == NULL)
    return;

  g_autofree char *key = dup_key (frames, name);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->mutex);
  const Result *old = g_hash_table_lookup (self->results, key);
  if (old == NULL || old->n_covered < frames->n_frames)
    g_hash_table_insert (self->results, g_steal_pointer (&key),
                         g_memdup2 (&(Result){ g_bytes_ref (result), frames->n_frames }, sizeof (Result)));
}

/* For running totals. @state: (inout): left as it is if none was kept. Returns: how many frames it covers. */
gsize
fg_carry_recall_struct (FgCarry *self, const FgFrameSet *frames, const char *name, gpointer state, gsize size)
{
  gsize n_covered = 0;
  g_autoptr (GBytes) kept = fg_carry_recall (self, frames, name, &n_covered);

  if (kept != NULL)
    memcpy (state, g_bytes_get_data (kept, NULL), size);
  return n_covered;
}

void
fg_carry_keep_struct (FgCarry *self, const FgFrameSet *frames, const char *name, gconstpointer state,
                      gsize size)
{
  g_autoptr (GBytes) copy = self != NULL ? g_bytes_new (state, size) : NULL;

  fg_carry_keep (self, frames, name, copy);
}
