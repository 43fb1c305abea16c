#include "fg-frame-set.h"

#include <string.h>

#include "fg-order-stats.h"
#include "fg-profile.h"
#include "fg-vector.h"

/* Returns: (transfer full): a set with no frames yet. */
FgFrameSet *
fg_frame_set_new (const char *source, FgCostKind cost_kind, guint32 thread)
{
  FgFrameSet *self = g_atomic_rc_box_new0 (FgFrameSet);

  self->source = g_strdup (source);
  self->cost_kind = cost_kind;
  self->words = fg_frame_words_get (cost_kind);
  self->thread = thread;
  self->storage = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  return self;
}

/* Returns: (transfer full): @self. */
FgFrameSet *
fg_frame_set_ref (FgFrameSet *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_set (gpointer data)
{
  FgFrameSet *self = data;

  g_free (self->source);
  g_free (self->typical);
  g_ptr_array_unref (self->storage);
}

void
fg_frame_set_unref (FgFrameSet *self)
{
  g_atomic_rc_box_release_full (self, clear_set);
}

static gsize
count_starting_before (const FgFrameSet *self, gint64 time_ns)
{
  return fg_count_before (self->frames, self->n_frames, sizeof (FgFrame), time_ns);
}

/**
 * fg_frame_set_find:
 * @first: (out): the index of the first of them
 *
 * Returns: how many frames touch @range
 */
gsize
fg_frame_set_find (const FgFrameSet *self, FgRange range, gsize *first)
{
  *first = count_starting_before (self, range.start_ns);
  if (range.end_ns <= range.start_ns)
    return 0;
  if (*first > 0 && self->frames[*first - 1].end_ns > range.start_ns)
    (*first)--;
  return count_starting_before (self, range.end_ns) - *first;
}

/* Returns: the index of the frame at @time_ns, or else of the nearest. The set must have frames. */
gsize
fg_frame_set_get_nearest (const FgFrameSet *self, gint64 time_ns)
{
  gsize next = count_starting_before (self, time_ns + 1);

  if (next == 0)
    return 0;
  if (next < self->n_frames
      && self->frames[next].start_ns - time_ns < time_ns - self->frames[next - 1].end_ns)
    return next;
  return next - 1;
}

/* Fills in the busy time of @frames from the thread of @set, and their cost too if the set's cost is busy
 * time. */
void
fg_frames_measure_busy (const FgFrameSet *set, FgFrame *frames, gsize n_frames, const FgProfile *profile)
{
  gboolean is_cost = set->cost_kind == FG_COST_BUSY_TIME;
  const FgTrack *track = is_cost ? fg_profile_find_track (profile, set->thread, FG_LAYER_SLICES) : NULL;

  if (track == NULL)
    track = fg_profile_find_track (profile, set->thread, FG_LAYER_DEFAULT);
  for (gsize i = 0; i < n_frames; i++)
    {
      if (track != NULL && track->kind == FG_TRACK_TIMED)
        frames[i].busy_ns =
            fg_track_get_covered_ns (track, (FgRange){ frames[i].start_ns, frames[i].end_ns }, NULL);
      if (is_cost)
        frames[i].cost_ns = frames[i].busy_ns;
    }
}

typedef struct
{
  guint32 thread;
  gboolean is_slice;
  FgRange range;
} Mark;

static gboolean
name_matches (const FgFrameRule *rule, const char *name)
{
  if (rule->match == FG_MATCH_ANY_CASE)
    return g_ascii_strcasecmp (name, rule->name) == 0;
  return strcmp (name, rule->name) == 0;
}

static gboolean
thread_matches (const FgProfile *profile, const FgFrameRule *rule, guint32 thread)
{
  return rule->thread_name == NULL
         || (thread != FG_NONE && strcmp (profile->threads[thread].name, rule->thread_name) == 0);
}

static void
collect_slices (const FgProfile *profile, const FgFrameRule *rule, GArray *marks)
{
  g_autofree guint8 *symbol_matches = g_new0 (guint8, profile->n_symbols + 1);
  g_autofree guint8 *node_matches = g_new0 (guint8, profile->n_nodes + 1);
  guint32 shallowest = FG_NONE;

  for (guint32 i = 0; i < profile->n_symbols; i++)
    symbol_matches[i] = (guint8) name_matches (rule, profile->symbols[i].name);
  for (guint32 i = 0; i < profile->n_nodes; i++)
    if (profile->nodes[i].symbol != FG_NONE && symbol_matches[profile->nodes[i].symbol])
      {
        node_matches[i] = TRUE;
        shallowest = MIN (shallowest, profile->nodes[i].depth);
      }
  for (guint32 t = 0; t < profile->n_tracks && shallowest != FG_NONE; t++)
    {
      const FgTrack *track = &profile->tracks[t];

      if (track->layer == FG_LAYER_SAMPLES || !thread_matches (profile, rule, track->thread))
        continue;
      for (const FgSpan *span = track->spans; span != NULL && span < track->spans + track->n_spans; span++)
        if (node_matches[span->node])
          {
            Mark mark = { track->thread, TRUE, { span->start_ns, fg_span_end_ns (span) } };

            g_array_append_val (marks, mark);
          }
    }
}

static gint
compare_marks (gconstpointer first, gconstpointer second)
{
  const Mark *a = first;
  const Mark *b = second;

  if (a->thread != b->thread)
    return FG_COMPARE (a->thread, b->thread);
  if (a->range.start_ns != b->range.start_ns)
    return FG_COMPARE (a->range.start_ns, b->range.start_ns);
  return FG_COMPARE (b->range.end_ns, a->range.end_ns);
}

/* Keeps only the marks of the thread that has the most, and drops marks that are nested in an earlier mark.
 */
static void
keep_best_thread (GArray *marks)
{
  Mark *all = (Mark *) marks->data;
  guint kept = 0;
  guint run_start = 0;
  guint best_start = 0;
  guint best_count = 0;

  g_array_sort (marks, compare_marks);
  for (guint i = 0; i < marks->len; i++)
    {
      if (kept == 0 || all[i].thread != all[kept - 1].thread)
        run_start = kept;
      else if (all[i].range.start_ns == all[kept - 1].range.start_ns
               || (all[i].range.start_ns < all[kept - 1].range.end_ns
                   && all[i].range.end_ns <= all[kept - 1].range.end_ns))
        continue;
      all[kept++] = all[i];
      if (kept - run_start > best_count)
        {
          best_start = run_start;
          best_count = kept - run_start;
        }
    }
  g_array_set_size (marks, best_start + best_count);
  g_array_remove_range (marks, 0, best_start);
}

/**
 * fg_frame_set_new_by_rule:
 *
 * Frame n runs from mark n to mark n + 1. A last mark that is a slice makes a last frame.
 *
 * Returns: (transfer full) (nullable): the frames, or NULL if @rule gives none
 */
FgFrameSet *
fg_frame_set_new_by_rule (const FgProfile *profile, const FgFrameRule *rule)
{
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  g_auto (FgVector) frames = FG_VECTOR_INIT (FgFrame);

  if (!rule->markers_only)
    collect_slices (profile, rule, marks);
  gboolean has_slices = marks->len > 0;
  for (gsize i = 0; i < profile->n_markers && !has_slices; i++)
    {
      const FgMarker *marker = &profile->markers[i];
      Mark mark = { marker->thread,
                    marker->length_ns > 0,
                    { marker->start_ns, marker->start_ns + marker->length_ns } };

      if (name_matches (rule, marker->name) && thread_matches (profile, rule, marker->thread))
        g_array_append_val (marks, mark);
    }
  keep_best_thread (marks);

  const Mark *all = (const Mark *) marks->data;
  for (guint i = 0; i < marks->len; i++)
    if (i + 1 < marks->len)
      FG_VECTOR_PUSH (&frames, FgFrame) = FG_FRAME_INIT (all[i].range.start_ns, all[i + 1].range.start_ns);
    else if (all[i].is_slice)
      FG_VECTOR_PUSH (&frames, FgFrame) = FG_FRAME_INIT (all[i].range.start_ns, all[i].range.end_ns);
  if (frames.len == 0)
    return NULL;

  FgFrameSet *self = fg_frame_set_new (rule->name, rule->cost_kind, all[0].thread);
  if (fg_profile_find_track (profile, self->thread, FG_LAYER_DEFAULT) == NULL)
    self->cost_kind = FG_COST_FRAME_TIME; /* nothing to measure busy time by */
  fg_frames_measure_busy (self, frames.data, frames.len, profile);
  self->n_frames = frames.len;
  self->frames = fg_vector_share (&frames, self->storage);
  return self;
}

static gint
compare_candidates (gconstpointer first, gconstpointer second)
{
  const FgFrameCandidate *a = first;
  const FgFrameCandidate *b = second;

  return a->count != b->count ? FG_COMPARE (b->count, a->count) : strcmp (a->name, b->name);
}

static void
count_name (GHashTable *counts, const char *name, gsize count)
{
  count += GPOINTER_TO_SIZE (g_hash_table_lookup (counts, name));
  g_hash_table_insert (counts, (gpointer) name, GSIZE_TO_POINTER (count));
}

/* Returns: (transfer full) (element-type FgFrameCandidate): the slices and markers that repeat, most
 * frequent first. The names belong to @profile. */
GArray *
fg_frame_set_list_candidates (const FgProfile *profile)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (FgFrameCandidate));
  g_autofree gsize *calls = g_new0 (gsize, profile->n_nodes + 1);
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTableIter iter;
  gpointer name = NULL;
  gpointer count = NULL;

  for (guint32 t = 0; t < profile->n_tracks; t++)
    for (gsize i = 0; profile->tracks[t].layer != FG_LAYER_SAMPLES && i < profile->tracks[t].n_spans; i++)
      calls[profile->tracks[t].spans[i].node]++;
  for (guint32 i = 0; i < profile->n_nodes; i++)
    if (calls[i] > 0)
      count_name (counts, profile->symbols[profile->nodes[i].symbol].name, calls[i]);
  for (gsize i = 0; i < profile->n_markers; i++)
    count_name (counts, profile->markers[i].name, 1);

  g_hash_table_iter_init (&iter, counts);
  while (g_hash_table_iter_next (&iter, &name, &count))
    if (GPOINTER_TO_SIZE (count) > 1)
      {
        FgFrameCandidate candidate = { name, GPOINTER_TO_SIZE (count) };

        g_array_append_val (candidates, candidate);
      }
  g_array_sort (candidates, compare_candidates);
  return candidates;
}
