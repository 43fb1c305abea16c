#include "fg-table-writer.h"

#include <locale.h>
#include <string.h>

#include "fg-format.h"
#include "fg-locale.h"

/* Deeper rows of a tree are not indented further; their depth column tells them apart. */
#define MAX_INDENT 40
#define MAX_PADDED_WIDTH 72
#define PIECE_SIZE (64 << 10)

/* With no sink, the text only grows. */
typedef struct
{
  GString *text;
  FgSink sink;
  GError *error;
} Output;

/* Call it between rows, so that no piece ends within a character. Returns: FALSE once writing has failed. */
static gboolean
pass_on (Output *self, gsize least_size)
{
  if (self->sink.write != NULL && self->error == NULL && self->text->len >= least_size)
    {
      g_autoptr (GBytes) piece = g_bytes_new (self->text->str, self->text->len);

      self->sink.write (piece, self->sink.data, &self->error);
      g_string_truncate (self->text, 0);
    }
  return self->error == NULL;
}

/* Returns: (transfer full) (array): for each column, whether its cells need not be read. */
static gboolean *
find_empty_columns (const FgTable *table)
{
  gboolean *is_empty = g_new (gboolean, fg_table_get_n_columns (table) + 1);

  for (guint i = 0; i < fg_table_get_n_columns (table); i++)
    is_empty[i] = fg_table_lacks_column (table, i);
  return is_empty;
}

typedef struct
{
  char separator;
  char decimal_point;
} Dialect;

static void
append_csv_text (GString *out, const char *text, Dialect dialect)
{
  g_autofree char *escaped = fg_escape_controls (text);
  gboolean is_quoted = strpbrk (escaped, "\",;") != NULL || strchr (escaped, dialect.separator) != NULL;
  char first = escaped[strspn (escaped, " ")];

  if (is_quoted)
    g_string_append_c (out, '"');
  /* An apostrophe stops a spreadsheet from running the text as a formula. */
  if (first != '\0' && strchr ("=+-@", first) != NULL)
    g_string_append_c (out, '\'');
  if (!is_quoted)
    {
      g_string_append (out, escaped);
      return;
    }
  for (const char *at = escaped; *at != '\0'; at++)
    {
      if (*at == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, *at);
    }
  g_string_append_c (out, '"');
}

static void
append_csv_cell (GString *out, FgCell cell, Dialect dialect)
{
  gsize start = out->len;

  if (cell.text != NULL)
    append_csv_text (out, cell.text, dialect);
  else if (!isnan (cell.number))
    {
      fg_append_exact_number (out, cell.number);
      if (dialect.decimal_point != '.')
        g_strdelimit (out->str + start, ".", dialect.decimal_point);
    }
}

static void
write_csv (Output *output, const FgTable *table, const GArray *rows, Dialect dialect)
{
  GString *out = output->text;
  g_autofree gboolean *is_empty = find_empty_columns (table);
  guint n_rows = rows != NULL ? rows->len : fg_table_get_n_rows (table);
  guint n_columns = fg_table_get_n_columns (table);

  for (guint i = 0; i < n_columns; i++)
    {
      append_csv_text (out, fg_table_get_column (table, i)->id, dialect);
      g_string_append_c (out, i + 1 < n_columns ? dialect.separator : '\n');
    }
  for (guint row = 0; row < n_rows && pass_on (output, PIECE_SIZE); row++)
    for (guint i = 0; i < n_columns; i++)
      {
        if (!is_empty[i])
          append_csv_cell (
              out, fg_table_get_cell (table, rows != NULL ? g_array_index (rows, guint, row) : row, i),
              dialect);
        g_string_append_c (out, i + 1 < n_columns ? dialect.separator : '\n');
      }
}

/* Appends @text, which is UTF-8, in quotes. It reads back exactly, and its control characters are escaped. */
void
fg_append_json_string (GString *out, const char *text)
{
  g_string_append_c (out, '"');
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character == '"' || character == '\\')
        g_string_append_c (out, '\\');
      if (fg_is_control_char (character))
        g_string_append_printf (out, "\\u%04x", character);
      else
        g_string_append_unichar (out, character);
    }
  g_string_append_c (out, '"');
}

static void
append_json_value (GString *out, FgCell value)
{
  if (value.text != NULL)
    fg_append_json_string (out, value.text);
  else if (isnan (value.number))
    g_string_append (out, "null");
  else
    fg_append_exact_number (out, value.number);
}

