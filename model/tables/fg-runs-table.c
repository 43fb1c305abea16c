#include "fg-runs-table.h"

#include <glib/gi18n.h>
#include <string.h>

static double
get_change_pct (double value, double base)
{
  return 100 * (fg_ratio (value, base) - 1);
}

static void
add_stat_columns (FgTable *table, const FgStudy *self)
{
  for (guint i = 0; i < self->stats->len; i++)
    {
      const FgStat *stat = &g_array_index (self->stats, FgStat, i);

      fg_table_add_column (table, &(FgColumn){ stat->key, stat->title, stat->unit,
                                               stat->unit[0] != '\0' ? FG_COLUMN_NUMBER : FG_COLUMN_MIXED });
    }
  fg_table_add_column (table, &(FgColumn){ "fps_change_pct", N_ ("Change in Rate"), "%", FG_COLUMN_CHANGE });
  fg_table_add_column (table, &(FgColumn){ "mean_change_pct", N_ ("Change in Mean"), "%", FG_COLUMN_CHANGE });
}

static void
put_stats (FgTable *table, const FgStudy *self, const FgStudyGroup *group)
{
  for (guint i = 0; i < self->stats->len; i++)
    fg_table_put_number (table, fg_study_group_get_mean (group, g_array_index (self->stats, FgStat, i).key));
  fg_table_put_number (table, get_change_pct (fg_study_group_get_mean (group, "avg_fps"),
                                              fg_study_group_get_mean (self->baseline, "avg_fps")));
  fg_table_put_number (table, get_change_pct (fg_study_group_get_mean (group, "mean_ms"),
                                              fg_study_group_get_mean (self->baseline, "mean_ms")));
}

static void
add_bin_columns (FgTable *table, const FgStudy *self, const char *suffix, const char *unit, FgColumnKind kind)
{
  for (guint i = 0; i < FG_N_STEP_BINS; i++)
    {
      const FgStat *bin = fg_stat_list_find (self->stats, fg_step_bin_get_key (i));
      g_autofree char *id = g_strconcat (bin->key, suffix, NULL);
      g_autofree char *title =
          /* Translators: the name of a figure */
          kind == FG_COLUMN_CHANGE ? g_strdup_printf (_ ("%s, change"), bin->title) : g_strdup (bin->title);

      fg_table_add_column (table, &(FgColumn){ id, title, unit, kind });
    }
}

static void
add_group_row (FgTable *table, const FgStudy *self, const FgStudyGroup *group)
{
  double min_fps = NAN;
  double max_fps = NAN;

  for (guint i = 0; i < group->runs->len; i++)
    {
      double fps = fg_stat_list_get (((FgStudyRun *) g_ptr_array_index (group->runs, i))->stats, "avg_fps");

      min_fps = fmin (min_fps, fps);
      max_fps = fmax (max_fps, fps);
    }
  fg_table_add_row (table);
  fg_table_put_text (table, group->label);
  fg_table_put_number (table, group->runs->len);
  put_stats (table, self, group);
  fg_table_put_number (table, min_fps);
  fg_table_put_number (table, max_fps);
  for (guint i = 0; i < FG_N_STEP_BINS; i++)
    fg_table_put_number (table, fg_study_group_get_step_pct (group, i));
  for (guint i = 0; i < FG_N_STEP_BINS; i++)
    fg_table_put_number (table, fg_study_group_get_step_pct (group, i)
                                    - fg_study_group_get_step_pct (self->baseline, i));
  for (guint i = 0; i < FG_N_STEP_BINS; i++)
    fg_table_put_number (table, get_change_pct (fg_study_group_get_step_pct (group, i),
                                                fg_study_group_get_step_pct (self->baseline, i)));
}

static FgTable *
make_grouped_table (const FgStudy *self)
{
  static const FgColumn columns[] = {
    { "label", N_ ("Label"), "", FG_COLUMN_TEXT },
    { "runs", N_ ("Runs"), "", FG_COLUMN_COUNT },
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));

  add_stat_columns (table, self);
  fg_table_add_column (table, &(FgColumn){ "min_run_fps", N_ ("Slowest Run"), "FPS", FG_COLUMN_NUMBER });
  fg_table_add_column (table, &(FgColumn){ "max_run_fps", N_ ("Fastest Run"), "FPS", FG_COLUMN_NUMBER });
  add_bin_columns (table, self, "_pct", "%", FG_COLUMN_NUMBER);
  add_bin_columns (table, self, "_change_points", "points", FG_COLUMN_CHANGE);
  add_bin_columns (table, self, "_change_pct", "%", FG_COLUMN_CHANGE);
  for (guint i = 0; i < self->groups->len; i++)
    add_group_row (table, self, g_ptr_array_index (self->groups, i));
  return table;
}

