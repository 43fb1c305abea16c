#include "fg-timeline-order.h"

#include <glib/gi18n.h>

#include "fg-timeline-links.h"

/* Up to this many tracks keep the file's order and their full height, so that nothing moves in a pan. */
#define FEW_TRACKS 8
/* The layout is made for every paint and hover, so it reads about this many spans of a row. */
#define MAX_PROBES 64

/* @hitch: (nullable): the selected one */
static FgTrackRank
get_rank (const FgScope *scope, const FgHitch *hitch, guint32 index, guint8 flags)
{
  const FgTrack *track = &scope->profile->tracks[index];
  gboolean has_frames = track->thread == scope->frames->thread;

  if ((flags & FG_TRACK_PINNED) != 0)
    return FG_RANK_PINNED;
  if (has_frames && (track->is_default || track->layer == FG_LAYER_STATES))
    return FG_RANK_FRAME_THREAD_DEFAULT;
  if (hitch != NULL && index == hitch->cause.via.track)
    return FG_RANK_WAIT;
  if (hitch != NULL && index == hitch->cause.call.track)
    return FG_RANK_CAUSE;
  if (hitch != NULL && hitch->stall.state != FG_THREAD_UNKNOWN && track->thread == hitch->stall.other_thread)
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
  if (g_strcmp0 (a->process, b->process) != 0)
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

/* The frames' own thread comes first, and next to it the track with the selected hitch's cause. Where there
 * are many tracks, the rest are grouped by process, the busiest first, and are as tall as what is in view.
 * Returns: (transfer full) (element-type FgTrackEntry) */
GArray *
fg_timeline_order_tracks (const FgPaintState *state)
{
  const FgProfile *profile = state->scope->profile;
  const FgHitch *hitch = fg_timeline_find_hitch (state);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (FgTrackEntry));

  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      const FgTrack *track = &profile->tracks[i];
      guint8 flags = state->track_states != NULL ? state->track_states[i] : 0;
      FgTrackEntry entry = { .track = i,
                             .rank = get_rank (state->scope, hitch, i, flags),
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
