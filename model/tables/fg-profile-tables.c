/* The tables of what a profile holds: info, tracks and markers. */
#include <glib/gi18n.h>

#include "fg-aggregate.h"
#include "fg-table-kind.h"

static void
add_fact (FgTable *table, const char *key, const char *title, const char *text, double number)
{
  if (text == NULL && isnan (number))
    return;
  fg_table_add_row (table);
  fg_table_set_row_label (table, title);
  fg_table_put_text (table, key);
  fg_table_put_cell (table, (FgCell){ text, number });
}

static char *
dup_wall_clock (const FgProfile *profile)
{
  g_autoptr (GDateTime) epoch = g_date_time_new_from_unix_utc (0);
  gboolean is_known = profile->wall_clock_us >= 0 && profile->wall_clock_us < FG_TIME_LIMIT_NS;
  g_autoptr (GDateTime) start = is_known ? g_date_time_add (epoch, profile->wall_clock_us) : NULL;

  return start != NULL ? g_date_time_format_iso8601 (start) : NULL;
}

static double
count_samples (const FgProfile *profile)
{
  double count = (double) fg_profile_count_spans (profile, FG_LAYER_SAMPLES);

  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      const FgTrack *track = &profile->tracks[i];

      for (gsize k = 0; k < track->n_buckets; k++)
        for (gsize entry = 0; entry < track->buckets[k].n_entries; entry++)
          count = fg_add_known (count, track->entries[track->buckets[k].first_entry + entry].samples);
    }
  return count;
}

static FgTable *
make_info_table (const FgTableRequest *request)
{
  const FgScope *scope = request->scope;
  static const FgColumn columns[] = { { "key", N_ ("Property"), "", FG_COLUMN_TEXT },
                                      { "value", N_ ("Value"), "", FG_COLUMN_MIXED, FG_HOLDS_KEYWORDS } };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));
  const FgProfile *profile = scope->profile;
  g_autofree char *start = dup_wall_clock (profile);
  guint32 n_counters = 0;

  for (guint32 i = 0; i < profile->n_counters; i++)
    n_counters += !profile->counters[i].is_hidden;

  add_fact (table, "format", _ ("Format"), profile->format, NAN);
  add_fact (table, "label", _ ("Label"), profile->label, NAN);
  add_fact (table, "profiles", _ ("Runs in the file"), NULL, scope->n_profiles);
  add_fact (table, "start_time", _ ("Started"), start, NAN);
  add_fact (table, "duration_ms", _ ("Length (ms)"), NULL, fg_time_to_ms (profile->duration_ns));
  add_fact (table, "tracks", _ ("Tracks"), NULL, profile->n_tracks);
  add_fact (table, "frames", _ ("Frames"), NULL, (double) scope->frames->n_frames);
  if (scope->frames->n_frames > 0)
    {
      add_fact (table, "frame_source", _ ("Frames are marked by"), scope->frames->source, NAN);
      if (scope->frames->words->has_cost)
        add_fact (table, "frame_cost", _ ("A frame’s cost is its"), scope->frames->words->cost_keyword, NAN);
    }
  add_fact (table, "slices", _ ("Slices"), NULL, (double) fg_profile_count_spans (profile, FG_LAYER_SLICES));
  add_fact (table, "async_slices", _ ("Async slices"), NULL,
            (double) fg_profile_count_spans (profile, FG_LAYER_ASYNC));
  add_fact (table, "samples", _ ("Samples"), NULL, count_samples (profile));
  add_fact (table, "counters", _ ("Counters"), NULL, n_counters);
  add_fact (table, "markers", _ ("Markers"), NULL, (double) profile->n_markers);
  for (guint32 i = 0; i < profile->n_facts; i++)
    add_fact (table, profile->facts[i].key, profile->facts[i].title, profile->facts[i].text,
              profile->facts[i].number);
  return table;
}

static double
measure_idle_ms (const FgTrack *track, const FgSelection *selection)
{
  double sum_ns = 0;

  if (track->kind != FG_TRACK_TIMED || track->layer != FG_LAYER_SAMPLES)
    return NAN;
  for (gsize i = 0; i < selection->n_parts; i++)
    {
      gint64 idle_ns = 0;

      fg_track_get_covered_ns (track, selection->parts[i].range, &idle_ns);
      sum_ns += (double) idle_ns;
    }
  return sum_ns / 1e6;
}

/* @states: (nullable) */
static void
put_state_times (FgTable *table, const FgThreadStates *states, const FgSelection *selection)
{
  FgStateTimes times = states != NULL ? fg_selection_sum_states (selection, states) : (FgStateTimes){ 0 };

  for (guint state = FG_THREAD_RUNNING; state < FG_N_THREAD_STATES; state++)
    fg_table_put_number (table, states != NULL ? fg_time_to_ms (times.ns[state]) : (double) NAN);
}

