#include "fg-frame-rule.h"

#include <string.h>

#include "fg-order-stats.h"
#include "fg-profile.h"
#include "fg-vector.h"

#define MAX_NUMBER_DIGITS 18
#define MIN_GAME_FRAMES 3
#define MAX_GAME_PERIOD_NS (500 * FG_MS)

typedef struct
{
  guint32 thread;
  gboolean is_slice;
  FgRange range;
  const char *name;
} Mark;

/* Returns: (transfer none) (nullable): the number with which @name ends, if something comes before it. */
static const char *
find_number (const char *name)
{
  const char *end = name + strlen (name);
  const char *digits = end;

  while (digits > name && g_ascii_isdigit (digits[-1]))
    digits--;
  return digits > name && digits < end && end - digits <= MAX_NUMBER_DIGITS ? digits : NULL;
}

/* Returns: (transfer full) (nullable): "Frame #N" for "Frame #120"; NULL if @name ends with no number. */
char *
fg_dup_series_name (const char *name)
{
  const char *number = find_number (name);

  return number != NULL ? g_strdup_printf ("%.*sN", (int) (number - name), name) : NULL;
}

static gboolean
name_matches (const FgFrameRule *rule, const char *name)
{
  if (rule->match == FG_MATCH_NUMBERED)
    {
      gsize length = strlen (rule->name);

      return g_ascii_strncasecmp (name, rule->name, length) == 0 && find_number (name) == name + length;
    }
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

static gboolean
symbol_matches (const FgFrameRule *rule, const FgSymbol *symbol)
{
  return name_matches (rule, symbol->name)
         && (rule->group_prefix == NULL
             || (symbol->group != NULL && g_str_has_prefix (symbol->group, rule->group_prefix)));
}

/* Returns: (transfer full) (nullable): for each node, whether its function matches; NULL if none does. */
static guint8 *
match_nodes (const FgProfile *profile, const FgFrameRule *rule)
{
  g_autofree guint8 *is_match = g_new0 (guint8, profile->n_symbols + 1);

  for (guint32 i = 0; i < profile->n_symbols; i++)
    is_match[i] = (guint8) symbol_matches (rule, &profile->symbols[i]);
  if (memchr (is_match, TRUE, profile->n_symbols) == NULL)
    return NULL;

  guint8 *node_matches = g_new0 (guint8, profile->n_nodes + 1);
  for (guint32 i = 0; i < profile->n_nodes; i++)
    node_matches[i] = profile->nodes[i].symbol != FG_NONE && is_match[profile->nodes[i].symbol];
  return node_matches;
}

static void
collect_row (const FgProfile *profile, const FgTrack *track, guint32 row, const guint8 *node_matches,
             GArray *marks)
{
  for (gsize i = track->row_starts[row]; i < track->row_starts[row + 1]; i++)
    {
      const FgSpan *span = &track->spans[i];

      if (!node_matches[span->node])
        continue;

      Mark mark = { track->thread,
                    TRUE,
                    { span->start_ns, fg_span_end_ns (span) },
                    profile->symbols[profile->nodes[span->node].symbol].name };
      g_array_append_val (marks, mark);
    }
}

/* All slices of a row have one depth, so rows at depths where nothing matches are not read. */
static void
collect_slices (const FgProfile *profile, const FgFrameRule *rule, const guint8 *node_matches, GArray *marks)
{
  g_autofree guint8 *depth_matches = g_new0 (guint8, profile->n_nodes + 1);

  for (guint32 i = 0; i < profile->n_nodes; i++)
    depth_matches[profile->nodes[i].depth] |= node_matches[i];
  for (const FgTrack *track = profile->tracks; track < profile->tracks + profile->n_tracks; track++)
    {
      if (track->layer == FG_LAYER_SAMPLES || !thread_matches (profile, rule, track->thread))
        continue;
      for (guint32 row = 0; row < track->n_rows; row++)
        if (track->row_starts[row] < track->row_starts[row + 1]
            && depth_matches[profile->nodes[track->spans[track->row_starts[row]].node].depth])
          collect_row (profile, track, row, node_matches, marks);
    }
}

static void
collect_markers (const FgProfile *profile, const FgFrameRule *rule, GArray *marks)
{
  for (gsize i = 0; i < profile->n_markers; i++)
    {
      const FgMarker *marker = &profile->markers[i];
      Mark mark = { marker->thread,
                    marker->length_ns > 0,
                    { marker->start_ns, marker->start_ns + marker->length_ns },
                    marker->name };

      if (name_matches (rule, marker->name) && thread_matches (profile, rule, marker->thread))
        g_array_append_val (marks, mark);
    }
}

/* V8 records a garbage collection with no stack, though it interrupts a call. */
static gboolean
is_bare_collection (const FgProfile *profile, guint32 node)
{
  return profile->nodes[node].depth == 1
         && (profile->symbols[profile->nodes[node].symbol].flags & FG_SYMBOL_GC) != 0;
}

/* @is_inside: for each node, whether the function is on its stack */
static void
collect_runs (const FgProfile *profile, const FgTrack *track, const guint8 *is_inside, const char *name,
              GArray *marks)
{
  gboolean is_in_run = FALSE;

  for (const FgSpan *span = track->spans; span < track->spans + track->n_spans; span++)
    {
      if (is_in_run && span->start_ns > fg_span_end_ns (span - 1))
        is_in_run = FALSE;
      if (!is_inside[span->node])
        is_in_run = is_in_run && is_bare_collection (profile, span->node);
      else if (is_in_run)
        g_array_index (marks, Mark, marks->len - 1).range.end_ns = fg_span_end_ns (span);
      else
        {
          Mark mark = { track->thread, TRUE, { span->start_ns, fg_span_end_ns (span) }, name };

          g_array_append_val (marks, mark);
          is_in_run = TRUE;
        }
    }
}

/* @node_matches: comes back with the callees of each match set too */
static void
collect_samples (const FgProfile *profile, const FgFrameRule *rule, guint8 *node_matches, GArray *marks)
{
  for (guint32 i = 0; i < profile->n_nodes; i++)
    if (profile->nodes[i].parent != FG_NONE)
      node_matches[i] |= node_matches[profile->nodes[i].parent];
  for (const FgTrack *track = profile->tracks; track < profile->tracks + profile->n_tracks; track++)
    if (track->layer == FG_LAYER_SAMPLES && track->n_spans > 0
        && thread_matches (profile, rule, track->thread))
      collect_runs (profile, track, node_matches, rule->name, marks);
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

/* Returns: the median length of a frame. The set must have frames. */
gint64
fg_frame_set_measure_period_ns (const FgFrameSet *self)
{
  g_autofree gint64 *lengths_ns = g_new (gint64, self->n_frames);

  for (gsize i = 0; i < self->n_frames; i++)
    lengths_ns[i] = self->frames[i].end_ns - self->frames[i].start_ns;
  return fg_select_nth (lengths_ns, self->n_frames, self->n_frames / 2);
}

/* Numbers that do not count upwards are those of buffers, say, or of a stack's frames. */
static gboolean
has_game_pace (const FgFrameSet *self)
{
  gsize n_out_of_order = 0;

  for (gsize i = 1; i < self->n_frames; i++)
    n_out_of_order +=
        self->frames[i].number != FG_NO_TIME && self->frames[i].number <= self->frames[i - 1].number;
  return self->n_frames >= MIN_GAME_FRAMES && 10 * n_out_of_order < self->n_frames
         && fg_frame_set_measure_period_ns (self) <= MAX_GAME_PERIOD_NS;
}

/* Frame n runs from mark n to mark n + 1. A last mark that is a slice makes a last frame. */
static void
cut_frames (const GArray *marks, gboolean are_numbered, FgVector *frames)
{
  const Mark *all = (const Mark *) marks->data;

  for (guint i = 0; i < marks->len && (i + 1 < marks->len || all[i].is_slice); i++)
    {
      gint64 end_ns = i + 1 < marks->len ? all[i + 1].range.start_ns : all[i].range.end_ns;
      FgFrame frame = FG_FRAME_INIT (all[i].range.start_ns, end_ns);

      if (are_numbered)
        frame.number = g_ascii_strtoll (find_number (all[i].name), NULL, 10);
      FG_VECTOR_PUSH (frames, FgFrame) = frame;
    }
}

/* @n_slice_marks: how many of the thread's slices are marks */
static void
choose_thread_and_cost (FgFrameSet *self, const FgProfile *profile, const FgVector *frames,
                        gsize n_slice_marks)
{
  const FgTrack *track = fg_profile_find_track (profile, self->thread, FG_LAYER_DEFAULT);

  if (track == NULL)
    self->cost_kind = FG_COST_FRAME_TIME; /* nothing to measure busy time by */

  gboolean has_only_marks = track == NULL
                            || (track->layer == FG_LAYER_SLICES && track->kind == FG_TRACK_TIMED
                                && track->n_spans == n_slice_marks);
  if (has_only_marks && self->cost_kind == FG_COST_FRAME_TIME)
    fg_frames_adopt_working_thread (self, frames->data, frames->len, profile);
}

/* Returns: (transfer full) (nullable): the frames, or NULL if @rule gives none. */
FgFrameSet *
fg_frame_set_new_by_rule (const FgProfile *profile, const FgFrameRule *rule)
{
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  g_auto (FgVector) frames = FG_VECTOR_INIT (FgFrame);
  g_autofree guint8 *node_matches = rule->markers_only ? NULL : match_nodes (profile, rule);

  if (node_matches != NULL)
    collect_slices (profile, rule, node_matches, marks);

  gboolean has_slices = marks->len > 0;
  if (!has_slices && rule->group_prefix == NULL)
    collect_markers (profile, rule, marks);

  gboolean is_sampled = marks->len == 0 && rule->allows_samples && node_matches != NULL;
  if (is_sampled)
    collect_samples (profile, rule, node_matches, marks);
  keep_best_thread (marks);
  cut_frames (marks, rule->match == FG_MATCH_NUMBERED, &frames);
  /* One run of samples may hide any number of calls. */
  if (frames.len == 0 || (is_sampled && frames.len == 1))
    return NULL;

  const Mark *first = &g_array_index (marks, Mark, 0);
  g_autofree char *series = rule->match == FG_MATCH_NUMBERED ? fg_dup_series_name (first->name) : NULL;
  g_autoptr (FgFrameSet) self =
      fg_frame_set_new (series != NULL ? series : rule->name, rule->cost_kind, first->thread);

  choose_thread_and_cost (self, profile, &frames, has_slices ? marks->len : 0);
  fg_frames_measure_busy (self, frames.data, frames.len, profile);
  self->is_sampled = is_sampled;
  self->n_frames = frames.len;
  self->frames = fg_vector_share (&frames, self->storage);
  fg_frame_set_judge_display (self);
  return !rule->needs_game_pace || has_game_pace (self) ? g_steal_pointer (&self) : NULL;
}

/* The frames that a user means by @name: a recorded set; a slice, marker or sampled function; or else a
 * numbered series. "Frame #N", "Frame #" and "Frame" all name the series of "Frame #120".
 * Returns: (transfer full) (nullable) */
FgFrameSet *
fg_frame_set_new_by_name (const FgProfile *profile, const char *name)
{
  static const char *const separators[] = { "", " #", "#", " ", "_", "-" };

  for (guint32 i = 0; i < profile->n_named_frames; i++)
    if (strcmp (profile->named_frames[i].name, name) == 0)
      return fg_frame_set_new_for_named (profile, &profile->named_frames[i]);

  FgFrameRule rule = { .name = name, .allows_samples = TRUE, .cost_kind = FG_COST_FRAME_TIME };
  FgFrameSet *self = fg_frame_set_new_by_rule (profile, &rule);

  rule.match = FG_MATCH_NUMBERED;
  rule.allows_samples = FALSE;
  if (self == NULL && g_str_has_suffix (name, "N"))
    {
      g_autofree char *prefix = g_strndup (name, strlen (name) - 1);

      rule.name = prefix;
      self = fg_frame_set_new_by_rule (profile, &rule);
    }
  for (gsize i = 0; self == NULL && i < G_N_ELEMENTS (separators); i++)
    {
      g_autofree char *prefix = g_strconcat (name, separators[i], NULL);

      rule.name = prefix;
      self = fg_frame_set_new_by_rule (profile, &rule);
    }
  return self;
}
