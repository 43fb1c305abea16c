#include "fg-csv.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-csv-headers.h"
#include "fg-csv-numbers.h"
#include "fg-limits.h"
#include "fg-lines.h"

#define MAX_LINES_ABOVE_HEADER 1000
#define MAX_COLUMNS 4096
#define MAX_FIRST_CELL_PARTS 4
#define LOOK_AHEAD_BYTES ((gsize) 64 << 10)

typedef enum
{
  FAULT_LONG_ROW,
  FAULT_SHORT_ROW,
  FAULT_CUT_ROW,
  FAULT_OPEN_QUOTE,
  FAULT_DOUBTFUL_NUMBER,
  FAULT_SPOILT_NUMBER,
  N_FAULTS,
} Fault;

static const char *const fault_texts[N_FAULTS] = {
  [FAULT_LONG_ROW] = N_ ("A row with more cells than the header was skipped"),
  [FAULT_SHORT_ROW] = N_ ("A row has fewer cells than the header, so its last columns are empty"),
  [FAULT_CUT_ROW] = N_ ("The last row is cut short, and was skipped"),
  [FAULT_OPEN_QUOTE] = N_ ("A quotation mark is never closed, so the rest of the file was skipped"),
  [FAULT_SPOILT_NUMBER] = N_ ("A figure with other text after it was left empty"),
  [FAULT_DOUBTFUL_NUMBER] =
      N_ ("It is not certain whether a number’s point or comma marks decimals or thousands"),
};

struct _FgCsv
{
  FgLines lines;
  gboolean is_live;
  char separator;
  gboolean is_separator_stated;
  GStrv headers;      /* (nullable) */
  const char **units; /* (nullable): for each column, the one that its header states, or NULL */
  guint n_columns;
  gboolean allows_unnamed;
  guint n_unnamed;            /* further columns, whose header cells are empty */
  gboolean has_unnamed_cells; /* in the current row */
  guint first_optional;
  const char *first_cell_end; /* (nullable) */
  FgNumberStyle style;

  GString *text;      /* the row's cells, each followed by a NUL */
  GPtrArray *cells;   /* into @text, once the row is whole */
  gboolean in_quotes; /* the row goes on in the next line */
  guint64 line;       /* where the row starts */

  guint64 fault_counts[N_FAULTS];
  guint64 fault_lines[N_FAULTS];
  gboolean has_open_end;
};

/* @reader: (transfer none). Returns: (transfer full) */
FgCsv *
fg_csv_new (FgReader *reader)
{
  FgCsv *self = g_new0 (FgCsv, 1);

  fg_lines_init (&self->lines, reader);
  self->first_optional = G_MAXUINT;
  self->text = g_string_new (NULL);
  self->cells = g_ptr_array_new ();
  return self;
}

void
fg_csv_free (FgCsv *self)
{
  fg_lines_clear (&self->lines);
  g_strfreev (self->headers);
  g_free (self->units);
  g_string_free (self->text, TRUE);
  g_ptr_array_unref (self->cells);
  g_free (self);
}

/* For rows that are shown as they arrive. They are waited for only while their numbers could be misread. */
void
fg_csv_set_live (FgCsv *self, gboolean is_live)
{
  self->is_live = is_live;
}

/* Lets rows have cells, which are not read, below empty cells at the end of the header. Call it before the
 * header is looked for. */
void
fg_csv_allow_unnamed_columns (FgCsv *self)
{
  self->allows_unnamed = TRUE;
}

/* Returns: whether the current row has such cells. */
gboolean
fg_csv_has_unnamed_cells (const FgCsv *self)
{
  return self->has_unnamed_cells;
}

static void
count_fault (FgCsv *self, Fault fault, guint64 line)
{
  if (self->fault_counts[fault]++ == 0)
    self->fault_lines[fault] = line;
}

static void
split_unquoted_line (FgCsv *self)
{
  const char *line = self->lines.text->str;
  gsize length = self->lines.text->len;
  char separator = self->separator;
  char *cells = g_string_set_size (self->text, length)->str;

  for (gsize i = 0; i < length; i++)
    cells[i] = (char) (line[i] == separator ? '\0' : line[i]);
}

