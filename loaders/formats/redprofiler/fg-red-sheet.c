#include "fg-red-sheet.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-limits.h"
#include "fg-memory-limit.h"

/* Unix time in nanoseconds fits, and so does the sum of two figures. */
#define MAX_FIGURE 2e18
#define MIN_ROWS_TO_TELL_SUM 3

typedef struct
{
  FgRedKind kind;
  GKeyFile *keys;
} Wanted;

static gboolean
has_needed_roles (const char *const *cells, guint n_cells, gconstpointer data)
{
  const Wanted *wanted = data;
  FgRedColumns columns = fg_red_columns_match (wanted->kind, cells, n_cells, wanted->keys, NULL);

  return fg_red_columns_find_lack (&columns, wanted->kind) == NULL;
}

/* A title such as "Time,12:30" has a needed role too, but no second one. */
static gboolean
has_several_roles (const char *const *cells, guint n_cells, gconstpointer data)
{
  const Wanted *wanted = data;
  FgRedColumns columns = fg_red_columns_match (wanted->kind, cells, n_cells, wanted->keys, NULL);
  guint n_roles = 0;

  for (FgRedRole role = 0; role < FG_RED_N_ROLES; role++)
    n_roles += columns.of[role].is_present ? 1 : 0;
  return n_roles > 1 && fg_red_columns_find_lack (&columns, wanted->kind) == NULL;
}

static gboolean
has_several_cells (const char *const *cells, guint n_cells, gconstpointer data)
{
  return n_cells > 1;
}

gboolean
fg_red_sheet_sniff (FgRedKind kind, const guint8 *head, gsize size)
{
  return fg_csv_sniff (head, size, has_several_roles, &(Wanted){ kind, NULL });
}

static gboolean
find_header (FgCsv *csv, FgReader *reader, const Wanted *wanted)
{
  static const FgCsvHeaderFunc tests[] = { has_several_roles, has_needed_roles, has_several_cells };

  fg_reader_need (reader, FG_HEAD_BYTES);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    if (fg_csv_sniff (reader->pos, fg_reader_get_available (reader), tests[i], wanted))
      return fg_csv_find_header (csv, tests[i], wanted);
  return FALSE;
}

static void
match_columns (FgRedSheet *self, GKeyFile *keys, FgBuilder *builder)
{
  g_autoptr (GPtrArray) not_found = g_ptr_array_new_with_free_func (g_free);
  const char *const *headers = fg_csv_get_headers (self->csv);

  self->columns =
      fg_red_columns_match (self->kind, headers, fg_csv_get_n_columns (self->csv), keys, not_found);
  for (guint i = 0; i < not_found->len; i++)
    /* Translators: a file, a column */
    fg_builder_warn (builder, 1, _ ("%s has no column “%s”, which the key file names"), self->name,
                     (const char *) g_ptr_array_index (not_found, i));
  for (FgRedRole role = 0; role < FG_RED_N_ROLES; role++)
    {
      const FgRedColumn *column = &self->columns.of[role];
      const char *unit = role == FG_RED_TIME ? "s" : "ms";

      if (column->is_present && column->is_unit_assumed)
        /* Translators: a column, a file, a unit such as "ms" */
        fg_builder_note (builder, _ ("“%s” in %s states no unit, and is read as %s"), headers[column->index],
                         self->name, role == FG_RED_HEAP ? _ ("bytes") : unit);
    }
}

static const char *
get_cell (const FgRedSheet *self, gsize row, guint column)
{
  return FG_VECTOR_AT (&self->cells, const char *, row *fg_csv_get_n_columns (self->csv) + column);
}

/* A short line can allocate a wide row, so the memory limit is checked here as well as in the reader. */
static gboolean
has_room_for_row (const FgRedSheet *self)
{
  return fg_memory_limit_poll (fg_csv_get_n_columns (self->csv), NULL);
}

static double
parse_cell (FgRedSheet *self, gsize row, guint column)
{
  return fg_csv_parse_number (self->csv, get_cell (self, row, column),
                              FG_VECTOR_AT (&self->lines, guint64, row));
}

/* Whether the last row is one that a spreadsheet's user added: nothing but figures, and perhaps a label.
 * A label in another language is recognised by the row's time being the sum of the others. */
