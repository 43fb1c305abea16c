/* A report as one HTML page, which holds its style and pictures and needs no script. */
#include <glib/gi18n.h>

#include "fg-report-write.h"

#define NARROW_SCREEN "(max-width: 560px)"
#define DARK_SCREEN "(prefers-color-scheme: dark)"

/* The colours are those of the pictures' palettes, so that a picture has no visible edge. */
static const char style[] =
    ":root{color-scheme:light dark;--page:#fff;--text:#2e2e2e;--dim:#666;--line:#e1e1e1;--card:#f5f5f5;"
    "--good:#1b7a46;--bad:#a51d2d;--doubt:#c66a00}\n"
    "@media " DARK_SCREEN "{:root{--page:#1e1e1e;--text:#f0f0f0;--dim:#a8a8a8;--line:#3a3a3a;--card:#2b2b2b;"
    "--good:#6fdc9c;--bad:#ff7b72;--doubt:#ffbe4d}}\n"
    "body{margin:0;background:var(--page);color:var(--text);font:15px/1.5 system-ui,sans-serif}\n"
    "main{max-width:" G_STRINGIFY (
        FG_REPORT_WIDE) "px;margin:0 auto;padding:36px 16px}\n"
                        "h1,p,li,dd,code{overflow-wrap:anywhere}\n"
                        "h1{font-size:24px;line-height:1.3;margin:6px 0 10px;text-wrap:balance}\n"
                        "h2{font-size:17px;margin:32px 0 8px;break-after:avoid}\n"
                        "p{margin:8px 0}\n"
                        ".source,dt,thead,small,footer,.notes{color:var(--dim)}\n"
                        ".source b{color:var(--text)}\n"
                        "dl,dd{margin:0}\n"
                        ".figures{display:flex;flex-wrap:wrap;gap:8px;margin:20px 0 12px}\n"
                        ".figures div{flex:1 1 auto;max-width:260px;padding:10px "
                        "14px;border-radius:8px;background:var(--card)}\n"
                        ".figures dt,small,footer,.notes{font-size:13px}\n"
                        ".figures dd{font-size:19px;font-weight:600}\n"
                        ".facts{display:flex;flex-wrap:wrap;gap:0 20px;font-size:14px}\n"
                        ".facts dt,.facts dd{display:inline}\n"
                        ".doubt{margin:12px 0;padding:2px 12px;border-left:3px solid "
                        "var(--doubt);font-size:14px}\n"
                        "img{display:block;width:100%;height:auto}\n"
                        ".scrolls{overflow-x:auto}\n"
                        "table{width:100%;border-collapse:collapse;font-size:14px;font-variant-numeric:"
                        "tabular-nums}\n"
                        "th,td{padding:5px 0 5px 16px;border-bottom:1px solid "
                        "var(--line);text-align:left;font-weight:400}\n"
                        "thead th{vertical-align:bottom;font-size:13px;line-height:1.3}\n"
                        "tr>:first-child{padding-left:0}\n"
                        "tbody th{max-width:26em;overflow-wrap:break-word}\n"
                        "tbody th small{margin-left:4px}\n"
                        ".figure{text-align:right}\n"
                        "td.figure,.verdict{white-space:nowrap}\n"
                        ".pairs thead{display:none}\n"
                        ".pairs tbody{display:block;columns:2 320px;column-gap:40px}\n"
                        ".pairs tr{display:flex;break-inside:avoid}.pairs td{flex:1 1 "
                        "auto;text-align:right}\n"
                        ".good,.bad{font-weight:600}.good{color:var(--good)}.bad{color:var(--bad)}\n"
                        ".notes{margin:6px 0;padding:0;list-style:none}\n"
                        "footer{margin-top:36px;padding-top:8px;border-top:1px solid var(--line)}\n"
                        "code{display:block;padding:8px "
                        "12px;border-radius:8px;background:var(--card);color:var(--text);"
                        "white-space:pre-wrap;user-select:all}\n"
                        /* On a phone each row's name gets a line of its own, above its figures. */
                        "@media " NARROW_SCREEN
                        "{main{padding-top:20px}h1{font-size:19px}.figures div{max-width:none}"
                        ".rows{display:block;font-size:13px}.rows>*{display:block}"
                        ".rows tr{display:flex;flex-wrap:wrap;padding:4px 0;border-bottom:1px solid "
                        "var(--line)}"
                        ".rows tr>*{flex:1 1 0;min-width:0;padding:0 0 0 6px;border:0;text-align:right;"
                        "white-space:normal;overflow-wrap:break-word}.rows thead th{font-size:11px}"
                        ".rows tr>:first-child,.rows tr>:last-child:not(.figure)"
                        "{flex-basis:100%;max-width:none;padding:0;text-align:left}"
                        ".rows td:last-child:not([class]){color:var(--dim)}}\n";