/* Every track is listed, aggregated or not: this is where users learn the names and layers. */
static FgTable *
make_tracks_table (const FgTableRequest *request)
{
  const FgScope *scope = request->scope;
  static const FgColumn columns[] = {
    FG_NAME_COLUMN,
    { "layer", N_ ("Layer"), "", FG_COLUMN_TEXT, FG_HOLDS_KEYWORDS },
    { "kind", N_ ("Kind"), "", FG_COLUMN_TEXT, FG_HOLDS_KEYWORDS },
    { "busy_ms", N_ ("Busy"), "ms", FG_COLUMN_NUMBER },
    { "idle_ms", N_ ("Idle"), "ms", FG_COLUMN_NUMBER },
    { "process", N_ ("Process"), "", FG_COLUMN_TEXT, 0, 1 },
    { "aggregated", N_ ("Counted"), "", FG_COLUMN_COUNT, 0, 1 },
    { "running_ms", N_ ("Running"), "ms", FG_COLUMN_NUMBER },
    { "ready_ms", N_ ("Ready"), "ms", FG_COLUMN_NUMBER },
    { "blocked_ms", N_ ("Blocked"), "ms", FG_COLUMN_NUMBER },
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));
  FgProfile *profile = scope->profile;
  g_autofree guint8 *all = g_new (guint8, profile->n_tracks + 1);
  g_autofree double *busy_ns = g_new0 (double, profile->n_tracks + 1);

  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      all[i] = TRUE;
      busy_ns[i] = profile->tracks[i].n_spans > 0 ? 0 : (double) NAN;
    }

  g_autoptr (FgCallTree) tree = fg_aggregate_full (profile, scope->selection, all, FG_TIMES_ONLY);
  for (const FgCallTreeNode *node = tree->nodes; node < tree->nodes + tree->n_nodes; node++)
    if (!fg_symbol_is_container (&profile->symbols[node->symbol]))
      busy_ns[node->track] =
          fg_add_known (busy_ns[node->track], fg_call_tree_get_figures (tree, node).self_ns);
  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      const FgTrack *track = &profile->tracks[i];

      fg_table_add_row (table);
      fg_table_put_text (table, track->name);
      fg_table_put_text (table, fg_layer_to_string (track->layer));
      fg_table_put_text (table, fg_track_kind_to_string (track->kind));
      fg_table_put_number (table, busy_ns[i] / 1e6);
      fg_table_put_number (table, measure_idle_ms (track, scope->selection));
      fg_table_put_text (table, profile->threads[track->thread].process);
      fg_table_put_number (table, fg_scope_counts_track (scope, i));
      put_state_times (table, fg_profile_get_shown_states (profile, track), scope->selection);
    }
  fg_table_remark_on_coverage (table, scope);
  return table;
}

typedef struct
{
  FgProfile *profile;
  FgVector markers; /* gsize */
} MarkerRows;

static FgRow
describe_marker (gconstpointer data, guint index)
{
  const MarkerRows *self = data;
  FgRow row = FG_ROW_INIT (FG_VECTOR_AT (&self->markers, gsize, index));
  const FgMarker *marker = &self->profile->markers[row.id];

  row.range = (FgRange){ marker->start_ns, marker->start_ns + marker->length_ns };
  return row;
}

static FgCell
get_marker_cell (gconstpointer data, guint row, guint column)
{
  const MarkerRows *self = data;
  const FgMarker *marker = &self->profile->markers[FG_VECTOR_AT (&self->markers, gsize, row)];
  const FgCell cells[] = {
    { NULL, fg_time_to_ms (marker->start_ns) },
    { NULL, marker->length_ns > 0 ? fg_time_to_ms (marker->length_ns) : (double) NAN },
    { marker->name, NAN },
    { marker->thread != FG_NONE ? self->profile->threads[marker->thread].name : NULL, NAN },
  };

  return cells[column];
}

static void
free_marker_rows (gpointer data)
{
  MarkerRows *self = data;

  fg_vector_clear (&self->markers);
  g_object_unref (self->profile);
  g_free (self);
}

static FgTable *
make_markers_table (const FgTableRequest *request)
{
  const FgScope *scope = request->scope;
  static const FgColumn columns[] = {
    { "time_ms", N_ ("Time"), "ms", FG_COLUMN_NUMBER, FG_HOLDS_INSTANTS },
    { "duration_ms", N_ ("Length"), "ms", FG_COLUMN_NUMBER },
    FG_NAME_COLUMN,
    FG_THREAD_COLUMN,
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));
  static const FgRowSource source = { describe_marker, get_marker_cell, NULL, free_marker_rows };
  MarkerRows *rows = g_new (MarkerRows, 1);

  *rows = (MarkerRows){ g_object_ref (scope->profile), FG_VECTOR_INIT (gsize) };
  for (gsize i = 0; i < scope->profile->n_markers; i++)
    {
      const FgMarker *marker = &scope->profile->markers[i];

      if (fg_selection_touches (scope->selection, marker->start_ns, marker->start_ns + marker->length_ns)
          && fg_scope_counts_marker (scope, marker))
        FG_VECTOR_PUSH (&rows->markers, gsize) = i;
    }
  fg_table_set_source (table, &source, rows, (guint) rows->markers.len);
  return table;
}

const FgTableKind fg_info_table = {
  .id = "info",
  .title = N_ ("File Info"),
  .summary = N_ ("What the file is and holds"),
  .make = make_info_table,
  .beside = FG_BESIDE_NOTHING,
};

static gboolean
has_tracks (const FgTableRequest *request)
{
  return request->scope->profile->n_tracks > 0;
}

const FgTableKind fg_tracks_table = {
  .id = "tracks",
  .title = N_ ("Threads"),
  .summary = N_ ("Threads and their busy time"),
  .make = make_tracks_table,
  .is_available = has_tracks,
  .beside = FG_BESIDE_NOTHING,
};

static gboolean
has_markers (const FgTableRequest *request)
{
  return request->scope->profile->n_markers > 0;
}

const FgTableKind fg_markers_table = {
  .id = "markers",
  .title = N_ ("Markers"),
  .summary = N_ ("Labelled instants and spans"),
  .make = make_markers_table,
  .is_available = has_markers,
  .beside = FG_BESIDE_NOTHING,
};