static gboolean
ends_with_totals (FgRedSheet *self)
{
  gsize last = self->n_rows - 1;
  const char *label = NULL;

  for (guint i = 0; i < fg_csv_get_n_columns (self->csv); i++)
    if (*get_cell (self, last, i) != '\0' && isnan (parse_cell (self, last, i)))
      {
        if (label != NULL)
          return FALSE;
        label = get_cell (self, last, i);
      }
  if (label != NULL && (g_ascii_strcasecmp (label, "total") == 0 || g_ascii_strcasecmp (label, "sum") == 0))
    return TRUE;
  if (last < MIN_ROWS_TO_TELL_SUM || !fg_red_sheet_has (self, FG_RED_SELF))
    return FALSE;

  guint column = self->columns.of[FG_RED_SELF].index;
  double sum = 0;
  double largest = 0;
  for (gsize row = 0; row < last; row++)
    {
      sum = fg_add_known (sum, parse_cell (self, row, column));
      largest = fmax (largest, parse_cell (self, row, column));
    }
  return sum > largest && fabs (parse_cell (self, last, column) - sum) <= sum * 1e-9;
}

/* @keys: (nullable). Returns: (transfer full) (nullable): the table, whether or not it has what is needed. */
FgRedSheet *
fg_red_sheet_read (FgRedKind kind, FgReader *reader, GKeyFile *keys, FgBuilder *builder, GError **error)
{
  g_autoptr (FgRedSheet) self = g_new (FgRedSheet, 1);

  *self = (FgRedSheet){ .kind = kind,
                        .name = fg_red_kind_get_file_name (kind),
                        .csv = fg_csv_new (reader),
                        .strings = g_string_chunk_new (65536),
                        .cells = FG_VECTOR_INIT (const char *),
                        .lines = FG_VECTOR_INIT (guint64) };
  if (!fg_reader_need (reader, 1))
    {
      g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_EMPTY, _ ("The file is empty"));
      return NULL;
    }
  if (!find_header (self->csv, reader, &(Wanted){ kind, keys }))
    {
      g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED,
                           _ ("It has no row of column headers"));
      return NULL;
    }
  match_columns (self, keys, builder);
  for (; has_room_for_row (self) && fg_csv_next (self->csv); self->n_rows++)
    {
      FG_VECTOR_PUSH (&self->lines, guint64) = fg_csv_get_line (self->csv);
      for (guint i = 0; i < fg_csv_get_n_columns (self->csv); i++)
        FG_VECTOR_PUSH (&self->cells, const char *) =
            g_string_chunk_insert (self->strings, fg_csv_get_text (self->csv, i));
    }
  if (!fg_memory_limit_poll (0, error))
    return NULL;
  if (self->n_rows > 1 && ends_with_totals (self))
    {
      self->n_rows--;
      fg_builder_warn (builder, 1,
                       _ ("%s, line %llu: The last row looks like a row of totals, and was left out"),
                       self->name, (unsigned long long) FG_VECTOR_AT (&self->lines, guint64, self->n_rows));
    }
  return g_steal_pointer (&self);
}

void
fg_red_sheet_free (FgRedSheet *self)
{
  fg_csv_free (self->csv);
  g_string_chunk_free (self->strings);
  fg_vector_clear (&self->cells);
  fg_vector_clear (&self->lines);
  g_free (self);
}

/* Returns: whether it has the columns that its kind needs. */
gboolean
fg_red_sheet_check (const FgRedSheet *self, GError **error)
{
  const char *lack = fg_red_columns_find_lack (&self->columns, self->kind);

  if (lack == NULL)
    return TRUE;

  g_autofree char *headers = g_strjoinv (", ", (char **) fg_csv_get_headers (self->csv));
  g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED,
               _ ("No column is known to be “%s”; a key file can say which it is. The headers are: %s"), lack,
               headers);
  return FALSE;
}

/* Returns: (transfer none): "" if there is no such column. */
const char *
fg_red_sheet_get_text (const FgRedSheet *self, gsize row, FgRedRole role)
{
  return fg_red_sheet_has (self, role) ? get_cell (self, row, self->columns.of[role].index) : "";
}

