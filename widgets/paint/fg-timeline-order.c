#include "fg-timeline-order.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-timeline-links.h"

/* Up to this many tracks keep the file's order and their full height, so that nothing moves in a pan. */
#define FEW_TRACKS 8
/* The layout is made for every paint and hover, so it reads about this many spans of a row. */
#define MAX_PROBES 64

/* What brings a track or a thread to the top. Each may be FG_NONE. */
typedef struct
{
  guint32 frame_thread;
  guint32 wait_track; /* these three are of the selected hitch */
  guint32 cause_track;
  guint32 stalling_thread;
} Leaders;

/* The last order, with all that it depends on. A view lays itself out many times for one change. */
struct _FgTrackOrderCache
{
  GArray *entries; /* (nullable) */
  FgProfile *profile;
  guint8 *track_states;
  FgRange view;
  Leaders leaders;
};

static Leaders
find_leaders (const FgPaintState *state)
{
  const FgHitch *hitch = fg_timeline_find_hitch (state);

  if (hitch == NULL)
    return (Leaders){ state->scope->frames->thread, FG_NONE, FG_NONE, FG_NONE };
  return (Leaders){ state->scope->frames->thread, hitch->cause.via.track, hitch->cause.call.track,
                    hitch->stall.state != FG_THREAD_UNKNOWN ? hitch->stall.other_thread : FG_NONE };
}

static FgTrackRank
get_rank (const FgProfile *profile, const Leaders *leaders, guint32 index, guint8 flags)
{
  const FgTrack *track = &profile->tracks[index];
  gboolean has_frames = track->thread == leaders->frame_thread;

  if ((flags & FG_TRACK_PINNED) != 0)
    return FG_RANK_PINNED;
  if (has_frames && (track->is_default || track->layer == FG_LAYER_STATES))
    return FG_RANK_FRAME_THREAD_DEFAULT;
  if (index == leaders->wait_track)
    return FG_RANK_WAIT;
  if (index == leaders->cause_track || track->thread == leaders->stalling_thread)
    return FG_RANK_CAUSE;
  return has_frames ? FG_RANK_FRAME_THREAD_OTHER : FG_RANK_OTHER_THREAD;
}

/* Returns: how many rows reach down to the deepest slice in @view. Samples have all their rows or none. */
static guint32
count_rows_in_view (const FgTrack *track, FgRange view)
{
  for (guint32 row = track->n_rows; row-- > 0;)
    {
      FgSpanRange spans = fg_track_get_row (track, row, view);

      for (const FgSpan *span = spans.begin; span < spans.end; span++)
        if (span->node != track->root || span - spans.begin >= MAX_PROBES)
          return track->layer == FG_LAYER_SAMPLES ? track->height : row + 1;
    }
  return 0;
}

static gint64
measure_running_ns (const FgTrackEntry *entry, FgRange range)
{
  return entry->states != NULL ? fg_thread_states_sum (entry->states, range).ns[FG_THREAD_RUNNING] : 0;
}

/* The frames' process counts as the busiest, so that its threads follow the frames' own. */
static void
weigh_entries (GArray *entries, const FgScope *scope)
{
  const FgProfile *profile = scope->profile;
  g_autofree double *thread_ns = g_new0 (double, profile->n_threads);
  g_autoptr (GHashTable) busiest = g_hash_table_new (g_str_hash, g_str_equal); /* process → in @thread_ns */

  for (guint i = 0; i < entries->len; i++)
    {
      const FgTrackEntry *entry = &g_array_index (entries, FgTrackEntry, i);
      double *own = &thread_ns[entry->thread];
      const char *process = entry->process != NULL ? entry->process : "";
      const double *most = g_hash_table_lookup (busiest, process);

      /* An async slice may be pending for long while its thread does nothing. */
      if (profile->tracks[entry->track].layer != FG_LAYER_ASYNC)
        *own = fmax (*own, (double) profile->tracks[entry->track].busy_ns);
      *own = fmax (*own, (double) measure_running_ns (entry, FG_RANGE_ALL));
      if (entry->thread == scope->frames->thread)
        *own = INFINITY;
      if (most == NULL || *own > *most)
        g_hash_table_insert (busiest, (gpointer) process, own);
    }
  for (guint i = 0; i < entries->len; i++)
    {
      FgTrackEntry *entry = &g_array_index (entries, FgTrackEntry, i);

      entry->thread_ns = thread_ns[entry->thread];
      entry->process_ns =
          *(const double *) g_hash_table_lookup (busiest, entry->process != NULL ? entry->process : "");
    }
}

static int
compare_ranks (gconstpointer first, gconstpointer second)
{
  return FG_COMPARE (((const FgTrackEntry *) first)->rank, ((const FgTrackEntry *) second)->rank);
}

