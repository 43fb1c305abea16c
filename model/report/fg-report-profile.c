/* What a report says of one profile. It follows from what the profile has, and from its audience's pages. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-format.h"
#include "fg-frame-stats.h"
#include "fg-pages.h"
#include "fg-report-subjects.h"
#include "fg-report-table.h"
#include "fg-selection-text.h"
#include "fg-tiles.h"

#define MOST_OWN_FIGURES 4
#define MOST_GROUPS 6

typedef struct
{
  FgReport *report;
  FgTableRequest request;
  double frame_divisor;
} Draft;

static void
add_stat (FgReport *report, const GArray *stats, const char *key)
{
  const FgStat *stat = fg_stat_list_find (stats, key);

  if (stat != NULL && !isnan (stat->value))
    fg_report_add_figure (report, stat->title, fg_format_amount (stat->value, stat->unit));
}

/* Returns: (transfer full) (nullable): such as "5.33 ms", or "5.33 ms – 10.7 ms" if it changed. */
static char *
dup_budget (const FgScope *scope)
{
  double shortest_ns = NAN;
  double longest_ns = NAN;

  FG_FOR_EACH_FRAME (scope->selection, i)
    if (scope->frames->frames[i].cost_ns != FG_NO_TIME)
      {
        shortest_ns = fmin (shortest_ns, fg_scope_get_budget_ns (scope, &scope->frames->frames[i]));
        longest_ns = fmax (longest_ns, fg_scope_get_budget_ns (scope, &scope->frames->frames[i]));
      }
  if (isnan (shortest_ns))
    return NULL;

  g_autofree char *shortest = fg_format_duration (shortest_ns);
  g_autofree char *longest = fg_format_duration (longest_ns);
  return g_str_equal (shortest, longest) ? g_steal_pointer (&shortest)
                                         : g_strconcat (shortest, " – ", longest, NULL);
}

static void
add_tiles (FgReport *report, const FgScope *scope, gboolean with_figures)
{
  g_autoptr (GArray) tiles = fg_list_tiles (scope);

  for (guint i = 0; i < tiles->len; i++)
    {
      const FgTile *tile = &g_array_index (tiles, FgTile, i);

      if (tile->is_fact)
        fg_report_add_fact (report, tile->title, tile->value);
      else if (with_figures)
        fg_report_add_figure (report, tile->title, g_strdup (tile->value));
    }
}

static void
add_frame_figures (FgReport *report, const FgScope *scope, const GArray *stats)
{
  const FgFrameWords *words = scope->frames->words;
  FgFrameStats frames = fg_frame_stats_measure (scope);
  g_autofree char *budget = dup_budget (scope);

  add_tiles (report, scope, frames.n_frames > 1);
  if (words->cost_is_load)
    {
      add_stat (report, stats, "peak_load_pct");
      add_stat (report, stats, "mean_load_pct");
    }
  else if (frames.n_frames == 1)
    fg_report_add_figure (report, _ (words->cost_title), fg_format_duration (frames.max_ns));
  else
    {
      if (isnan (fg_stat_list_get (stats, "avg_fps")))
        add_stat (report, stats, "median_ms");
      add_stat (report, stats, "max_ms");
    }
  if (budget == NULL)
    return;
  if (frames.n_frames > 1)
    fg_report_add_figure (
        report, _ (words->over_budget_title),
        /* Translators: such as "3 of 600" */
        g_strdup_printf (_ ("%lu of %lu"), (gulong) frames.n_over_budget, (gulong) frames.n_frames));
  fg_report_add_fact (report, words->cost_is_load ? _ ("Buffer") : _ ("Budget"), budget);
}

static void
add_figures (FgReport *report, const FgScope *scope)
{
  g_autoptr (GArray) stats = fg_stat_list_measure (scope);

  if (!isnan (fg_stat_list_get (stats, "max_ms")))
    add_frame_figures (report, scope, stats);
  else
    for (guint32 i = 0; i < scope->profile->n_metrics && report->figures->len < MOST_OWN_FIGURES; i++)
      add_stat (report, stats, scope->profile->metrics[i].key);
}