/* Returns: a count, bytes or whole nanoseconds, within ± 2e18; NAN if there is none. */
double
fg_red_sheet_get_number (FgRedSheet *self, gsize row, FgRedRole role)
{
  if (*fg_red_sheet_get_text (self, row, role) == '\0')
    return NAN;

  const FgRedColumn *column = &self->columns.of[role];
  double number = round (parse_cell (self, row, column->index) * column->scale);
  gboolean may_be_negative = role == FG_RED_TIME || role == FG_RED_ALIVE || role == FG_RED_LINE;
  if (fabs (number) <= MAX_FIGURE && (number >= 0 || may_be_negative))
    return number;
  if (self->n_bad_numbers++ == 0)
    self->first_bad_line = FG_VECTOR_AT (&self->lines, guint64, row);
  return NAN;
}

/* Counts a row that could not be used. */
void
fg_red_sheet_skip (FgRedSheet *self, gsize row)
{
  if (self->n_skipped++ == 0)
    self->first_skipped_line = FG_VECTOR_AT (&self->lines, guint64, row);
}

static FgColumnKind
choose_column_kind (FgRedSheet *self, guint column)
{
  FgColumnKind kind = FG_COLUMN_COUNT;
  gsize n_numbers = 0;
  gsize n_texts = 0;

  for (FgRedRole role = 0; role < FG_RED_N_ROLES; role++)
    if (fg_red_sheet_has (self, role) && self->columns.of[role].index == column)
      {
        if (role <= FG_RED_CLASS)
          return FG_COLUMN_TEXT;
        if (role == FG_RED_LINE || role == FG_RED_FRAME)
          kind = FG_COLUMN_ID;
        else if (role >= FG_RED_TIME && role != FG_RED_HEAP)
          kind = FG_COLUMN_NUMBER;
      }
  for (gsize row = 0; row < self->lines.len; row++)
    {
      double number = parse_cell (self, row, column);

      if (!isnan (number))
        n_numbers++;
      else if (*get_cell (self, row, column) != '\0')
        n_texts++;
      if (number > floor (number))
        kind = FG_COLUMN_NUMBER;
    }
  if (n_texts > 0)
    return n_numbers > 0 ? FG_COLUMN_MIXED : FG_COLUMN_TEXT;
  return kind;
}

static FgTable *
make_table (FgRedSheet *self)
{
  FgTable *table = fg_table_new (NULL, 0);
  const char *const *headers = fg_csv_get_headers (self->csv);

  for (guint i = 0; headers[i] != NULL; i++)
    {
      guint rival = 0;
      gboolean needs_number = *headers[i] == '\0' || fg_table_find_column (table, headers[i], &rival);
      g_autofree char *id =
          needs_number ? g_strdup_printf ("%s#%u", headers[i], i + 1) : g_strdup (headers[i]);

      fg_table_add_column (table, &(FgColumn){ id, id, "", choose_column_kind (self, i) });
    }
  for (gsize row = 0; row < self->lines.len && has_room_for_row (self); row++)
    {
      fg_table_add_row (table);
      for (guint i = 0; headers[i] != NULL; i++)
        {
          const char *text = get_cell (self, row, i);
          gboolean is_text = fg_table_get_column (table, i)->kind == FG_COLUMN_TEXT;
          double number = is_text ? (double) NAN : parse_cell (self, row, i);

          fg_table_put_cell (table, (FgCell){ isnan (number) && *text != '\0' ? text : NULL, number });
        }
    }
  return table;
}

/* Keeps the whole file as an extra table, and reports what was wrong with it. */
void
fg_red_sheet_finish (FgRedSheet *self, FgBuilder *builder)
{
  g_autoptr (FgTable) table = make_table (self);

  fg_builder_add_extra (builder, self->name, table);
  fg_csv_report (self->csv, builder, self->name);
  fg_builder_warn (builder, self->n_bad_numbers,
                   _ ("%s, line %llu: A figure that is not a possible number was left empty"), self->name,
                   (unsigned long long) self->first_bad_line);
  fg_builder_warn (builder, self->n_skipped,
                   _ ("%s, line %llu: A row with no name, time or known frame was left out"), self->name,
                   (unsigned long long) self->first_skipped_line);
}
