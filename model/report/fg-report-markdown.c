/* A report as Markdown, with the tables that code hosts and forums take. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-report-write.h"

/* Returns: whether the character at @at would start a list, a rule or a link that nobody asked for. */
static gboolean
is_special_here (const char *text, const char *at)
{
  gboolean follows_digits = at > text && text + strspn (text, "0123456789") == at;

  if (*at == '_')
    return at == text || !g_ascii_isalnum (at[-1]) || !g_ascii_isalnum (at[1]);
  if (*at == '-' || *at == '+')
    return at == text && !g_ascii_isdigit (at[1]);
  if (*at == '.' && at - text >= 3 && g_ascii_strncasecmp (at - 3, "www", 3) == 0)
    return TRUE;
  if (*at == '.' || *at == ')')
    return follows_digits && (at[1] == ' ' || at[1] == '\0');
  return *at == ':' && at[1] == '/';
}

/* Every dialect reads a character reference as text, where each has its own list of backslash escapes. */
static void
append_text (GString *out, const char *text)
{
  for (const char *at = text; *at != '\0'; at++)
    {
      if (strchr ("\\`*[]<>&|~$#", *at) != NULL || is_special_here (text, at))
        g_string_append_printf (out, "&#%d;", *at);
      else
        g_string_append_c (out, *at);
      /* Code hosts link "@name" and "#12" after parsing. A word joiner stops that, and cannot be seen. */
      if (*at == '@' || (*at == '#' && g_ascii_isdigit (at[1])))
        g_string_append (out, "&#8288;");
    }
}

static void
append_between (GString *out, const char *before, const char *text, const char *after)
{
  g_string_append (out, before);
  append_text (out, text);
  g_string_append (out, after);
}

static void
append_figures (GString *out, const GArray *figures)
{
  if (figures->len == 0)
    return;
  for (guint i = 0; i < figures->len; i++)
    append_between (out, "| ", g_array_index (figures, FgReportItem, i).title, " ");
  g_string_append (out, "|\n");
  for (guint i = 0; i < figures->len; i++)
    g_string_append (out, "|--:");
  g_string_append (out, "|\n");
  for (guint i = 0; i < figures->len; i++)
    append_between (out, "| ", g_array_index (figures, FgReportItem, i).value, " ");
  g_string_append (out, "|\n\n");
}

static void
append_facts (GString *out, const GArray *facts)
{
  for (guint i = 0; i < facts->len; i++)
    {
      append_between (out, "- ", g_array_index (facts, FgReportItem, i).title, ": ");
      append_between (out, "", g_array_index (facts, FgReportItem, i).value,
                      i + 1 < facts->len ? "\n" : "\n\n");
    }
}

static void
append_paragraphs (GString *out, const char *before, const GPtrArray *lines)
{
  for (guint i = 0; i < lines->len; i++)
    append_between (out, before, g_ptr_array_index (lines, i), "\n\n");
}

static void
append_chart (GString *out, const FgReportChart *chart, const char *report_name)
{
  g_autofree char *file_name = fg_report_chart_dup_file_name (chart, report_name);
  g_autofree char *address = g_uri_escape_string (file_name, NULL, FALSE);

  append_between (out, "![", chart->title, "](");
  g_string_append_printf (out, "%s)\n\n", address);
}

static void
append_table (GString *out, const FgReportTable *table)
{
  g_autofree char *left_out = fg_report_dup_left_out (table->n_left_out);

  append_between (out, "### ", table->title, "\n\n");
  for (guint i = 0; i < table->columns->len; i++)
    {
      g_autofree char *heading =
          fg_report_column_dup_heading (&g_array_index (table->columns, FgReportColumn, i));

      append_between (out, "| ", heading, " ");
    }
  g_string_append (out, "|\n");
  for (guint i = 0; i < table->columns->len; i++)
    g_string_append (out, g_array_index (table->columns, FgReportColumn, i).is_figure ? "|--:" : "|:--");
  g_string_append (out, "|\n");
  for (guint k = 0; k < table->rows->len; k++)
    {
      const FgReportRow *row = &g_array_index (table->rows, FgReportRow, k);

      append_between (out, "| ", row->cells[0], " ");
      if (row->place != NULL)
        append_between (out, "(", row->place, ") ");
      for (guint i = 1; i < table->columns->len; i++)
        append_between (out, "| ", row->cells[i], " ");
      g_string_append (out, "|\n");
    }
  g_string_append_c (out, '\n');
  if (table->n_left_out > 0)
    append_between (out, "", left_out, "\n\n");
  append_paragraphs (out, "", table->remarks);
}

/* @file_name: the report's own, after which its pictures are named. Returns: (transfer full) */
char *
fg_report_dup_markdown (const FgReport *self, const char *file_name)
{
  GString *out = g_string_new (NULL);
  g_autofree char *credit = fg_report_dup_credit ();

  append_between (out, "## ", self->headline, "\n\n");
  append_between (out, "", self->title, " · ");
  append_between (out, "", self->subtitle, "\n\n");
  if (self->detail[0] != '\0')
    append_between (out, "", self->detail, "\n\n");
  append_figures (out, self->figures);
  append_facts (out, self->facts);
  append_paragraphs (out, "> ", self->doubts);
  for (guint i = 0; i < MAX (self->charts->len, self->tables->len); i++)
    {
      if (i < self->charts->len)
        append_chart (out, g_ptr_array_index (self->charts, i), file_name);
      if (i < self->tables->len)
        append_table (out, g_ptr_array_index (self->tables, i));
    }
  if (self->notes->len > 0)
    append_between (out, "### ", _ ("Notes"), "\n\n");
  append_paragraphs (out, "- ", self->notes);
  /* The command is one line that starts with the program's name, so nothing in it can close the fence. */
  if (self->command != NULL)
    {
      append_between (out, "", fg_report_get_command_caption (), "\n\n");
      g_string_append_printf (out, "```sh\n%s\n```\n\n", self->command);
    }
  append_between (out, "", credit, "\n");
  return g_string_free (out, FALSE);
}
