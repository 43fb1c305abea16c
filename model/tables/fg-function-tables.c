/* The tables of what ran: functions, groups and the call tree. */
#include <glib/gi18n.h>

#include "fg-call-tree-filter.h"
#include "fg-frame-stats.h"
#include "fg-table-registry.h"
#include "fg-typical-frames.h"

static const FgColumn place_columns[] = {
  { "track", N_ ("Thread"), "", FG_COLUMN_TEXT },
  { "depth", N_ ("Depth"), "", FG_COLUMN_ID },
};

static const FgColumn function_columns[] = {
  { "name", N_ ("Name"), "", FG_COLUMN_TEXT },
  { "file", N_ ("File"), "", FG_COLUMN_TEXT },
  { "line", N_ ("Line"), "", FG_COLUMN_ID },
  { "group", N_ ("Group"), "", FG_COLUMN_TEXT },
  /* Translators: time in a function itself, without what it calls */
  { "self_ms", N_ ("Self"), "ms", FG_COLUMN_NUMBER },
  /* Translators: time in a function and all that it calls */
  { "total_ms", N_ ("Total"), "ms", FG_COLUMN_NUMBER },
  { "self_pct", N_ ("Self"), "%", FG_COLUMN_NUMBER },
  { "total_pct", N_ ("Total"), "%", FG_COLUMN_NUMBER },
  { "calls", N_ ("Calls"), "", FG_COLUMN_COUNT },
  { "self_samples", N_ ("Self Samples"), "", FG_COLUMN_COUNT },
  { "total_samples", N_ ("Total Samples"), "", FG_COLUMN_COUNT },
  { "mean_ms", N_ ("Mean"), "ms", FG_COLUMN_NUMBER },
  { "min_ms", N_ ("Min"), "ms", FG_COLUMN_NUMBER },
  { "max_ms", N_ ("Max"), "ms", FG_COLUMN_NUMBER },
  { "self_per_frame_ms", N_ ("Self/Frame"), "ms", FG_COLUMN_NUMBER },
  { "calls_per_frame", N_ ("Calls/Frame"), "", FG_COLUMN_NUMBER },
  /* Translators: time on the main thread */
  { "main_ms", N_ ("Main"), "ms", FG_COLUMN_NUMBER },
  /* Translators: time on worker threads */
  { "worker_ms", N_ ("Worker"), "ms", FG_COLUMN_NUMBER },
  /* Translators: self time beyond what as many usual frames would take */
  { "extra_ms", N_ ("Extra"), "ms", FG_COLUMN_CHANGE },
};

/* For formats whose cycles have a budget: the same times as shares of it. */
static const FgColumn load_columns[] = {
  { "total_load_pct", N_ ("Total Load"), "%", FG_COLUMN_NUMBER },
  { "mean_load_pct", N_ ("Mean Load"), "%", FG_COLUMN_NUMBER },
  { "min_load_pct", N_ ("Min Load"), "%", FG_COLUMN_NUMBER },
  { "max_load_pct", N_ ("Max Load"), "%", FG_COLUMN_NUMBER },
};

/* What figures are divided by. */
typedef struct
{
  double busy_ns;
  double samples;
  double capacity_ns;
  double frames;
} Bases;

/* Says where the figures are not those of the selection. Returns: how many frames they are of. */
double
fg_remark_on_coverage (FgTable *table, FgScope *scope)
{
  double frames = fg_scope_weigh_frames (scope);

  for (guint32 i = 0; i < scope->profile->n_tracks; i++)
    {
      const FgTrack *track = &scope->profile->tracks[i];

      if (!fg_scope_counts_track (scope, i))
        continue;
      if (track->kind == FG_TRACK_SUMMARY)
        {
          if (fg_selection_get_length_ns (scope->selection, scope->profile) < scope->profile->duration_ns
              && frames < (double) scope->frames->n_frames + (scope->frames->n_frames == 0))
            fg_table_add_remark (table,
                                 _ ("Whole capture: this profile has these figures for no smaller range"));
          return (double) scope->frames->n_frames;
        }
      if (track->is_partial)
        {
          FgFrameStats stats = fg_frame_stats_measure (scope);
          double share = fg_ratio (100 * fg_add_known (fg_scope_get_tree (scope)->denominators.busy_ns, 0),
                                   stats.mean_ns * (double) stats.n_frames);

          fg_table_add_remark (table,
                               _ ("Spikes only: their lists cover %.0f%% of the selection’s cost. The rest "
                                  "is recorded for the whole capture alone"),
                               fg_add_known (share, 0));
          return NAN;
        }
    }
  return frames;
}