/* Adds the current line to the row. A quotation mark is special only at the start of a cell. */
static void
split_line (FgCsv *self)
{
  gboolean at_start = !self->in_quotes;

  if (self->in_quotes)
    g_string_append_c (self->text, '\n');
  else
    {
      g_string_truncate (self->text, 0);
      self->line = self->lines.number;
      if (strchr (self->lines.text->str, '"') == NULL)
        {
          split_unquoted_line (self);
          return;
        }
    }
  for (const char *c = self->lines.text->str; *c != '\0'; c++)
    if (self->in_quotes)
      {
        if (*c == '"' && c[1] != '"')
          self->in_quotes = FALSE;
        else
          g_string_append_c (self->text, *c == '"' ? *c++ : *c);
      }
    else if (*c == self->separator)
      {
        g_string_append_c (self->text, '\0');
        at_start = TRUE;
      }
    else if (!at_start || (*c != ' ' && *c != '\t'))
      {
        self->in_quotes = at_start && *c == '"';
        if (!self->in_quotes)
          g_string_append_c (self->text, *c);
        at_start = FALSE;
      }
}

/* Returns: how many cells there are, up to the last that is not empty. */
static guint
list_cells (FgCsv *self)
{
  guint n_filled = 0;

  g_ptr_array_set_size (self->cells, 0);
  for (gsize offset = 0; offset <= self->text->len && self->cells->len <= MAX_COLUMNS;)
    {
      char *cell = self->text->str + offset;
      char *end = cell + strlen (cell);

      offset += (gsize) (end - cell) + 1;
      while (end > cell && g_ascii_isspace (end[-1]))
        *--end = '\0';
      while (g_ascii_isspace (*cell))
        cell++;
      g_ptr_array_add (self->cells, cell);
      if (*cell != '\0')
        n_filled = self->cells->len;
    }
  return n_filled;
}

static guint
split_alone (FgCsv *self, char separator)
{
  self->separator = separator;
  split_line (self);
  self->in_quotes = FALSE;
  return list_cells (self);
}

static gboolean
read_stated_separator (FgCsv *self)
{
  const char *line = self->lines.text->str;

  if (*line == '"')
    line++;
  if (g_ascii_strncasecmp (line, "sep=", 4) != 0 || (!g_ascii_ispunct (line[4]) && line[4] != '\t'))
    return FALSE;
  self->separator = line[4];
  self->is_separator_stated = TRUE;
  return TRUE;
}

/* Of the separators that make the current line a header, takes the one that gives it most cells. */
static gboolean
try_header (FgCsv *self, FgCsvHeaderFunc is_header, gconstpointer data)
{
  const char stated[] = { self->separator, '\0' };
  char best = '\0';
  guint most = 0;

  for (const char *separator = self->is_separator_stated ? stated : ",;\t"; *separator != '\0'; separator++)
    {
      guint n_cells = split_alone (self, *separator);

      if (n_cells > most && n_cells <= MAX_COLUMNS
          && is_header ((const char *const *) self->cells->pdata, n_cells, data))
        {
          best = *separator;
          most = n_cells;
        }
    }
  if (most == 0)
    return FALSE;
  self->n_columns = split_alone (self, best);
  self->n_unnamed = self->allows_unnamed ? self->cells->len - self->n_columns : 0;
  self->headers = g_new0 (char *, self->n_columns + 1);
  self->units = g_new (const char *, self->n_columns);
  for (guint i = 0; i < self->n_columns; i++)
    {
      self->headers[i] = g_strdup (fg_csv_get_text (self, i));
      self->units[i] = fg_header_find_unit (self->headers[i]);
    }
  self->style.usual_mark = best == ';' ? ',' : '.';
  return TRUE;
}

static gboolean
seek_header (FgCsv *self, FgCsvHeaderFunc is_header, gconstpointer data)
{
  while (self->lines.number <= MAX_LINES_ABOVE_HEADER && fg_lines_next (&self->lines))
    if (!read_stated_separator (self) && try_header (self, is_header, data))
      return TRUE;
  return FALSE;
}

static FgReader *
open_memory (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, MIN (size, LOOK_AHEAD_BYTES));

  return fg_reader_new_for_bytes (bytes, LOOK_AHEAD_BYTES);
}