static void
append_between (GString *out, const char *before, const char *text, const char *after)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  g_string_append_printf (out, "%s%s%s", before, escaped, after);
}

static void
append_head (GString *out, const FgReport *self)
{
  /* Translators: the code of your language in HTML, such as "de" or "zh-Hans" */
  append_between (out, "<!DOCTYPE html>\n<html lang=\"", C_ ("language code", "en"), "\">\n");
  g_string_append (out, "<head>\n<meta charset=\"utf-8\">\n"
                        "<meta http-equiv=\"Content-Security-Policy\" "
                        "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
                        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
  append_between (out, "<title>", self->title, " · ");
  append_between (out, "", self->headline, "</title>\n");
  g_string_append_printf (out, "<style>\n%s</style>\n</head>\n", style);
}

/* @after_title: markup */
static void
append_items (GString *out, const char *class_name, const char *after_title, const GArray *items)
{
  if (items->len == 0)
    return;
  g_string_append_printf (out, "<dl class=\"%s\">\n", class_name);
  for (guint i = 0; i < items->len; i++)
    {
      append_between (out, "<div><dt>", g_array_index (items, FgReportItem, i).title, after_title);
      append_between (out, "</dt> <dd>", g_array_index (items, FgReportItem, i).value, "</dd></div>\n");
    }
  g_string_append (out, "</dl>\n");
}

static void
append_notes (GString *out, const GPtrArray *notes)
{
  if (notes->len == 0)
    return;
  g_string_append (out, "<ul class=\"notes\">\n");
  for (guint i = 0; i < notes->len; i++)
    append_between (out, "<li>", g_ptr_array_index (notes, i), "</li>\n");
  g_string_append (out, "</ul>\n");
}

static void
append_image_address (GString *out, GBytes *png)
{
  g_autofree char *encoded = g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));

  g_string_append (out, "\"data:image/png;base64,");
  g_string_append (out, encoded);
  g_string_append (out, "\">\n");
}

static void
append_chart (GString *out, const FgReportChart *chart)
{
  static const char *const screens[] = { [FG_LOOK_WIDE_DARK] = DARK_SCREEN,
                                         [FG_LOOK_NARROW_LIGHT] = NARROW_SCREEN,
                                         [FG_LOOK_NARROW_DARK] = NARROW_SCREEN " and " DARK_SCREEN };

  append_between (out, "<h2>", chart->title, "</h2>\n<picture>\n");
  /* A browser takes the first source that fits. */
  for (FgLook look = FG_N_LOOKS - 1; look > FG_LOOK_WIDE_LIGHT; look--)
    {
      g_string_append_printf (out, "<source media=\"%s\" srcset=", screens[look]);
      append_image_address (out, chart->images[look]);
    }
  append_between (out, "<img alt=\"", chart->title, "\" src=");
  append_image_address (out, chart->images[FG_LOOK_WIDE_LIGHT]);
  g_string_append (out, "</picture>\n");
}

