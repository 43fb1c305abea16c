#include "fg-report.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-escape.h"
#include "fg-hide-folders.h"

static GArray *
new_array (guint element_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, element_size);

  g_array_set_clear_func (array, clear);
  return array;
}

static void
clear_item (gpointer data)
{
  FgReportItem *item = data;

  g_free (item->title);
  g_free (item->value);
}

static void
clear_column (gpointer data)
{
  FgReportColumn *column = data;

  g_free (column->title);
  g_free (column->unit);
}

static void
clear_row (gpointer data)
{
  FgReportRow *row = data;

  g_strfreev (row->cells);
  g_free (row->place);
}

static void
free_table (gpointer data)
{
  FgReportTable *table = data;

  g_free (table->title);
  g_array_unref (table->columns);
  g_array_unref (table->rows);
  g_ptr_array_unref (table->remarks);
  g_free (table);
}

static void
free_chart (gpointer data)
{
  FgReportChart *chart = data;

  for (FgLook look = 0; look < FG_N_LOOKS; look++)
    g_clear_pointer (&chart->images[look], g_bytes_unref);
  g_free (chart->title);
  g_free (chart);
}

/* Returns: (transfer full): a report that needs its heading and its answer before it is written. */
FgReport *
fg_report_new (void)
{
  FgReport *self = g_new (FgReport, 1);

  *self = (FgReport){ .figures = new_array (sizeof (FgReportItem), clear_item),
                      .facts = new_array (sizeof (FgReportItem), clear_item),
                      .charts = g_ptr_array_new_with_free_func (free_chart),
                      .tables = g_ptr_array_new_with_free_func (free_table),
                      .doubts = g_ptr_array_new_with_free_func (g_free),
                      .notes = g_ptr_array_new_with_free_func (g_free),
                      .hidden_folders = g_ptr_array_new_with_free_func (g_free) };
  return self;
}

void
fg_report_free (FgReport *self)
{
  g_free (self->title);
  g_free (self->subtitle);
  g_free (self->headline);
  g_free (self->detail);
  g_array_unref (self->figures);
  g_array_unref (self->facts);
  g_ptr_array_unref (self->charts);
  g_ptr_array_unref (self->tables);
  g_ptr_array_unref (self->doubts);
  g_ptr_array_unref (self->notes);
  g_free (self->command);
  g_ptr_array_unref (self->hidden_folders);
  g_free (self);
}

static gint
compare_longest_first (gconstpointer first, gconstpointer second)
{
  return FG_COMPARE (strlen (*(const char *const *) second), strlen (*(const char *const *) first));
}

/* A relative path cannot be told from a name that has a slash, so each input's must be named here. Text that
 * is added later has @path without its folder. */
void
fg_report_hide_folder_of (FgReport *self, const char *path)
{
  const char *name = fg_path_get_name (path);

  if (name == path || name[0] == '\0')
    return;
  g_ptr_array_add (self->hidden_folders, g_strdup (path));
  g_ptr_array_sort (self->hidden_folders, compare_longest_first);
}

/* Returns: (transfer full): @text without folders, and with its control characters escaped. */
char *
fg_report_dup_public (const FgReport *self, const char *text)
{
  g_autoptr (GString) bare = g_string_new (text);

  for (guint i = 0; i < self->hidden_folders->len; i++)
    {
      const char *path = g_ptr_array_index (self->hidden_folders, i);

      g_string_replace (bare, path, fg_path_get_name (path), 0);
    }

  g_autofree char *hidden = fg_hide_folders (bare->str);
  return fg_escape_controls (hidden);
}

/* Call it once. */
void
fg_report_set_heading (FgReport *self, const char *title, const char *subtitle)
{
  self->title = fg_report_dup_public (self, title);
  self->subtitle = fg_report_dup_public (self, subtitle);
}

/* Call it once. */
void
fg_report_set_answer (FgReport *self, const FgAnswer *answer)
{
  self->headline = fg_report_dup_public (self, answer->headline);
  self->detail = fg_report_dup_public (self, answer->detail);
  if (answer->place != NULL)
    fg_report_add_fact (self, _ ("In the source"), fg_path_get_name (answer->place));
}

/* Call it once. @command: (nullable): one line, quoted for a shell, which must already be without folders */
void
fg_report_set_command (FgReport *self, const char *command)
{
  self->command = g_strdup (command);
}

/* @value: (transfer full) */
void
fg_report_add_figure (FgReport *self, const char *title, char *value)
{
  FgReportItem item = { fg_report_dup_public (self, title), fg_report_dup_public (self, value) };

  g_array_append_val (self->figures, item);
  g_free (value);
}

void
fg_report_add_fact (FgReport *self, const char *title, const char *value)
{
  FgReportItem item = { fg_report_dup_public (self, title), fg_report_dup_public (self, value) };

  g_array_append_val (self->facts, item);
}

static void
add_once (const FgReport *self, GPtrArray *list, const char *text)
{
  g_autofree char *line = fg_report_dup_public (self, text);

  if (!g_ptr_array_find_with_equal_func (list, line, g_str_equal, NULL))
    g_ptr_array_add (list, g_steal_pointer (&line));
}

void
fg_report_add_doubt (FgReport *self, const char *text)
{
  add_once (self, self->doubts, text);
}

static gboolean
has_warning (const FgProfile *profile, const char *text)
{
  gboolean is_found = FALSE;

  for (guint32 i = 0; i < profile->n_warnings && !is_found; i++)
    {
      g_autofree char *own = fg_warning_dup_text (&profile->warnings[i]);

      is_found = g_str_equal (own, text);
    }
  return is_found;
}

/* @runs: (nullable) (element-type FgScope): all those of the report. A note that they all have is given once,
 * and any other warning with @name before it. */
void
fg_report_add_warnings (FgReport *self, const FgProfile *profile, const char *name, const GPtrArray *runs)
{
  for (guint32 i = 0; i < profile->n_warnings; i++)
    {
      const FgWarning *warning = &profile->warnings[i];
      gboolean is_doubt = !warning->is_note && !warning->is_minor;
      g_autofree char *text = fg_warning_dup_text (warning);
      g_autofree char *named = g_strconcat (name, ": ", text, NULL);
      gboolean is_common = runs == NULL || !is_doubt;

      for (guint k = 0; runs != NULL && k < runs->len && is_common; k++)
        is_common = has_warning (((const FgScope *) g_ptr_array_index (runs, k))->profile, text);
      add_once (self, is_doubt ? self->doubts : self->notes, is_common ? text : named);
    }
}

/* Returns: (transfer none): a chart whose images are yet to be set. */
FgReportChart *
fg_report_add_chart (FgReport *self, const char *id, const char *title)
{
  FgReportChart *chart = g_new (FgReportChart, 1);

  *chart = (FgReportChart){ .id = id, .title = fg_report_dup_public (self, title) };
  g_ptr_array_add (self->charts, chart);
  return chart;
}

/* Returns: (transfer none): a table to fill with texts from fg_report_dup_public(). */
FgReportTable *
fg_report_add_empty_table (FgReport *self, const char *title)
{
  FgReportTable *table = g_new (FgReportTable, 1);

  *table = (FgReportTable){ .title = fg_report_dup_public (self, title),
                            .columns = new_array (sizeof (FgReportColumn), clear_column),
                            .rows = new_array (sizeof (FgReportRow), clear_row),
                            .remarks = g_ptr_array_new_with_free_func (g_free) };
  g_ptr_array_add (self->tables, table);
  return table;
}