static FgTable *
make_run_table (const FgStudy *self)
{
  static const FgColumn columns[] = {
    { "file", N_ ("File"), "", FG_COLUMN_TEXT },
    { "label", N_ ("Label"), "", FG_COLUMN_TEXT },
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));

  add_stat_columns (table, self);
  fg_table_add_column (table, &(FgColumn){ "run", N_ ("Run"), "", FG_COLUMN_ID });
  for (guint i = 0; i < self->runs->len; i++)
    {
      const FgStudyRun *run = fg_study_get_run (self, i);
      g_autoptr (GPtrArray) alone = g_ptr_array_new ();

      g_ptr_array_add (alone, (gpointer) run);
      fg_table_add_row (table);
      fg_table_put_text (table, run->capture->file);
      fg_table_put_text (table, fg_study_get_group (self, run->group)->label);
      put_stats (table, self, &(FgStudyGroup){ NULL, alone });
      fg_table_put_number (table, run->number);
    }
  return table;
}

static FgTable *
make_step_table (const FgStudy *self)
{
  static const FgColumn columns[] = {
    { "label", N_ ("Label"), "", FG_COLUMN_TEXT },
    { "bin", N_ ("Step Bin"), "", FG_COLUMN_ID },
    { "from_ms", N_ ("From"), "ms", FG_COLUMN_NUMBER },
    { "below_ms", N_ ("Below"), "ms", FG_COLUMN_NUMBER },
    { "steps", N_ ("Steps"), "", FG_COLUMN_COUNT },
    { "share_pct", N_ ("Share"), "%", FG_COLUMN_NUMBER },
    { "change_points", N_ ("Change"), "points", FG_COLUMN_CHANGE },
    { "change_pct", N_ ("Change"), "%", FG_COLUMN_CHANGE },
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < self->groups->len; i++)
    for (guint bin = 0; bin < FG_N_STEP_BINS; bin++)
      {
        const FgStudyGroup *group = fg_study_get_group (self, i);
        double share_pct = fg_study_group_get_step_pct (group, bin);
        double base_pct = fg_study_group_get_step_pct (self->baseline, bin);

        fg_table_add_row (table);
        fg_table_put_text (table, group->label);
        fg_table_put_number (table, bin + 1);
        fg_table_put_number (table, fg_step_bin_get_start_ms (bin));
        fg_table_put_number (table,
                             bin + 1 < FG_N_STEP_BINS ? fg_step_bin_get_start_ms (bin + 1) : (double) NAN);
        fg_table_put_number (
            table, round (fg_study_group_get_mean (group, fg_step_bin_get_key (bin)) * group->runs->len));
        fg_table_put_number (table, share_pct);
        fg_table_put_number (table, share_pct - base_pct);
        fg_table_put_number (table, get_change_pct (share_pct, base_pct));
      }
  return table;
}

/* Returns: (transfer full): the table with every column, as `frameglass-cli runs` prints it. */
FgTable *
fg_study_make_table (const FgStudy *study, FgStudyTable which)
{
  static FgTable *(*const makers[]) (const FgStudy *study) = {
    [FG_STUDY_BY_RUN] = make_run_table,
    [FG_STUDY_BY_GROUP] = make_grouped_table,
    [FG_STUDY_BY_STEP_BIN] = make_step_table,
    [FG_STUDY_BY_SETTING] = fg_study_make_differences_table,
  };

  return makers[which](study);
}

/* Returns: (transfer none): the table's name after --by. */
const char *
fg_study_table_get_id (FgStudyTable which)
{
  static const char *const ids[] = { "run", "group", "step-bin", "setting" };

  return ids[which];
}