/* Returns: whether the start of a file has a row that @is_header accepts. */
gboolean
fg_csv_sniff (const guint8 *head, gsize size, FgCsvHeaderFunc is_header, gconstpointer data)
{
  g_autoptr (FgReader) reader = open_memory (head, size);
  g_autoptr (FgCsv) self = fg_csv_new (reader);

  return seek_header (self, is_header, data);
}

static gboolean
repeats_header (const FgCsv *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (strcmp (self->headers[i], fg_csv_get_text (self, i)) != 0)
      return FALSE;
  return TRUE;
}

static void
rejoin_first_cell (FgCsv *self)
{
  char *row = self->text->str;
  gsize suffix_length = strlen (self->first_cell_end);
  gsize end = strlen (row);

  for (guint i = 0; i < MAX_FIRST_CELL_PARTS && end < self->text->len; i++, end += 1 + strlen (row + end + 1))
    if (end >= suffix_length && g_ascii_strcasecmp (row + end - suffix_length, self->first_cell_end) == 0)
      {
        while (end-- > 0)
          row[end] = (char) (row[end] == '\0' ? ',' : row[end]);
        return;
      }
}

/* Returns: whether the row is one to hand out. */
static gboolean
finish_row (FgCsv *self)
{
  guint n_filled = list_cells (self);
  gboolean is_short = self->cells->len < MIN (self->n_columns, self->first_optional);

  if (n_filled == 0 || repeats_header (self))
    return FALSE;
  if (n_filled > self->n_columns + self->n_unnamed || (is_short && !self->lines.has_end))
    {
      count_fault (self, is_short ? FAULT_CUT_ROW : FAULT_LONG_ROW, self->line);
      return FALSE;
    }
  if (is_short)
    count_fault (self, FAULT_SHORT_ROW, self->line);
  self->has_open_end = !self->lines.has_end;
  self->has_unnamed_cells = n_filled > self->n_columns;
  for (guint i = 0; i < MIN (n_filled, self->n_columns); i++)
    {
      char *cell = g_ptr_array_index (self->cells, i);

      if (self->units[i] != NULL)
        fg_cell_drop_unit (cell, self->units[i]);
      fg_number_style_learn (&self->style, cell);
    }
  return TRUE;
}

/* Looks ahead at the rows that have already arrived, to learn the decimal mark before the first row is read.
 * Returns: whether there are any, and they leave no doubt. */
static gboolean
look_ahead_at_rows (FgCsv *self)
{
  const FgReader *window = self->lines.reader;
  g_autoptr (FgReader) reader = open_memory (window->pos, fg_reader_get_available (window));
  g_autoptr (FgCsv) scout = fg_csv_new (reader);

  fg_lines_continue (&scout->lines, reader, TRUE);
  scout->separator = self->separator;
  scout->headers = g_strdupv (self->headers);
  scout->units = g_memdup2 (self->units, self->n_columns * sizeof *self->units);
  scout->n_columns = self->n_columns;
  scout->n_unnamed = self->n_unnamed;
  scout->style = self->style;

  gboolean is_settled = FALSE;
  while (fg_csv_next (scout))
    {
      self->style = scout->style;
      if (self->style.has_decimal_point || self->style.has_decimal_comma)
        is_settled = TRUE;
      else
        {
          for (guint i = 0; i < self->n_columns; i++)
            fg_csv_get_number (scout, i);
          is_settled = scout->fault_counts[FAULT_DOUBTFUL_NUMBER] == 0;
        }
    }
  return is_settled;
}

static void
look_ahead (FgCsv *self)
{
  FgReader *reader = self->lines.reader;
  FgNumberStyle unlearnt = self->style;

  /* Wait for more rows, or the result would depend on the size of the pieces that a pipe or a filter hands
   * over. */
  if (!self->is_live)
    fg_reader_need (reader, LOOK_AHEAD_BYTES);
  while (!look_ahead_at_rows (self) && fg_reader_get_available (reader) < LOOK_AHEAD_BYTES
         && fg_reader_need (reader, fg_reader_get_available (reader) + 1))
    self->style = unlearnt;
}