static int
compare_by_work (gconstpointer first, gconstpointer second)
{
  const FgTrackEntry *a = first;
  const FgTrackEntry *b = second;

  if (a->rank != b->rank)
    return compare_ranks (a, b);
  if (a->process_ns != b->process_ns)
    return FG_COMPARE (b->process_ns, a->process_ns);
  if (a->process != b->process && g_strcmp0 (a->process, b->process) != 0)
    return g_strcmp0 (a->process, b->process);
  return FG_COMPARE (b->thread_ns, a->thread_ns);
}

/* The first group needs no title, as every heading names its process too. */
static void
add_titles (GArray *entries)
{
  for (guint i = 1; i < entries->len; i++)
    {
      FgTrackEntry *entry = &g_array_index (entries, FgTrackEntry, i);

      if (entry->rank == FG_RANK_EMPTY_IN_VIEW && entry[-1].rank != entry->rank)
        entry->title = _ ("Threads with nothing in view");
      else if (entry->rank == FG_RANK_OTHER_THREAD && g_strcmp0 (entry->process, entry[-1].process) != 0)
        entry->title = entry->process;
    }
}

static GArray *
list_in_order (const FgPaintState *state, const Leaders *leaders)
{
  const FgProfile *profile = state->scope->profile;
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (FgTrackEntry));

  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      const FgTrack *track = &profile->tracks[i];
      guint8 flags = state->track_states != NULL ? state->track_states[i] : 0;
      FgTrackEntry entry = { .track = i,
                             .rank = get_rank (profile, leaders, i, flags),
                             .n_rows = track->height,
                             .process = profile->threads[track->thread].process,
                             .thread = track->thread,
                             .states = fg_profile_get_shown_states (profile, track) };
      gboolean is_filtered_out = (flags & FG_TRACK_FILTERED_OUT) != 0 && entry.rank != FG_RANK_PINNED;

      if (track->kind == FG_TRACK_TIMED && (flags & FG_TRACK_HIDDEN) == 0 && !is_filtered_out)
        g_array_append_val (entries, entry);
    }
  if (entries->len <= FEW_TRACKS)
    {
      g_array_sort (entries, compare_ranks);
      return entries;
    }
  for (guint i = 0; i < entries->len; i++)
    {
      FgTrackEntry *entry = &g_array_index (entries, FgTrackEntry, i);

      entry->n_rows = count_rows_in_view (&profile->tracks[entry->track], state->view);
      if (entry->n_rows == 0 && entry->rank == FG_RANK_OTHER_THREAD
          && measure_running_ns (entry, state->view) == 0)
        entry->rank = FG_RANK_EMPTY_IN_VIEW;
    }
  weigh_entries (entries, state->scope);
  g_array_sort (entries, compare_by_work);
  add_titles (entries);
  return entries;
}

/* Returns: (transfer full) */
FgTrackOrderCache *
fg_track_order_cache_new (void)
{
  return g_new0 (FgTrackOrderCache, 1);
}

static void
clear_cache (FgTrackOrderCache *self)
{
  g_clear_pointer (&self->entries, g_array_unref);
  g_clear_object (&self->profile);
  g_clear_pointer (&self->track_states, g_free);
}

void
fg_track_order_cache_free (FgTrackOrderCache *self)
{
  clear_cache (self);
  g_free (self);
}

static gboolean
is_cached (const FgTrackOrderCache *self, const FgPaintState *state, const Leaders *leaders)
{
  return self->profile == state->scope->profile && self->view.start_ns == state->view.start_ns
         && self->view.end_ns == state->view.end_ns && memcmp (&self->leaders, leaders, sizeof *leaders) == 0
         && memcmp (self->track_states, state->track_states, self->profile->n_tracks) == 0;
}

/* The frames' own thread comes first, and next to it the track with the selected hitch's cause. Where there
 * are many tracks, the rest are grouped by process, the busiest first, and are as tall as what is in view.
 * Returns: (transfer full) (element-type FgTrackEntry): it may be shared, and must not be changed. */
GArray *
fg_timeline_order_tracks (const FgPaintState *state)
{
  FgProfile *profile = state->scope->profile;
  FgTrackOrderCache *cache = state->track_order;
  Leaders leaders = find_leaders (state);

  if (cache == NULL || state->track_states == NULL || profile->n_tracks == 0)
    return list_in_order (state, &leaders);
  if (!is_cached (cache, state, &leaders))
    {
      clear_cache (cache);
      *cache =
          (FgTrackOrderCache){ list_in_order (state, &leaders), g_object_ref (profile),
                               g_memdup2 (state->track_states, profile->n_tracks), state->view, leaders };
    }
  return g_array_ref (cache->entries);
}
