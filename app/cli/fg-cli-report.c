/* The `report` command. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-cli-inputs.h"
#include "fg-paths.h"
#include "fg-report-charts.h"
#include "fg-report-command.h"
#include "fg-report-subjects.h"
#include "fg-study-load.h"

static gboolean
save (FgCli *self, FgReport *report, const FgReportCommand *command, GError **error)
{
  g_autoptr (GFile) target = fg_file_new_for_argument (self->output);
  g_autofree char *name = fg_cli_dup_bare_name (self->output);

  fg_report_end_with_command (report, command, name);
  fg_cli_print_warnings (self);
  return fg_report_save (report, target, self->inputs, error);
}

static void
add_files (FgReportCommand *command, GStrv files)
{
  for (gsize i = 0; files[i] != NULL; i++)
    fg_report_command_add_file (command, files[i], files[i]);
}

static gboolean
report_profile (FgCli *self, FgReportFormat format, GError **error)
{
  g_auto (FgTableRequest) request = { 0 };

  if (!fg_cli_open (self, self->files[0], &request, error))
    return FALSE;

  g_autofree char *name = fg_cli_dup_bare_name (self->files[0]);
  g_autoptr (FgReport) report = fg_report_new_for_profile (request.scope, name);
  g_autoptr (FgReportCommand) command = fg_report_command_new ();
  add_files (command, self->files);
  fg_report_command_add_view (command, self->spec);
  return fg_report_draw_charts (report, &request, format, error) && save (self, report, command, error);
}

static gboolean
report_study (FgCli *self, FgReportFormat format, GError **error)
{
  g_autoptr (FgStudy) study = fg_cli_load_study (self, TRUE, error);

  if (study == NULL)
    return FALSE;

  g_autoptr (FgReport) report = fg_report_new_for_study (study);
  g_autoptr (FgReportCommand) command = fg_report_command_new_for_study (study);
  return fg_report_draw_study_charts (report, study, format, error) && save (self, report, command, error);
}

/* Returns: (transfer full): the name of each of @kept, which are among @runs. */
static GStrv
dup_run_names (const FgCliRuns *runs, const GPtrArray *kept)
{
  GStrv names = g_new0 (char *, kept->len + 1);

  for (guint i = 0; i < kept->len; i++)
    {
      guint index = 0;

      g_ptr_array_find (runs->scopes, g_ptr_array_index (kept, i), &index);
      names[i] = fg_cli_dup_bare_name (g_ptr_array_index (runs->files, index));
    }
  return names;
}

static gboolean
report_comparison (FgCli *self, FgReportFormat format, GError **error)
{
  g_auto (FgCliRuns) base = { 0 };
  g_auto (FgCliRuns) next = { 0 };
  g_auto (FgTableRequest) request = { 0 };

  if (!fg_cli_load_sides (self, &base, &next, &request.comparison, error))
    return FALSE;
  request.scope = fg_scope_ref (g_ptr_array_index (request.comparison.next, 0));

  g_auto (GStrv) base_names = dup_run_names (&base, request.comparison.base);
  g_auto (GStrv) new_names = dup_run_names (&next, request.comparison.next);
  g_autoptr (FgReport) report = fg_report_new_for_comparison (&request.comparison, base_names, new_names);
  g_autoptr (FgReportCommand) command = fg_report_command_new ();
  add_files (command, self->files);
  fg_report_command_add_option (command, "--to", NULL);
  add_files (command, self->new_files);
  if (self->base_range != NULL)
    fg_report_command_add_option (command, "--base-range", self->base_range);
  fg_report_command_add_view (command, self->spec);
  return fg_report_draw_charts (report, &request, format, error) && save (self, report, command, error);
}

static gboolean
has_study_options (const FgCli *self)
{
  return self->baseline != NULL || self->drop_run_number || self->label_by_folder || self->labels != NULL
         || self->excluded != NULL;
}

static gboolean
is_study (const FgCli *self)
{
  g_autoptr (GFile) first = fg_file_new_for_argument (self->files[0]);

  return self->files[1] != NULL || has_study_options (self) || fg_is_folder_of_captures (first, NULL);
}

gboolean
fg_cli_report (FgCli *self, GError **error)
{
  gboolean is_comparison = self->has_to || self->base_range != NULL;
  FgReportFormat format = FG_REPORT_HTML;

  if (self->files[0] == NULL || (is_comparison && self->new_files[0] == NULL))
    g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("report takes files or a folder, or BASE… --to NEW…"));
  else if (is_comparison && has_study_options (self))
    g_set_error_literal (error, FG_USAGE_ERROR, 0,
                         _ ("Labels are for a study, so their options cannot go with --to"));
  else if (self->output == NULL)
    g_set_error_literal (error, FG_USAGE_ERROR, 0,
                         _ ("report needs -o, with a name that ends in .html or .md"));
  else if (!fg_report_choose_format (self->output, &format, error))
    return FALSE;
  else if (is_comparison)
    return report_comparison (self, format, error);
  else
    return is_study (self) ? report_study (self, format, error) : report_profile (self, format, error);
  return FALSE;
}
