#include "fg-report-write.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-file-write.h"

/* Returns: FALSE, with an FG_USAGE_ERROR, if @file_name does not end as a report's does. */
gboolean
fg_report_choose_format (const char *file_name, FgReportFormat *format, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (file_name, -1);

  *format = g_str_has_suffix (lower, ".md") ? FG_REPORT_MARKDOWN : FG_REPORT_HTML;
  if (*format == FG_REPORT_MARKDOWN || g_str_has_suffix (lower, ".html") || g_str_has_suffix (lower, ".htm"))
    return TRUE;
  g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("A report’s name must end in .html or .md"));
  return FALSE;
}

/* @report_name: it ends in ".md". Returns: (transfer full): such as "report-flame.png". */
char *
fg_report_chart_dup_file_name (const FgReportChart *chart, const char *report_name)
{
  return g_strdup_printf ("%.*s-%s.png", (int) (strlen (report_name) - strlen (".md")), report_name,
                          chart->id);
}

/* Returns: (transfer full): such as "Self (ms)". */
char *
fg_report_column_dup_heading (const FgReportColumn *column)
{
  if (column->unit[0] == '\0')
    return g_strdup (column->title);
  return g_strdup_printf ("%s (%s)", column->title, column->unit);
}

/* Returns: (transfer none) */
const char *
fg_report_get_command_caption (void)
{
  return _ ("To make this report again, run this where the recordings are:");
}

/* Returns: (transfer full) */
char *
fg_report_dup_left_out (guint n_rows)
{
  /* Translators: under a table of which only the top rows are shown */
  return g_strdup_printf (ngettext ("and %u more", "and %u more", n_rows), n_rows);
}

/* Returns: (transfer full) */
char *
fg_report_dup_credit (void)
{
  /* Translators: %s is a version number */
  return g_strdup_printf (_ ("Made with Frameglass %s"), FG_VERSION);
}

static void
clear_output (gpointer data)
{
  FgOutputFile *file = data;

  g_object_unref (file->target);
  g_bytes_unref (file->bytes);
}

/**
 * fg_report_save:
 * @target: its ending picks the format. Markdown's pictures are written beside it.
 * @inputs: (nullable) (element-type GFile): files that must not be written to
 *
 * On failure all the old files are as they were, and the message names the one that could not be written.
 */
gboolean
fg_report_save (const FgReport *self, GFile *target, const GPtrArray *inputs, GError **error)
{
  g_autofree char *name = g_file_get_basename (target);
  g_autoptr (GFile) folder = g_file_get_parent (target);
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (FgOutputFile));
  FgReportFormat format = FG_REPORT_HTML;

  if (!fg_report_choose_format (name, &format, error))
    return FALSE;

  char *text = format == FG_REPORT_HTML ? fg_report_dup_html (self) : fg_report_dup_markdown (self, name);
  g_array_set_clear_func (files, clear_output);
  g_array_append_vals (files,
                       &(FgOutputFile){ g_object_ref (target), g_bytes_new_take (text, strlen (text)) }, 1);
  for (guint i = 0; i < self->charts->len && format == FG_REPORT_MARKDOWN; i++)
    {
      const FgReportChart *chart = g_ptr_array_index (self->charts, i);
      g_autofree char *picture = fg_report_chart_dup_file_name (chart, name);

      g_array_append_vals (files,
                           &(FgOutputFile){ g_file_get_child (folder, picture),
                                            g_bytes_ref (chart->images[FG_LOOK_WIDE_LIGHT]) },
                           1);
    }
  return fg_files_write ((const FgOutputFile *) (gconstpointer) files->data, files->len, inputs, error);
}
