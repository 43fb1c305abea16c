/* Studies on the command line, and the `runs` command. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-cli.h"
#include "fg-runs-table.h"
#include "fg-study-load.h"
#include "fg-table-filter.h"

static void
warn_of_study (FgCli *self, const FgStudy *study)
{
  for (guint i = 0; i < study->left_out->len; i++)
    {
      const FgLeftOut *left_out = &g_array_index (study->left_out, FgLeftOut, i);
      g_autofree char *both = g_strdup_printf ("%s: %s", left_out->file, left_out->reason);

      /* Translators: %s is a file, a colon and the reason */
      g_ptr_array_add (self->warnings, g_strdup_printf (_ ("Left out %s"), both));
    }
  for (guint i = 0; i < study->runs->len; i++)
    fg_cli_warn_of_scope (self, self->spec, fg_study_get_run (study, i)->capture->file,
                          fg_study_get_run (study, i)->scope);
  g_ptr_array_extend_and_steal (self->warnings, fg_study_dup_doubts (study));
}

/* Reads the command's files and folders as a study, and takes note of its inputs and warnings.
 * @fills_in: guess whether labels end in run numbers, and take the first group if no baseline is given.
 * Returns: (transfer full) (nullable) */
FgStudy *
fg_cli_load_study (FgCli *self, gboolean fills_in, GError **error)
{
  g_autoptr (FgCaptures) captures =
      fg_captures_load (self->spec, (const char *const *) self->files, &(FgStudyLoadOptions){ 0 }, error);
  FgStudyOptions options = { .drops_run_number = self->drop_run_number,
                             .labels_by_folder = self->label_by_folder,
                             .baseline = self->baseline,
                             .labels = self->labels,
                             .excluded = self->excluded,
                             .guesses_run_numbers = fills_in && self->baseline == NULL,
                             .guesses_folders = fills_in && self->baseline == NULL,
                             .picks_baseline = fills_in };
  g_autoptr (FgStudy) study = captures != NULL ? fg_study_new (captures, self->spec, &options, error) : NULL;
  g_autoptr (GPtrArray) scopes = g_ptr_array_new ();

  if (study == NULL)
    return NULL;
  for (guint i = 0; i < study->runs->len; i++)
    g_ptr_array_add (scopes, fg_study_get_run (study, i)->scope);
  if (!fg_view_spec_check_hidden (self->spec, scopes, error))
    return NULL;
  for (guint i = 0; i < captures->inputs->len; i++)
    g_ptr_array_add (self->inputs, g_object_ref (g_ptr_array_index (captures->inputs, i)));
  warn_of_study (self, study);
  return g_steal_pointer (&study);
}

static gboolean
choose_table (const FgCli *self, FgStudyTable *which, GError **error)
{
  *which = self->grouped ? FG_STUDY_BY_GROUP : FG_STUDY_BY_RUN;
  if (self->by == NULL)
    return TRUE;
  for (*which = 0; *which < FG_STUDY_N_TABLES; (*which)++)
    if (strcmp (self->by, fg_study_table_get_id (*which)) == 0)
      return TRUE;
  g_set_error (error, FG_USAGE_ERROR, 0, _ ("--by takes run, group, step-bin or setting, not “%s”"),
               self->by);
  return FALSE;
}

gboolean
fg_cli_study_runs (FgCli *self, GError **error)
{
  FgStudyTable which = FG_STUDY_BY_RUN;

  if (self->files[0] == NULL)
    {
      g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("runs takes one or more files or folders"));
      return FALSE;
    }
  if (!choose_table (self, &which, error))
    return FALSE;

  g_autoptr (FgStudy) study = fg_cli_load_study (self, FALSE, error);
  g_autoptr (FgTable) table = study != NULL ? fg_study_make_table (study, which) : NULL;
  if (table == NULL || !fg_table_check_sort (table, &self->spec->table, error))
    return FALSE;

  g_autoptr (FgTable) arranged = fg_table_arrange (g_steal_pointer (&table), &self->spec->table);
  return fg_cli_write_table (self, arranged, error);
}