static void
append_row (GString *out, const FgReportTable *table, const FgReportRow *row)
{
  static const char *const verdict_tags[] = {
    [FG_TONE_PLAIN] = "<td class=\"verdict\">",
    [FG_TONE_GOOD] = "<td class=\"verdict good\">",
    [FG_TONE_BAD] = "<td class=\"verdict bad\">",
  };

  append_between (out, "<tr><th scope=\"row\">", row->cells[0], "");
  if (row->place != NULL)
    append_between (out, " <small>", row->place, "</small>");
  g_string_append (out, "</th>");
  for (guint i = 1; i < table->columns->len; i++)
    {
      const FgReportColumn *column = &g_array_index (table->columns, FgReportColumn, i);
      const char *text_tag = column->is_verdict ? verdict_tags[row->tone] : "<td>";

      append_between (out, column->is_figure ? "<td class=\"figure\">" : text_tag, row->cells[i], "</td>");
    }
  g_string_append (out, "</tr>\n");
}

static void
append_table (GString *out, const FgReportTable *table)
{
  g_autofree char *left_out = fg_report_dup_left_out (table->n_left_out);

  append_between (out, "<h2>", table->title, "</h2>\n<div class=\"scrolls\">");
  /* A long list of names and values is set in two columns. */
  g_string_append (out, table->columns->len == 2 && !table->is_ranking ? "<table class=\"pairs\">"
                                                                       : "<table class=\"rows\">");
  g_string_append (out, "\n<thead><tr>");
  for (guint i = 0; i < table->columns->len; i++)
    {
      const FgReportColumn *column = &g_array_index (table->columns, FgReportColumn, i);
      g_autofree char *heading = fg_report_column_dup_heading (column);

      append_between (out, column->is_figure && i > 0 ? "<th class=\"figure\">" : "<th>", heading, "</th>");
    }
  g_string_append (out, "</tr></thead>\n<tbody>\n");
  for (guint i = 0; i < table->rows->len; i++)
    append_row (out, table, &g_array_index (table->rows, FgReportRow, i));
  g_string_append (out, "</tbody>\n</table></div>\n");
  if (table->n_left_out > 0)
    append_between (out, "<p class=\"notes\">", left_out, "</p>\n");
  append_notes (out, table->remarks);
}

static void
append_footer (GString *out, const FgReport *self)
{
  g_autofree char *credit = fg_report_dup_credit ();

  g_string_append (out, "<footer>\n");
  append_notes (out, self->notes);
  if (self->command != NULL)
    {
      append_between (out, "<p>", fg_report_get_command_caption (), "</p>\n");
      append_between (out, "<code>", self->command, "</code>\n");
    }
  append_between (out, "<p>", credit, "</p>\n</footer>\n");
}

/* Each chart must have all its looks. Returns: (transfer full) */
char *
fg_report_dup_html (const FgReport *self)
{
  GString *out = g_string_new (NULL);

  append_head (out, self);
  append_between (out, "<body>\n<main>\n<p class=\"source\"><b>", self->title, "</b> · ");
  append_between (out, "", self->subtitle, "</p>\n");
  append_between (out, "<h1>", self->headline, "</h1>\n");
  if (self->detail[0] != '\0')
    append_between (out, "<p>", self->detail, "</p>\n");
  append_items (out, "figures", "", self->figures);
  append_items (out, "facts", ":", self->facts);
  for (guint i = 0; i < self->doubts->len; i++)
    append_between (out, "<p class=\"doubt\">", g_ptr_array_index (self->doubts, i), "</p>\n");
  for (guint i = 0; i < MAX (self->charts->len, self->tables->len); i++)
    {
      if (i < self->charts->len)
        append_chart (out, g_ptr_array_index (self->charts, i));
      if (i < self->tables->len)
        append_table (out, g_ptr_array_index (self->tables, i));
    }
  append_footer (out, self);
  g_string_append (out, "</main>\n</body>\n</html>\n");
  return g_string_free (out, FALSE);
}