static void
append_json_key (GString *out, const char *before, const char *key)
{
  g_string_append (out, before);
  fg_append_json_string (out, key);
  g_string_append (out, ": ");
}

static void
append_json_member (GString *out, const char *before, const char *key, FgCell value)
{
  append_json_key (out, before, key);
  append_json_value (out, value);
}

static void
write_json_rows (Output *output, const FgTable *table)
{
  g_autofree gboolean *is_empty = find_empty_columns (table);
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < fg_table_get_n_columns (table); i++)
    {
      GString *key = g_string_new (NULL);

      append_json_key (key, i > 0 ? ", " : "", fg_table_get_column (table, i)->id);
      g_ptr_array_add (keys, g_string_free (key, FALSE));
    }
  for (guint row = 0; row < fg_table_get_n_rows (table) && pass_on (output, PIECE_SIZE); row++)
    {
      g_string_append (output->text, row > 0 ? ",\n  {" : "\n  {");
      for (guint i = 0; i < keys->len; i++)
        {
          g_string_append (output->text, g_ptr_array_index (keys, i));
          append_json_value (output->text,
                             is_empty[i] ? (FgCell){ NULL, NAN } : fg_table_get_cell (table, row, i));
        }
      g_string_append_c (output->text, '}');
    }
}

/* json-glib is avoided, as it would hold an object for each cell and print 0.1 as 0.10000000000000001. */
static void
write_json (Output *output, const FgTable *table, const GPtrArray *warnings)
{
  GString *out = output->text;

  g_string_append (out, "{\"columns\": [");
  for (guint i = 0; i < fg_table_get_n_columns (table); i++)
    {
      const FgColumn *column = fg_table_get_column (table, i);

      append_json_member (out, i > 0 ? ",\n  {" : "\n  {", "id", (FgCell){ column->id, NAN });
      append_json_member (out, ", ", "title", (FgCell){ column->title, NAN });
      append_json_member (out, ", ", "unit", (FgCell){ column->unit, NAN });
      g_string_append_c (out, '}');
    }
  g_string_append (out, "\n], \"rows\": [");
  write_json_rows (output, table);
  g_string_append (out, "\n], \"warnings\": [");
  for (guint i = 0; warnings != NULL && i < warnings->len; i++)
    {
      g_string_append (out, i > 0 ? ",\n  " : "\n  ");
      fg_append_json_string (out, g_ptr_array_index (warnings, i));
    }
  g_string_append (out, "\n]}\n");
}

static gsize
measure_width (const char *text)
{
  gsize width = 0;

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    if (!g_unichar_iszerowidth (g_utf8_get_char (at)))
      width += g_unichar_iswide (g_utf8_get_char (at)) ? 2 : 1;
  return width;
}

/* Line 0 is the heading. */
static char *
dup_text_cell (const FgTable *table, guint line, guint index)
{
  const FgColumn *column = fg_table_get_column (table, index);

  if (line == 0)
    return fg_format_heading (column);

  g_autofree char *text = fg_format_cell (fg_table_get_cell (table, line - 1, index), column);
  guint32 indent = (column->flags & FG_HOLDS_NAMES) != 0
                       ? MIN (fg_table_describe_row (table, line - 1).depth, MAX_INDENT)
                       : 0;
  return g_strdup_printf ("%*s%s", (int) indent, "", text);
}

static void
write_text (Output *output, const FgTable *table)
{
  GString *out = output->text;
  guint n_columns = fg_table_get_n_columns (table);
  guint n_lines = fg_table_get_n_rows (table) + 1;
  g_autofree gsize *widths = g_new0 (gsize, n_columns + 1); /* 0 leaves a column out */

  for (guint i = 0; i < n_columns; i++)
    {
      if (n_lines > 1 && fg_table_column_is_empty (table, i))
        continue;
      for (guint line = 0; line < n_lines; line++)
        {
          g_autofree char *text = dup_text_cell (table, line, i);
          gsize width = measure_width (text);

          widths[i] = CLAMP (width, MAX (widths[i], 1), MAX_PADDED_WIDTH);
        }
    }
  for (guint line = 0; line < n_lines && pass_on (output, PIECE_SIZE); line++)
    {
      for (guint i = 0; i < n_columns; i++)
        if (widths[i] > 0)
          {
            g_autofree char *text = dup_text_cell (table, line, i);
            gsize width = measure_width (text);
            int padding = (int) (widths[i] - MIN (width, widths[i]));
            gboolean is_left = fg_table_get_column (table, i)->kind == FG_COLUMN_TEXT;

            g_string_append_printf (out, "%*s%s%*s  ", is_left ? 0 : padding, "", text, is_left ? padding : 0,
                                    "");
          }
      while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate (out, out->len - 1);
      g_string_append_c (out, '\n');
    }
}

