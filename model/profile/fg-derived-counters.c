#include "fg-derived-counters.h"

#include <glib/gi18n.h>
#include <string.h>

/* A point is a second, unless that would make more points than this; then it is several. */
#define MAX_POINTS 1000000
#define MAX_STEPS 20000

typedef struct
{
  GPtrArray *series; /* const FgCounter * */
  GPtrArray *blocks; /* what the derived ones are made of */
  gint64 step_ns;
  gsize n_steps;
} Store;

static void
free_store (gpointer data)
{
  Store *store = data;

  g_ptr_array_unref (store->series);
  g_ptr_array_unref (store->blocks);
  g_free (store);
}

static gpointer
keep (Store *store, gpointer block)
{
  g_ptr_array_add (store->blocks, block);
  return block;
}

/* Returns: (transfer none): its points, all 0. */
static FgPoint *
add_share (Store *store, const FgProfile *profile, const char *name, const char *title)
{
  FgPoint *points = keep (store, g_new (FgPoint, store->n_steps));
  FgCounter counter = { .name = keep (store, g_strconcat (name, " (derived)", NULL)),
                        .unit = "%",
                        .role = FG_ROLE_CPU,
                        .points = points,
                        .n_points = store->n_steps,
                        .title = keep (store, g_strdup (title)) };

  for (gsize i = 0; i < store->n_steps; i++)
    {
      gint64 start_ns = (gint64) i * store->step_ns;

      points[i] =
          (FgPoint){ start_ns, i + 1 < store->n_steps ? store->step_ns : profile->duration_ns - start_ns, 0 };
    }
  g_ptr_array_add (store->series, keep (store, g_memdup2 (&counter, sizeof counter)));
  return points;
}

static void
spread (const Store *store, FgPoint *points, const FgSpan *span)
{
  FgRange range = { span->start_ns, fg_span_end_ns (span) };

  for (gsize i = MIN ((gsize) (MAX (range.start_ns, 0) / store->step_ns), store->n_steps - 1);
       i < store->n_steps && points[i].time_ns < range.end_ns; i++)
    points[i].value +=
        (double) fg_range_overlap_ns (range, points[i].time_ns, points[i].time_ns + points[i].length_ns);
}

static void
turn_into_percent (const Store *store, FgPoint *points)
{
  for (gsize i = 0; i < store->n_steps; i++)
    points[i].value = 100 * points[i].value / (double) points[i].length_ns;
}

static void
add_busy_share (Store *store, const FgProfile *profile, const FgTrack *track, GHashTable *uses)
{
  guint use = GPOINTER_TO_UINT (g_hash_table_lookup (uses, track->name)) + 1;
  g_autofree char *thread = use > 1 ? g_strdup_printf ("%s #%u", track->name, use) : g_strdup (track->name);
  g_autofree char *name = g_strconcat (thread, " busy", NULL);
  /* Translators: a series of the chart, worked out from samples or slices; %s is a thread */
  g_autofree char *title = g_strdup_printf (_ ("%s busy (derived)"), thread);
  FgPoint *points = add_share (store, profile, name, title);

  g_hash_table_insert (uses, (gpointer) track->name, GUINT_TO_POINTER (use));
  for (const FgSpan *span = track->spans; span < track->spans + track->row_starts[1]; span++)
    if (span->node != track->root)
      spread (store, points, span);
  turn_into_percent (store, points);
}

static gboolean
is_charted (const FgTrack *track)
{
  return track->is_default && track->kind == FG_TRACK_TIMED;
}

/* A collection stops several threads at once, so each second takes the thread that lost the most. */
static void
add_collection_share (Store *store, const FgProfile *profile)
{
  g_autofree guint8 *within = g_new0 (guint8, profile->n_nodes + 1);
  gboolean has_any = FALSE;

  for (guint32 i = 0; i < profile->n_nodes; i++)
    if (profile->nodes[i].parent != FG_NONE)
      {
        within[i] = within[profile->nodes[i].parent]
                    || (profile->symbols[profile->nodes[i].symbol].flags & FG_SYMBOL_GC) != 0;
        has_any |= within[i];
      }
  if (!has_any || !fg_profile_has_timed_tracks (profile))
    return;

  FgPoint *points = add_share (store, profile, "Garbage collection", _ ("Garbage collection (derived)"));
  g_autofree FgPoint *zeros = g_memdup2 (points, store->n_steps * sizeof *points);
  g_autofree FgPoint *own = g_new (FgPoint, store->n_steps);
  for (const FgTrack *track = profile->tracks; track < profile->tracks + profile->n_tracks; track++)
    {
      if (!is_charted (track))
        continue;
      memcpy (own, zeros, store->n_steps * sizeof *own);
      for (const FgSpan *span = track->spans; span < track->spans + track->n_spans; span++)
        if (within[span->node]
            && (track->layer == FG_LAYER_SAMPLES || !within[profile->nodes[span->node].parent]))
          spread (store, own, span);
      for (gsize i = 0; i < store->n_steps; i++)
        points[i].value = MAX (points[i].value, own[i].value);
    }
  turn_into_percent (store, points);
}

static void
add_derived (Store *store, const FgProfile *profile)
{
  g_autoptr (GHashTable) uses = g_hash_table_new (g_str_hash, g_str_equal);
  const FgTrack *main_track = fg_profile_find_track (profile, profile->frames->thread, FG_LAYER_DEFAULT);
  gint64 most_steps = CLAMP (MAX_POINTS / (profile->n_tracks + 1), 1, MAX_STEPS);

  store->step_ns = (profile->duration_ns / FG_SECOND / most_steps + 1) * FG_SECOND;
  /* A part of a second at the end joins the last whole second, because alone it would be noisy. */
  store->n_steps = (gsize) (MAX (profile->duration_ns - store->step_ns / 4, 0) / store->step_ns) + 1;
  if (main_track != NULL && is_charted (main_track))
    add_busy_share (store, profile, main_track, uses);
  add_collection_share (store, profile);
  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (is_charted (&profile->tracks[i]) && &profile->tracks[i] != main_track)
      add_busy_share (store, profile, &profile->tracks[i], uses);
}

/* Any thread may ask; the first does the work.
 * Returns: (transfer none) (element-type FgCounter): the profile's own first, less the hidden ones. */
const GPtrArray *
fg_profile_get_series (FgProfile *self)
{
  static GMutex mutex;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&mutex);
  Store *store = g_object_get_data (G_OBJECT (self), "fg-series");

  if (store != NULL)
    return store->series;
  store = g_new (Store, 1);
  *store = (Store){ .series = g_ptr_array_new (), .blocks = g_ptr_array_new_with_free_func (g_free) };
  for (guint32 i = 0; i < self->n_counters; i++)
    if (!self->counters[i].is_hidden)
      g_ptr_array_add (store->series, (gpointer) &self->counters[i]);
  if (fg_profile_has_timed_tracks (self) && self->duration_ns > 0)
    add_derived (store, self);
  g_object_set_data_full (G_OBJECT (self), "fg-series", store, free_store);
  return store->series;
}
