#include "fg-runs-table.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-stat-list.h"

typedef struct
{
  char *label;
  GPtrArray *runs; /* (element-type GArray): the statistics of each */
} Group;

typedef struct
{
  GPtrArray *groups;     /* (element-type Group): as they first appear */
  GArray *keys;          /* (element-type FgStat): those that any run has */
  const Group *baseline; /* (nullable) */
} Study;

/* Returns: (transfer full): @text trimmed and in lower case. A label that is only a number keeps it. */
static char *
tidy_label (const char *text, gboolean drops_run_number)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  char *label = g_strstrip (g_utf8_strdown (valid, -1));

  if (!drops_run_number)
    return label;

  /* Digits that end a word, as in "dx12", are part of the name. */
  g_autoptr (GRegex) number =
      g_regex_new ("(?<=[^ _#,-])[ _#,-]+(run[ _#-]*)?([0-9]+|\\([0-9]+\\))$", 0, 0, NULL);
  g_autofree char *numbered = label;
  return g_regex_replace_literal (number, numbered, -1, 0, "", 0, NULL);
}

/* A run with no comment goes by its file's name, less the endings. */
static char *
dup_label (const FgProfile *profile, const char *file, gboolean drops_run_number)
{
  g_autofree char *own = tidy_label (profile->comment != NULL ? profile->comment : "", drops_run_number);

  if (own[0] != '\0')
    return g_steal_pointer (&own);

  g_autofree char *name = g_path_get_basename (file);
  g_autoptr (GRegex) endings = g_regex_new ("(?<=.)\\.[A-Za-z]+(\\.gz)?$", 0, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (endings, name, -1, 0, "", 0, NULL);
  return tidy_label (stem, drops_run_number);
}

static void
group_free (gpointer data)
{
  Group *group = data;

  g_ptr_array_unref (group->runs);
  g_free (group->label);
  g_free (group);
}

static Group *
find_group (const GPtrArray *groups, const char *label)
{
  for (guint i = 0; i < groups->len; i++)
    if (strcmp (((Group *) g_ptr_array_index (groups, i))->label, label) == 0)
      return g_ptr_array_index (groups, i);
  return NULL;
}

static Group *
ensure_group (GPtrArray *groups, const char *label)
{
  Group *group = find_group (groups, label);

  if (group == NULL)
    {
      group = g_new (Group, 1);
      *group = (Group){ g_strdup (label), g_ptr_array_new () };
      g_ptr_array_add (groups, group);
    }
  return group;
}

static gboolean
choose_baseline (Study *self, const FgStudyOptions *options, GError **error)
{
  g_autofree char *label = tidy_label (options->baseline, FALSE);
  g_autofree char *unnumbered = tidy_label (options->baseline, options->drops_run_number);
  g_autoptr (GString) known = g_string_new (NULL);

  self->baseline = find_group (self->groups, label);
  if (self->baseline == NULL)
    self->baseline = find_group (self->groups, unnumbered);
  if (self->baseline != NULL)
    return TRUE;
  for (guint i = 0; i < self->groups->len; i++)
    g_string_append_printf (known, "%s“%s”", i > 0 ? ", " : "",
                            ((Group *) g_ptr_array_index (self->groups, i))->label);
  g_set_error (error, FG_USAGE_ERROR, 0, _ ("No run has the label “%s”; the labels are %s"), label,
               known->str);
  return FALSE;
}

/* @group: (nullable). Returns: the plain mean of the runs' values; NAN if any run has none. */
static double
get_mean (const Group *group, const char *key)
{
  double sum = 0;

  if (group == NULL)
    return NAN;
  for (guint i = 0; i < group->runs->len; i++)
    sum += fg_stat_list_get (g_ptr_array_index (group->runs, i), key);
  return sum / group->runs->len;
}

/* @group: (nullable). Steps are pooled, so a long run weighs more than a short one. */
static double
get_bin_pct (const Group *group, guint bin)
{
  double steps = 0;

  for (guint i = 0; i < FG_N_STEP_BINS; i++)
    steps += get_mean (group, fg_step_bin_get_key (i));
  return fg_ratio (100 * get_mean (group, fg_step_bin_get_key (bin)), steps);
}

static double
get_change_pct (double value, double base)
{
  return 100 * (fg_ratio (value, base) - 1);
}

static void
add_stat_columns (FgTable *table, const Study *self)
{
  for (guint i = 0; i < self->keys->len; i++)
    {
      const FgStat *stat = &g_array_index (self->keys, FgStat, i);

      fg_table_add_column (table, &(FgColumn){ stat->key, stat->title, stat->unit,
                                               stat->unit[0] != '\0' ? FG_COLUMN_NUMBER : FG_COLUMN_MIXED });
    }
  fg_table_add_column (table, &(FgColumn){ "fps_change_pct", N_ ("Change in Rate"), "%", FG_COLUMN_CHANGE });
  fg_table_add_column (table, &(FgColumn){ "mean_change_pct", N_ ("Change in Mean"), "%", FG_COLUMN_CHANGE });
}

static void
put_stats (FgTable *table, const Study *self, const Group *group)
{
  for (guint i = 0; i < self->keys->len; i++)
    fg_table_put_number (table, get_mean (group, g_array_index (self->keys, FgStat, i).key));
  fg_table_put_number (table,
                       get_change_pct (get_mean (group, "avg_fps"), get_mean (self->baseline, "avg_fps")));
  fg_table_put_number (table,
                       get_change_pct (get_mean (group, "mean_ms"), get_mean (self->baseline, "mean_ms")));
}

static void
add_bin_columns (FgTable *table, const Study *self, const char *suffix, const char *unit, FgColumnKind kind)
{
  for (guint i = 0; i < FG_N_STEP_BINS; i++)
    {
      const FgStat *bin = fg_stat_list_find (self->keys, fg_step_bin_get_key (i));
      g_autofree char *id = g_strconcat (bin->key, suffix, NULL);
      g_autofree char *title =
          /* Translators: the name of a figure */
          kind == FG_COLUMN_CHANGE ? g_strdup_printf (_ ("%s, change"), bin->title) : g_strdup (bin->title);

      fg_table_add_column (table, &(FgColumn){ id, title, unit, kind });
    }
}

static void
add_group_row (FgTable *table, const Study *self, const Group *group)
{
  double min_fps = NAN;
  double max_fps = NAN;

  for (guint i = 0; i < group->runs->len; i++)
    {
      double fps = fg_stat_list_get (g_ptr_array_index (group->runs, i), "avg_fps");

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
    fg_table_put_number (table, get_bin_pct (group, i));
  for (guint i = 0; i < FG_N_STEP_BINS; i++)
    fg_table_put_number (table, get_bin_pct (group, i) - get_bin_pct (self->baseline, i));
  for (guint i = 0; i < FG_N_STEP_BINS; i++)
    fg_table_put_number (table, get_change_pct (get_bin_pct (group, i), get_bin_pct (self->baseline, i)));
}

static FgTable *
make_grouped_table (const Study *self)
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
make_run_table (const Study *self, const GPtrArray *runs, const GPtrArray *files)
{
  static const FgColumn columns[] = {
    { "file", N_ ("File"), "", FG_COLUMN_TEXT },
    { "label", N_ ("Label"), "", FG_COLUMN_TEXT },
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));

  add_stat_columns (table, self);
  fg_table_add_column (table, &(FgColumn){ "run", N_ ("Run"), "", FG_COLUMN_ID });
  for (guint i = 0; i < runs->len; i++)
    for (guint k = 0; k < self->groups->len; k++)
      {
        const Group *group = g_ptr_array_index (self->groups, k);
        guint rank = 0;

        if (!g_ptr_array_find (group->runs, g_ptr_array_index (runs, i), &rank))
          continue;

        g_autoptr (GPtrArray) alone = g_ptr_array_new ();
        g_ptr_array_add (alone, g_ptr_array_index (runs, i));
        fg_table_add_row (table);
        fg_table_put_text (table, g_ptr_array_index (files, i));
        fg_table_put_text (table, group->label);
        put_stats (table, self, &(Group){ group->label, alone });
        fg_table_put_number (table, rank + 1);
      }
  return table;
}

static gboolean
costs_are_alike (const GPtrArray *scopes)
{
  const FgScope *first = g_ptr_array_index (scopes, 0);

  for (guint i = 1; i < scopes->len; i++)
    if (((FgScope *) g_ptr_array_index (scopes, i))->frames->cost_kind != first->frames->cost_kind)
      return FALSE;
  return TRUE;
}

/**
 * fg_runs_make_table:
 * @scopes: (element-type FgScope): one or more runs, which are numbered in this order
 * @files: (element-type utf8): where each came from
 *
 * Returns: (transfer full) (nullable): NULL if no run has the baseline's label
 */
FgTable *
fg_runs_make_table (const GPtrArray *scopes, const GPtrArray *files, const FgStudyOptions *options,
                    GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (group_free);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (FgStat));
  Study self = { groups, keys };

  for (guint i = 0; i < scopes->len; i++)
    {
      const FgScope *scope = g_ptr_array_index (scopes, i);
      g_autofree char *label =
          dup_label (scope->profile, g_ptr_array_index (files, i), options->drops_run_number);
      GArray *stats = fg_stat_list_measure (scope);

      g_ptr_array_add (runs, stats);
      g_ptr_array_add (ensure_group (groups, label)->runs, stats);
      fg_stat_list_add_missing (keys, stats);
    }
  if (options->baseline != NULL && !choose_baseline (&self, options, error))
    return NULL;

  FgTable *table = options->is_grouped ? make_grouped_table (&self) : make_run_table (&self, runs, files);
  if (!costs_are_alike (scopes))
    fg_table_add_remark (table, _ ("The runs’ costs are not of one kind, so their figures do not compare"));
  return table;
}