/* Keeps three decimals, and more where fewer than four digits would be left. */
static double
round_for_reading (double number)
{
  double scale = pow (10, MAX (3, 3 - floor (log10 (fabs (number)))));

  return isfinite (number * scale) ? round (number * scale) / scale : number;
}

/* Returns: (transfer full) */
static FgTable *
copy_rounded (const FgTable *table)
{
  FgTable *copy = fg_table_new (NULL, 0);
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < fg_table_get_n_columns (table); i++)
    if (fg_table_get_n_rows (table) == 0 || !fg_table_column_is_empty (table, i))
      {
        g_array_append_val (kept, i);
        fg_table_add_column (copy, fg_table_get_column (table, i));
      }
  for (guint row = 0; row < fg_table_get_n_rows (table); row++)
    {
      fg_table_add_row (copy);
      for (guint i = 0; i < kept->len; i++)
        {
          FgCell cell = fg_table_get_cell (table, row, g_array_index (kept, guint, i));

          fg_table_put_cell (copy, (FgCell){ cell.text, round_for_reading (cell.number) });
        }
    }
  return copy;
}

/* @note: (nullable): NULL for an empty row */
static void
add_note_row (FgTable *table, const char *note)
{
  fg_table_add_row (table);
  for (guint i = 0; i < fg_table_get_n_columns (table); i++)
    fg_table_put_text (table, i == 0 ? note : NULL);
}

/* An empty row keeps the notes out of what a spreadsheet sorts and filters. */
static void
add_notes (FgTable *table, const GPtrArray *notes)
{
  if (notes->len > 0)
    add_note_row (table, NULL);
  for (guint i = 0; i < notes->len; i++)
    add_note_row (table, g_ptr_array_index (notes, i));
}

static char
get_decimal_mark (void)
{
  return localeconv ()->decimal_point[0] == ',' ? ',' : '.';
}

static void
write_table (Output *out, const FgTable *table, FgTableStyle style, const GPtrArray *warnings)
{
  gboolean is_spreadsheet = style == FG_STYLE_SPREADSHEET || style == FG_STYLE_ROUNDED;
  g_autoptr (FgTable) rounded = style == FG_STYLE_ROUNDED ? copy_rounded (table) : NULL;

  if (rounded != NULL && warnings != NULL)
    add_notes (rounded, warnings);
  if (rounded != NULL)
    table = rounded;
  if (is_spreadsheet)
    g_string_append (out->text, "\xef\xbb\xbf");
  if (style == FG_STYLE_TEXT)
    write_text (out, table);
  else if (style == FG_STYLE_JSON)
    write_json (out, table, warnings);
  else if (is_spreadsheet)
    write_csv (out, table, NULL, (Dialect){ fg_locale_get_list_separator (), get_decimal_mark () });
  else
    write_csv (out, table, NULL, (Dialect){ ',', '.' });
}

/**
 * fg_table_write:
 * @warnings: (nullable) (element-type utf8): JSON carries them, and the rounded style ends with them
 *
 * Returns: (transfer full): UTF-8
 */
GBytes *
fg_table_write (const FgTable *table, FgTableStyle style, const GPtrArray *warnings)
{
  Output out = { g_string_new (NULL) };

  write_table (&out, table, style, warnings);
  return g_string_free_to_bytes (out.text);
}

/* As fg_table_write(), in pieces of whole rows. */
gboolean
fg_table_stream (const FgTable *table, FgTableStyle style, const GPtrArray *warnings, FgSink sink,
                 GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Output out = { text, sink };

  write_table (&out, table, style, warnings);
  if (pass_on (&out, 1))
    return TRUE;
  g_propagate_error (error, out.error);
  return FALSE;
}

/* @rows: (nullable) (element-type guint): all by default.
 * Returns: (transfer full): those rows with tabs between, as a spreadsheet in this locale takes them. */
char *
fg_table_dup_pasteable (const FgTable *table, const GArray *rows)
{
  GString *out = g_string_new (NULL);

  write_csv (&(Output){ out }, table, rows, (Dialect){ '\t', get_decimal_mark () });
  return g_string_free (out, FALSE);
}
