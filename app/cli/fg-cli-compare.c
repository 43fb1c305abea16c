/* The commands that take many runs: `compare` and `runs`. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-cli-inputs.h"
#include "fg-compare.h"
#include "fg-runs-table.h"
#include "fg-table-registry.h"

static gboolean
write_arranged (FgCli *self, FgTable *table, const FgCliRuns *runs, GError **error)
{
  g_autoptr (FgTable) arranged = fg_table_arrange (table, g_ptr_array_index (runs->scopes, 0), error);

  return arranged != NULL && fg_cli_write_table (self, arranged, error);
}

/* @limit_pct: (out): NAN with no gate */
static gboolean
check_comparison (const FgCli *self, double *limit_pct, GError **error)
{
  char *end = NULL;

  *limit_pct = self->fail_over != NULL ? g_ascii_strtod (self->fail_over, &end) : (double) NAN;
  if (self->files[0] == NULL || self->new_files[0] == NULL)
    g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("compare takes BASE… --to NEW…"));
  else if (self->table != NULL && strcmp (self->table, "functions") != 0
           && strcmp (self->table, "stats") != 0)
    g_set_error (error, FG_USAGE_ERROR, 0, _ ("--table takes functions or stats, not “%s”"), self->table);
  else if (end != NULL
           && (end == self->fail_over || *end != '\0' || !isfinite (*limit_pct) || *limit_pct < 0))
    g_set_error (error, FG_USAGE_ERROR, 0, _ ("--fail-over takes a percentage of 0 or more, not “%s”"),
                 self->fail_over);
  else
    return TRUE;
  return FALSE;
}

static gboolean
check_names_on_either_side (const FgCli *self, const FgCliRuns *base, const FgCliRuns *next, GError **error)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  g_ptr_array_extend (all, base->scopes, NULL, NULL);
  g_ptr_array_extend (all, next->scopes, NULL, NULL);
  return fg_request_check_names (&self->request, all, error);
}

static char *
dup_gate_failure (const FgTable *functions, double rise_pct, double limit_pct)
{
  for (guint row = 0; row < fg_table_get_n_rows (functions); row++)
    {
      const char *name = fg_table_lookup (functions, row, "name").text;
      double change_pct = fg_table_lookup (functions, row, "change_pct").number;

      if (g_strcmp0 (fg_table_lookup (functions, row, "verdict").text, "slower") != 0)
        continue;
      if (isnan (change_pct))
        return g_strdup_printf (_ ("The gate failed: %s had no cost before"), name);
      if (change_pct > limit_pct)
        return g_strdup_printf (_ ("The gate failed: %s is %.1f%% slower, and the limit is %g%%"), name,
                                change_pct, limit_pct);
    }
  return g_strdup_printf (_ ("The gate failed: the whole is %.1f%% slower, and the limit is %g%%"), rise_pct,
                          limit_pct);
}

/* A gate that fails is no error: it sets gate_failed. */
gboolean
fg_cli_compare (FgCli *self, GError **error)
{
  g_auto (FgCliRuns) base = { 0 };
  g_auto (FgCliRuns) next = { 0 };
  double limit_pct = NAN;
  double rise_pct = NAN;

  if (!check_comparison (self, &limit_pct, error) || !fg_cli_runs_load (&base, self, self->files, error)
      || !fg_cli_runs_load (&next, self, self->new_files, error)
      || !check_names_on_either_side (self, &base, &next, error))
    return FALSE;

  gboolean shows_stats = self->table != NULL ? strcmp (self->table, "stats") == 0
                                             : !fg_compare_has_stacks (base.scopes, next.scopes);
  g_autoptr (FgTable) functions = fg_compare_functions (base.scopes, next.scopes, &rise_pct);
  g_autoptr (FgTable) stats = shows_stats ? fg_compare_stats (base.scopes, next.scopes) : NULL;

  if (shows_stats)
    rise_pct = fmax (rise_pct, fg_compare_mean_cost (base.scopes, next.scopes));
  if (!isnan (limit_pct) && isnan (rise_pct))
    g_ptr_array_add (self->warnings, g_strdup (_ ("Nothing could get a verdict, so the gate passes")));
  if (!write_arranged (self, shows_stats ? stats : functions, &next, error))
    return FALSE;
  self->gate_failed = rise_pct > limit_pct;
  if (self->gate_failed)
    {
      g_autofree char *message = dup_gate_failure (functions, rise_pct, limit_pct);

      fg_terminal_say (NULL, message);
    }
  return TRUE;
}

gboolean
fg_cli_study_runs (FgCli *self, GError **error)
{
  g_auto (FgCliRuns) runs = { 0 };

  if (self->files[0] == NULL)
    {
      g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("runs takes one or more files or folders"));
      return FALSE;
    }
  if (!fg_cli_runs_load (&runs, self, self->files, error)
      || !fg_request_check_names (&self->request, runs.scopes, error))
    return FALSE;

  FgStudyOptions options = { self->grouped, self->drop_run_number, self->baseline };
  g_autoptr (FgTable) table = fg_runs_make_table (runs.scopes, runs.files, &options, error);
  return table != NULL && write_arranged (self, table, &runs, error);
}