/* Reads up to the first row that @is_header accepts. */
gboolean
fg_csv_find_header (FgCsv *self, FgCsvHeaderFunc is_header, gconstpointer data)
{
  if (self->headers == NULL && seek_header (self, is_header, data))
    {
      /* A header that is cut short could be mistaken for a whole table with no rows. */
      if (!self->lines.has_end)
        count_fault (self, FAULT_CUT_ROW, self->lines.number);
      look_ahead (self);
    }
  return self->headers != NULL;
}

/* Returns: (transfer none) (array zero-terminated=1) (nullable) */
const char *const *
fg_csv_get_headers (const FgCsv *self)
{
  return (const char *const *) self->headers;
}

guint
fg_csv_get_n_columns (const FgCsv *self)
{
  return self->n_columns;
}

/* Lets a row stop before @column, or any later one, with no warning. */
void
fg_csv_set_optional_from (FgCsv *self, guint column)
{
  self->first_optional = column;
}

/* For a writer that does not quote commas in the first cell: it runs to the first that ends in @suffix, if
 * one of the next few does. @suffix must outlive @self. */
void
fg_csv_set_first_cell_end (FgCsv *self, const char *suffix)
{
  self->first_cell_end = suffix;
}

/* Moves to the next row below the header, past blank rows and repeats of the header. */
gboolean
fg_csv_next (FgCsv *self)
{
  g_assert (self->headers != NULL);
  g_ptr_array_set_size (self->cells, 0);
  while (fg_lines_next (&self->lines))
    {
      /* Past the limit, the rest of the file is taken to lie within the quotes. */
      if (self->in_quotes && self->text->len > FG_MAX_RECORD_BYTES)
        continue;
      split_line (self);
      if (self->in_quotes)
        continue;
      if (self->first_cell_end != NULL)
        rejoin_first_cell (self);
      if (finish_row (self))
        return TRUE;
    }
  g_ptr_array_set_size (self->cells, 0);
  if (self->in_quotes && !self->lines.is_growing)
    {
      count_fault (self, FAULT_OPEN_QUOTE, self->line);
      self->in_quotes = FALSE;
    }
  return FALSE;
}

/* Returns: the line on which the current row starts, from 1. */
guint64
fg_csv_get_line (const FgCsv *self)
{
  return self->line;
}

/* Returns: (transfer none): trimmed UTF-8, valid until the next row; "" for a column that is not there. */
const char *
fg_csv_get_text (const FgCsv *self, guint column)
{
  return column < self->cells->len ? g_ptr_array_index (self->cells, column) : "";
}

/* Returns: NAN if the cell is empty or no number; which of them matters is for the caller to say. */
double
fg_csv_get_number (FgCsv *self, guint column)
{
  return fg_csv_parse_number (self, fg_csv_get_text (self, column), self->line);
}

/* As fg_csv_get_number(), for a column that may well say "NA", but should not say "12 apples". */
double
fg_csv_get_optional_number (FgCsv *self, guint column)
{
  double number = fg_csv_get_number (self, column);

  if (isnan (number) && g_ascii_isdigit (*fg_csv_get_text (self, column)))
    count_fault (self, FAULT_SPOILT_NUMBER, self->line);
  return number;
}

/* As fg_csv_get_number(), for a cell that was kept from @line. */
double
fg_csv_parse_number (FgCsv *self, const char *text, guint64 line)
{
  gboolean is_doubtful = FALSE;
  double number = fg_number_style_parse (&self->style, text, &is_doubtful);

  if (is_doubtful)
    count_fault (self, FAULT_DOUBTFUL_NUMBER, line);
  return number;
}

/* Tells @builder what was skipped or guessed so far. @name: the file's */
void
fg_csv_report (const FgCsv *self, FgBuilder *builder, const char *name)
{
  for (Fault fault = 0; fault < N_FAULTS; fault++)
    /* Translators: a file, a line number, a sentence */
    fg_builder_warn (builder, self->fault_counts[fault], _ ("%s, line %llu: %s"), name,
                     (unsigned long long) self->fault_lines[fault], _ (fault_texts[fault]));
  if (self->has_open_end)
    fg_builder_note (builder, _ ("%s has no line end after its last row, which is taken to be whole"), name);
}
