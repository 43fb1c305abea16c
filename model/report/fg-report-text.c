/* A report as a few lines of plain text, to paste into a chat or a bug report. */
#include "fg-report-write.h"

#define MOST_ROWS 5

static void
append_items (GString *out, const GArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      const FgReportItem *item = &g_array_index (items, FgReportItem, i);

      g_string_append_printf (out, "%s: %s%s", item->title, item->value, i + 1 < items->len ? " · " : "\n");
    }
}

/* Columns do not line up where the text is pasted, so each cell has its own heading and unit. */
static void
append_row (GString *out, const FgReportTable *table, const FgReportRow *row)
{
  const char *separator = ": ";

  g_string_append_printf (out, "- %s", row->cells[0]);
  if (row->place != NULL)
    g_string_append_printf (out, " (%s)", row->place);
  for (guint i = 1; i < table->columns->len; i++)
    {
      const FgReportColumn *column = &g_array_index (table->columns, FgReportColumn, i);

      if (row->cells[i][0] == '\0')
        continue;
      g_string_append (out, separator);
      if (!column->is_verdict && (table->columns->len > 2 || table->is_ranking))
        g_string_append_printf (out, "%s ", column->title);
      g_string_append (out, row->cells[i]);
      if (column->unit[0] != '\0')
        g_string_append_printf (out, "%s%s", column->unit[0] == '%' ? "" : " ", column->unit);
      separator = " · ";
    }
  g_string_append_c (out, '\n');
}

static void
append_table (GString *out, const FgReportTable *table)
{
  guint n_shown = table->is_ranking ? MIN (table->rows->len, MOST_ROWS) : table->rows->len;
  guint n_left_out = table->n_left_out + table->rows->len - n_shown;
  g_autofree char *left_out = fg_report_dup_left_out (n_left_out);

  g_string_append_printf (out, "\n%s\n", table->title);
  for (guint i = 0; i < n_shown; i++)
    append_row (out, table, &g_array_index (table->rows, FgReportRow, i));
  if (n_left_out > 0)
    g_string_append_printf (out, "  %s\n", left_out);
  for (guint i = 0; i < table->remarks->len; i++)
    g_string_append_printf (out, "(%s)\n", (const char *) g_ptr_array_index (table->remarks, i));
}

/* Returns: (transfer full) */
char *
fg_report_dup_text (const FgReport *self)
{
  GString *out = g_string_new (NULL);

  g_string_append_printf (out, "%s · %s\n%s%s%s\n", self->title, self->subtitle, self->headline,
                          self->detail[0] != '\0' ? "\n" : "", self->detail);
  append_items (out, self->figures);
  append_items (out, self->facts);
  for (guint i = 0; i < self->doubts->len; i++)
    g_string_append_printf (out, "(%s)\n", (const char *) g_ptr_array_index (self->doubts, i));
  for (guint i = 0; i < self->tables->len; i++)
    if (!((const FgReportTable *) g_ptr_array_index (self->tables, i))->is_minor)
      append_table (out, g_ptr_array_index (self->tables, i));
  if (self->command != NULL)
    g_string_append_printf (out, "\n%s\n", self->command);
  return g_string_free (out, FALSE);
}