static FgTable *
start_table (FgScope *scope, gboolean is_tree, Bases *denominators)
{
  FgTable *table = fg_table_new (place_columns, is_tree ? G_N_ELEMENTS (place_columns) : 0);

  for (gsize i = 0; i < G_N_ELEMENTS (function_columns); i++)
    fg_table_add_column (table, &function_columns[i]);
  *denominators =
      (Bases){ fg_scope_get_tree (scope)->denominators.busy_ns,
               fg_scope_get_tree (scope)->denominators.samples,
               fg_scope_get_tree (scope)->denominators.capacity_ns, fg_remark_on_coverage (table, scope) };
  for (gsize i = 0; denominators->capacity_ns > 0 && i < G_N_ELEMENTS (load_columns); i++)
    fg_table_add_column (table, &load_columns[i]);
  return table;
}

static void
put_function (FgTable *table, const FgSymbol *symbol, const FgFigures *figures, double typical_ns,
              const Bases *denominators)
{
  fg_table_put_text (table, symbol->name);
  fg_table_put_text (table, symbol->file);
  fg_table_put_number (table, symbol->line > 0 ? symbol->line : (double) NAN);
  fg_table_put_text (table, symbol->group);

  gboolean has_times = !isnan (denominators->busy_ns);
  double whole = has_times ? denominators->busy_ns : denominators->samples;
  const double numbers[] = {
    figures->self_ns / 1e6,
    figures->total_ns / 1e6,
    fg_ratio (100 * (has_times ? figures->self_ns : figures->self_samples), whole),
    fg_ratio (100 * (has_times ? figures->total_ns : figures->total_samples), whole),
    figures->calls,
    figures->self_samples,
    figures->total_samples,
    fg_figures_get_mean_ns (figures) / 1e6,
    figures->min_ns / 1e6,
    figures->max_ns / 1e6,
    fg_ratio (figures->self_ns / 1e6, denominators->frames),
    fg_ratio (figures->calls, denominators->frames),
    figures->main_ns / 1e6,
    figures->worker_ns / 1e6,
    round (figures->self_ns - typical_ns) / 1e6,
  };
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    fg_table_put_number (table, numbers[i]);

  const double loads[] = { fg_ratio (figures->total_ns, denominators->capacity_ns),
                           fg_ratio (figures->load_sum, figures->calls), figures->min_load,
                           figures->max_load };
  for (gsize i = 0; denominators->capacity_ns > 0 && i < G_N_ELEMENTS (loads); i++)
    fg_table_put_number (table, 100 * loads[i]);
}

static void
sort_by (FgTable *table, const char *id, gboolean ascending)
{
  guint column = 0;

  if (fg_table_find_column (table, id, &column) && !fg_table_column_is_empty (table, column))
    fg_table_sort (table, column, ascending);
}

static FgSymbol
describe_row (const FgSymbol *member, FgGrouping grouping)
{
  if (grouping == FG_BY_GROUP)
    return (FgSymbol){ .name = member->group != NULL ? member->group : NC_ ("name", "(none)"),
                       .group = member->group };
  if (grouping == FG_BY_FILE)
    return (FgSymbol){ .name = member->file != NULL ? member->file : NC_ ("name", "(none)"),
                       .file = member->file,
                       .group = member->family != NULL ? member->group : NULL };
  return *member;
}

static guint64
identify_row (const FgProfile *profile, guint32 member, FgGrouping grouping)
{
  FgSymbol symbol = describe_row (&profile->symbols[member], grouping);

  /* Both are interned, so within a profile the address stands for the text. */
  if (grouping != FG_BY_FUNCTION)
    return GPOINTER_TO_SIZE (symbol.name) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)
           + GPOINTER_TO_SIZE (symbol.group);
  return member;
}

