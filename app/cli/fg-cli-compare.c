/* The `compare` command. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-cli-inputs.h"
#include "fg-compare-tables.h"
#include "fg-table-filter.h"

static gboolean
write_arranged (FgCli *self, FgTable *table, GError **error)
{
  if (!fg_table_check_sort (table, &self->spec->table, error))
    return FALSE;

  g_autoptr (FgTable) arranged = fg_table_arrange (g_object_ref (table), &self->spec->table);
  return fg_cli_write_table (self, arranged, error);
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
  return fg_view_spec_check_hidden (self->spec, all, error);
}

static char *
dup_gate_failure (const FgFunctionChanges *functions, double rise_pct, double limit_pct)
{
  for (guint i = 0; i < functions->changes->len; i++)
    {
      const FgFunctionChange *function = &g_array_index (functions->changes, FgFunctionChange, i);
      const char *name = function->symbol->name;
      double change_pct = fg_difference_get_rise_pct (&function->change);

      if (isinf (change_pct))
        return g_strdup_printf (_ ("The gate failed: %s had no cost before"), name);
      if (change_pct > limit_pct)
        return g_strdup_printf (_ ("The gate failed: %s is %.1f%% slower, and the limit is %g%%"), name,
                                change_pct, limit_pct);
    }
  return g_strdup_printf (_ ("The gate failed: the whole is %.1f%% slower, and the limit is %g%%"), rise_pct,
                          limit_pct);
}

/* --base-range takes what the window's range entry does: frames, or times with a unit.
 * Returns: (transfer full) */
static FgViewSpec *
dup_base_spec (const FgCli *self)
{
  FgViewSpec *spec = fg_view_spec_copy (self->spec);
  const char *range = self->base_range;

  if (g_strcmp0 (range, "all") == 0)
    fg_view_spec_set_range (spec, FG_RANGE_WHOLE, NULL, NULL);
  else if (range != NULL)
    fg_view_spec_set_range (spec, strpbrk (range, "sS") != NULL ? FG_RANGE_TIME : FG_RANGE_FRAMES, range,
                            NULL);
  return spec;
}

static FgTable *
make_stats_table (const FgComparison *sides)
{
  g_auto (FgStatChanges) stats = fg_compare_stats (sides);

  return fg_stat_changes_make_table (&stats);
}

/* A gate that fails is no error: it sets gate_failed. */
gboolean
fg_cli_compare (FgCli *self, GError **error)
{
  g_autoptr (FgViewSpec) base_spec = dup_base_spec (self);
  g_auto (FgCliRuns) base = { 0 };
  g_auto (FgCliRuns) next = { 0 };
  double limit_pct = NAN;

  if (!check_comparison (self, &limit_pct, error)
      || !fg_cli_runs_load (&base, self, base_spec, self->files, error)
      || !fg_cli_runs_load (&next, self, self->spec, self->new_files, error)
      || !check_names_on_either_side (self, &base, &next, error))
    return FALSE;

  FgComparison sides = { base.scopes, next.scopes };
  gboolean shows_stats =
      self->table != NULL ? strcmp (self->table, "stats") == 0 : !fg_compare_has_stacks (&sides);
  g_auto (FgFunctionChanges) functions = fg_compare_functions (&sides);
  g_autoptr (FgTable) table =
      shows_stats ? make_stats_table (&sides) : fg_function_changes_make_table (&functions);
  double rise_pct = functions.worst_rise_pct;

  if (shows_stats)
    rise_pct = fmax (rise_pct, fg_compare_mean_cost (&sides));
  if (!isnan (limit_pct) && isnan (rise_pct))
    g_ptr_array_add (self->warnings, g_strdup (_ ("Nothing could get a verdict, so the gate passes")));
  if (!write_arranged (self, table, error))
    return FALSE;
  self->gate_failed = rise_pct > limit_pct;
  if (self->gate_failed)
    {
      g_autofree char *message = dup_gate_failure (&functions, rise_pct, limit_pct);

      fg_terminal_say (NULL, message);
    }
  return TRUE;
}