static void
add_heading (FgReport *report, const FgScope *scope, const char *name)
{
  const FgProfile *profile = scope->profile;
  gsize n_frames = fg_selection_count_frames (scope->selection);
  g_autofree char *range = fg_selection_dup_description (scope->selection, scope->frames);
  g_autofree char *count = scope->frames->words->dup_count ((gulong) n_frames);
  g_autofree char *length =
      fg_format_duration ((double) fg_selection_get_length_ns (scope->selection, profile));
  g_autoptr (GString) subtitle = g_string_new (NULL);

  g_string_printf (subtitle, "%s · %s", profile->format_title, range);
  if (n_frames > 1)
    g_string_append_printf (subtitle, " · %s", count);
  if (n_frames != 1 && profile->duration_ns > 0)
    g_string_append_printf (subtitle, " · %s", length);
  fg_report_set_heading (report, name, subtitle->str);
  if (profile->comment != NULL)
    fg_report_add_fact (report, _ ("Comment"), profile->comment);
}

/* Returns: (transfer full) */
static FgTable *
make_table (const Draft *self, const char *id)
{
  return fg_table_kind_find (id)->make (&self->request);
}

static gboolean
is_periodic (const FgTable *table, guint row, gconstpointer data)
{
  return g_strcmp0 (fg_table_lookup (table, row, "kind").text, "periodic") == 0;
}

static void
add_hitches (const Draft *self)
{
  const FgScope *scope = self->request.scope;
  gboolean is_audio = scope->frames->words->cost_is_load;

  /* The answer has said all that there is of one frame. */
  if (!fg_request_has_frame_costs (&self->request) || fg_selection_count_frames (scope->selection) < 2)
    return;

  g_autoptr (FgTable) causes = make_table (self, "causes");
  if (is_audio)
    {
      guint column = 0;

      if (fg_table_find_column (causes, "hitches", &column))
        fg_table_present_column (causes, column, 0, N_ ("Dropouts"));
      fg_report_add_table (
          self->report, _ ("Causes of dropouts"), causes,
          &(FgReportTableOptions){ scope->profile, (const char *const[]){ "cause", "hitches", NULL } });
      return;
    }

  g_autoptr (FgTable) episodes = make_table (self, "episodes");
  fg_report_add_table (
      self->report, _ ("Causes of hitches"), causes,
      &(FgReportTableOptions){
          scope->profile, (const char *const[]){ "cause", "hitches", "excess_ms", "worst_frame", NULL } });
  fg_report_add_table (
      self->report, _ ("Hitches that come at a steady beat"), episodes,
      &(FgReportTableOptions){ scope->profile,
                               (const char *const[]){ "cause", "hitches", "period_frames", "frame",
                                                      "last_frame", "excess_ms", NULL },
                               .keeps = is_periodic });
}

static gboolean
is_growing (const FgTable *table, guint row, gconstpointer data)
{
  const char *verdict = fg_table_lookup (table, row, "verdict").text;

  return g_strcmp0 (verdict, "growing") == 0 || g_strcmp0 (verdict, "likely leak") == 0;
}

static void
add_leaks (const Draft *self)
{
  g_autoptr (FgTable) table = make_table (self, "leaks");

  fg_report_add_table (self->report, _ ("Memory that keeps growing"), table,
                       &(FgReportTableOptions){ self->request.scope->profile, .keeps = is_growing });
}

static void
add_drivers (const Draft *self)
{
  static const char *const columns[] = {
    "name", "purpose", "longest_hold_ms", "dpc_ms", "interrupt_ms", NULL
  };
  g_autoptr (FgTable) table = make_table (self, "drivers");

  fg_report_add_table (self->report, _ ("Drivers"), table, &(FgReportTableOptions){ .columns = columns });
}

static void
add_audience_page (const Draft *self, const FgPage *page)
{
  g_auto (GStrv) parts = g_strsplit (page->id, ":", 2);
  const FgTableKind *kind = fg_table_kind_find (parts[0]);
  FgTableRequest request = { self->request.scope, .options.extra_name = parts[1] };
  const FgAudiencePage *layout = fg_find_audience_page (kind, &request);
  g_autoptr (FgTable) whole = kind->make (&request);
  g_autoptr (FgTable) table = fg_table_copy_rows (whole, fg_row_is_top_level, NULL);
  FgReportTableOptions options = { request.scope->profile, .frame_divisor = self->frame_divisor };
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();
  guint column = 0;

  fg_audience_page_lead_columns (layout, table);
  g_strv_builder_add (ids, "name");
  for (gsize i = 0; layout->columns != NULL && layout->columns[i].id != NULL; i++)
    g_strv_builder_add (ids, layout->columns[i].id);

  g_auto (GStrv) columns = g_strv_builder_end (ids);
  if (layout->columns != NULL)
    options.columns = (const char *const *) columns;
  /* A format's own table comes in the file's order, and its worst rows must not be the ones left out. */
  if (parts[1] != NULL && layout->columns != NULL && fg_table_find_column (table, columns[1], &column))
    fg_table_sort (table, column, FALSE);
  else if (parts[1] != NULL)
    options.n_rows = FG_REPORT_MOST_ROWS;
  fg_report_add_table (self->report, page->title, table, &options);
}