static void
add_figure_columns (FgTable *table, const FgStudy *study, gboolean with_changes)
{
  for (guint i = 0; i < study->n_figures; i++)
    {
      const FgStat *figure = study->figures[i];
      g_autofree char *change_id = g_strconcat (figure->key, "_change_pct", NULL);

      fg_table_add_column (table,
                           &(FgColumn){ figure->key, figure->title, figure->unit,
                                        figure->unit[0] != '\0' ? FG_COLUMN_NUMBER : FG_COLUMN_MIXED });
      if (with_changes)
        fg_table_add_column (table, &(FgColumn){ change_id, N_ ("Change"), "%", FG_COLUMN_CHANGE });
    }
}

static gboolean
any_run_has (const FgStudy *study, const char *key)
{
  for (guint i = 0; i < study->runs->len; i++)
    if (!isnan (fg_stat_list_get (fg_study_get_run (study, i)->stats, key)))
      return TRUE;
  return FALSE;
}

/* @keys: statistics to show after the study's figures; it ends with NULL */
static FgTable *
make_short_run_table (const FgStudy *study, const char *const *keys)
{
  static const FgColumn columns[] = {
    { "file", N_ ("File"), "", FG_COLUMN_TEXT },
    { "label", N_ ("Label"), "", FG_COLUMN_TEXT },
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));

  add_figure_columns (table, study, FALSE);
  for (gsize i = 0; keys[i] != NULL; i++)
    {
      const FgStat *stat = fg_stat_list_find (study->stats, keys[i]);
      const char *title = strcmp (keys[i], "mean_step_ms") == 0 ? N_ ("Mean step") : NULL;
      guint column = 0;

      if (any_run_has (study, keys[i]) && !fg_table_find_column (table, stat->key, &column))
        fg_table_add_column (table,
                             &(FgColumn){ stat->key, title != NULL ? title : stat->title, stat->unit,
                                          stat->unit[0] != '\0' ? FG_COLUMN_NUMBER : FG_COLUMN_COUNT });
    }
  for (guint i = 0; i < study->runs->len; i++)
    {
      const FgStudyRun *run = fg_study_get_run (study, i);

      fg_table_add_row (table);
      fg_table_put_text (table, run->name);
      fg_table_put_text (table, fg_study_get_group (study, run->group)->label);
      for (guint k = G_N_ELEMENTS (columns); k < fg_table_get_n_columns (table); k++)
        fg_table_put_number (table, fg_stat_list_get (run->stats, fg_table_get_column (table, k)->id));
    }
  return table;
}

/* Returns: (transfer full): a row for each run, with the study's figures alone and no folders. */
FgTable *
fg_study_make_run_summary (const FgStudy *study)
{
  return make_short_run_table (study, (const char *const[]){ NULL });
}

/* Returns: (transfer full): the summary with a few more statistics, for the window. */
FgTable *
fg_study_make_run_overview (const FgStudy *study)
{
  static const char *const of_frames[] = { "slowest_1pct_fps", "p99_ms", "max_ms",
                                           "mean_step_ms",     "frames", NULL };
  static const char *const of_systems[] = {
    "seconds", "hard_faults", "disk_read_mib", "disk_write_mib", "threads_at_end", "handles", NULL
  };

  return make_short_run_table (study, fg_study_has_frames (study) ? of_frames : of_systems);
}

/* Returns: (transfer full): a row for each group, with the study's figures and their changes. */
FgTable *
fg_study_make_group_summary (const FgStudy *study)
{
  static const FgColumn columns[] = {
    { "label", N_ ("Label"), "", FG_COLUMN_TEXT },
    { "runs", N_ ("Runs"), "", FG_COLUMN_COUNT },
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));
  gboolean with_changes = study->baseline != NULL && study->groups->len > 1;

  add_figure_columns (table, study, with_changes);
  for (guint i = 0; i < study->groups->len; i++)
    {
      const FgStudyGroup *group = fg_study_get_group (study, i);

      fg_table_add_row (table);
      fg_table_put_text (table, group->label);
      fg_table_put_number (table, group->runs->len);
      for (guint k = 0; k < study->n_figures; k++)
        {
          const char *key = study->figures[k]->key;

          fg_table_put_number (table, fg_study_group_get_mean (group, key));
          if (with_changes)
            fg_table_put_number (table, group != study->baseline ? fg_study_get_change (study, group, key).pct
                                                                 : (double) NAN);
        }
    }
  return table;
}
