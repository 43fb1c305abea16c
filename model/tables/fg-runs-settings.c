/* What the runs of a study state about their hardware and settings. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-format.h"
#include "fg-runs-table.h"

/* Returns: (transfer full) (element-type FgFact): each fact that any run states, but for those that differ
 * between any two runs. */
static GPtrArray *
list_settings (const FgStudy *study)
{
  static const char *const per_run[] = { "comment", "created", "run", "series", NULL };
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *settings = g_ptr_array_new ();

  for (guint i = 0; i < study->runs->len; i++)
    {
      const FgProfile *profile = fg_study_get_run (study, i)->scope->profile;

      for (const FgFact *fact = profile->facts; fact != NULL && fact < profile->facts + profile->n_facts;
           fact++)
        if (!g_strv_contains (per_run, fact->key) && g_hash_table_add (seen, (gpointer) fact->key))
          g_ptr_array_add (settings, (gpointer) fact);
    }
  return settings;
}

/* Returns: (transfer full) (nullable) */
static char *
dup_value (const FgStudyRun *run, const char *key)
{
  const FgFact *fact = fg_profile_find_fact (run->scope->profile, key);

  if (fact == NULL)
    return NULL;
  if (fact->text != NULL)
    return g_strdup (fact->text);

  GString *number = g_string_new (NULL);
  fg_append_exact_number (number, fact->number);
  return g_string_free (number, FALSE);
}

/* @runs: (element-type FgStudyRun). Returns: (transfer full): their distinct values, in order. */
static GStrv
list_values (const GPtrArray *runs, const char *key)
{
  GStrv values = NULL;

  for (guint i = 0; i < runs->len; i++)
    {
      g_autofree char *value = dup_value (g_ptr_array_index (runs, i), key);
      const char *text = value != NULL ? value : _ ("not stated");

      if (!fg_names_have (values, text))
        fg_names_set (&values, text, TRUE);
    }
  return values;
}

/* Returns: (transfer full): a row for each setting in which the runs differ, and a column for each group. */
FgTable *
fg_study_make_differences_table (const FgStudy *study)
{
  g_autoptr (GPtrArray) settings = list_settings (study);
  FgTable *table = fg_table_new (&(FgColumn){ "key", N_ ("Setting"), "", FG_COLUMN_TEXT }, 1);

  for (guint i = 0; i < study->groups->len; i++)
    {
      g_autofree char *id = g_strdup_printf ("group_%u", i + 1);
      g_autofree char *label = fg_escape_controls (fg_study_get_group (study, i)->label);
      g_autofree char *title = g_strdup_printf ("“%s”", label);

      fg_table_add_column (table, &(FgColumn){ id, title, "", FG_COLUMN_TEXT });
    }
  for (guint i = 0; i < settings->len; i++)
    {
      const FgFact *setting = g_ptr_array_index (settings, i);
      g_auto (GStrv) all = list_values (study->runs, setting->key);

      if (g_strv_length (all) < 2)
        continue;
      fg_table_add_row (table);
      fg_table_set_row_label (table, setting->title);
      fg_table_put_text (table, setting->key);
      for (guint k = 0; k < study->groups->len; k++)
        {
          g_auto (GStrv) values = list_values (fg_study_get_group (study, k)->runs, setting->key);
          g_autofree char *text = g_strjoinv (" | ", values);

          fg_table_put_text (table, text);
        }
    }
  return table;
}

/* Returns: (transfer full): a row for each setting that all runs state alike. */
FgTable *
fg_study_make_shared_settings_table (const FgStudy *study)
{
  static const FgColumn columns[] = {
    { "key", N_ ("Setting"), "", FG_COLUMN_TEXT },
    { "value", N_ ("Value"), "", FG_COLUMN_TEXT },
  };
  g_autoptr (GPtrArray) settings = list_settings (study);
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < settings->len; i++)
    {
      const FgFact *setting = g_ptr_array_index (settings, i);
      g_auto (GStrv) values = list_values (study->runs, setting->key);

      if (g_strv_length (values) != 1)
        continue;
      fg_table_add_row (table);
      fg_table_set_row_label (table, setting->title);
      fg_table_put_text (table, setting->key);
      fg_table_put_text (table, values[0]);
    }
  return table;
}