static void
add_audience_pages (const Draft *self)
{
  /* The report has these in its own way. */
  static const char *const skipped[] = { "stats", "hitches", "leaks", "info", "counters", NULL };
  g_autoptr (GArray) pages = fg_list_pages (&self->request);

  for (guint i = 0; i < pages->len; i++)
    {
      const FgPage *page = &g_array_index (pages, FgPage, i);

      if (page->place == FG_PAGE_IN_TAB && !g_strv_contains (skipped, page->id))
        add_audience_page (self, page);
    }
}

static gboolean
has_self_cost (const FgTable *table, guint row, gconstpointer data)
{
  return fg_table_lookup (table, row, "self_pct").number > 0;
}

static void
add_functions (const Draft *self)
{
  static const char *const timed[] = { "name", "self_ms", "total_ms", "self_pct", "calls", NULL };
  static const char *const of_one_frame[] = { "name", "self_ms", "extra_ms", "total_ms", "calls", NULL };
  static const char *const counted[] = { "name", "self_samples", "total_samples", "self_pct", NULL };
  const FgTableKind *groups_kind = fg_table_kind_find ("groups");
  const FgScope *scope = self->request.scope;
  g_autoptr (FgTable) functions = make_table (self, "functions");
  FgReportTableOptions options = { scope->profile,
                                   isnan (fg_scope_get_tree (scope)->denominators.busy_ns) ? counted : timed,
                                   .keeps = has_self_cost, .frame_divisor = self->frame_divisor };

  /* Over many frames, the time beyond that of usual ones is mostly noise. */
  if (options.columns == timed && fg_selection_count_frames (scope->selection) == 1)
    options.columns = of_one_frame;
  fg_report_add_table (self->report, _ ("Costliest functions"), functions, &options);
  if (!groups_kind->is_available (&self->request))
    return;

  g_autoptr (FgTable) groups = groups_kind->make (&self->request);
  g_autofree char *title = groups_kind->dup_title (scope->profile);
  options.profile = NULL;
  options.n_rows = MOST_GROUPS;
  options.is_minor = TRUE;
  if (fg_table_get_n_rows (groups) > 1)
    fg_report_add_table (self->report, title != NULL ? title : _ (groups_kind->title), groups, &options);
}

static gboolean
has_value (const FgTable *table, guint row, gconstpointer data)
{
  return !fg_cell_is_empty (fg_table_lookup (table, row, "value"))
         && g_strcmp0 (fg_table_lookup (table, row, "key").text, "frames") != 0;
}

/* A system trace has no frames, and its own figures are what it was recorded for. */
static void
add_own_statistics (const Draft *self)
{
  g_autoptr (FgTable) table = make_table (self, "stats");

  fg_report_add_table (self->report, _ ("Statistics"), table,
                       &(FgReportTableOptions){ .n_rows = FG_REPORT_MOST_ROWS, .keeps = has_value });
}

/* @name: the source's, without its folder. Returns: (transfer full) */
FgReport *
fg_report_new_for_profile (const FgScope *scope, const char *name)
{
  g_autoptr (FgScope) held = fg_scope_ref (scope);
  g_autoptr (FgAnswer) answer = fg_answer_new (scope);
  const Draft self = { fg_report_new (), { held }, fg_count_averaged_frames (scope) };

  add_heading (self.report, scope, name);
  fg_report_set_answer (self.report, answer);
  add_figures (self.report, scope);
  fg_report_add_warnings (self.report, scope->profile, name, NULL);
  if (scope->profile->audience != NULL)
    add_audience_pages (&self);
  add_hitches (&self);
  if (!fg_request_has_frame_costs (&self.request) && scope->profile->n_metrics > MOST_OWN_FIGURES)
    add_own_statistics (&self);
  if (scope->profile->audience == NULL && fg_request_has_calls (&self.request))
    add_functions (&self);
  if (scope->profile->n_driver_calls > 0)
    add_drivers (&self);
  add_leaks (&self);
  return self.report;
}