static guint32
number_row (FgPairMap *numbers, guint64 id, guint32 fresh)
{
  return fg_pair_map_intern (numbers, (guint32) (id >> 32), (guint32) id, fresh);
}

static FgTable *
make_flat_table (FgScope *scope, FgGrouping grouping)
{
  Bases denominators;
  FgTable *table = start_table (scope, FALSE, &denominators);
  g_autoptr (GArray) rows = fg_call_tree_flatten (fg_scope_get_tree (scope), grouping);
  double scale = NAN;
  const FgCallTree *usual = fg_scope_get_typical_tree (scope, &scale);
  g_autoptr (GArray) usual_rows =
      usual != NULL ? fg_call_tree_flatten (usual, grouping) : g_array_new (FALSE, FALSE, 1);
  g_auto (FgPairMap) usual_numbers = { 0 };

  for (guint i = 0; i < usual_rows->len; i++)
    number_row (&usual_numbers,
                identify_row (scope->profile, g_array_index (usual_rows, FgFlatRow, i).symbol, grouping), i);
  for (guint i = 0; i < rows->len; i++)
    {
      const FgFlatRow *flat = &g_array_index (rows, FgFlatRow, i);
      FgSymbol symbol = describe_row (&scope->profile->symbols[flat->symbol], grouping);
      FgRow *row = fg_table_add_row (table);

      row->symbol = grouping == FG_BY_FUNCTION ? flat->symbol : FG_NONE;
      row->id = identify_row (scope->profile, flat->symbol, grouping);

      guint32 twin = number_row (&usual_numbers, row->id, usual_rows->len);
      put_function (
          table, &symbol, &flat->figures,
          scale * (twin < usual_rows->len ? g_array_index (usual_rows, FgFlatRow, twin).figures.self_ns : 0),
          &denominators);
    }
  sort_by (table, "name", TRUE);
  if (isnan (denominators.busy_ns))
    sort_by (table, "mean_ms", FALSE);
  sort_by (table, isnan (denominators.busy_ns) ? "self_samples" : "self_ms", FALSE);
  return table;
}

FgTable *
fg_make_functions_table (FgScope *scope)
{
  return make_flat_table (scope, FG_BY_FUNCTION);
}

FgTable *
fg_make_groups_table (FgScope *scope)
{
  return make_flat_table (scope, FG_BY_GROUP);
}

FgTable *
fg_make_files_table (FgScope *scope)
{
  return make_flat_table (scope, FG_BY_FILE);
}

FgTable *
fg_make_tree_table (FgScope *scope)
{
  Bases denominators;
  FgTable *table = start_table (scope, TRUE, &denominators);
  g_autoptr (FgCallTree) tree = fg_scope_shape_tree (scope, fg_scope_get_tree (scope), FALSE);
  double scale = NAN;
  const FgCallTree *plain_usual = fg_scope_get_typical_tree (scope, &scale);
  g_autoptr (FgCallTree) usual = plain_usual != NULL ? fg_scope_shape_tree (scope, plain_usual, FALSE) : NULL;
  g_autofree double *typical_ns = usual != NULL ? fg_call_tree_match (tree, usual, scale, TRUE) : NULL;

  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      const FgCallTreeNode *node = &tree->nodes[i];
      FgRow *row = fg_table_add_row (table);

      row->id = node->id;
      row->depth = node->depth;
      row->weight = node->width;
      row->symbol = node->symbol;
      fg_table_put_text (table, node->track != FG_NONE ? scope->profile->tracks[node->track].name : NULL);
      fg_table_put_number (table, node->depth);
      put_function (table, &scope->profile->symbols[node->symbol], &node->figures,
                    typical_ns != NULL ? typical_ns[i] : (double) NAN, &denominators);
    }
  for (guint32 i = 0; tree->max_callers > 0 && i < tree->n_nodes; i++)
    if (tree->nodes[i].depth == tree->max_callers)
      {
        fg_table_add_remark (table, _ ("Only the nearest %d callers are shown"), (gint) tree->max_callers);
        break;
      }
  return table;
}
