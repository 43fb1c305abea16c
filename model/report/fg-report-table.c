#include "fg-report-table.h"

#include <glib/gi18n.h>

#include "fg-cause-text.h"
#include "fg-cell-text.h"
#include "fg-format.h"
#include "fg-hide-folders.h"

#define USUAL_COLUMNS 6
#define LONGEST_CELL 160

typedef struct
{
  const FgReport *report;
  const FgReportTableOptions *options;
  FgTable *top;    /* the rows that are shown */
  GArray *indices; /* (element-type guint): the columns that are shown */
} Excerpt;

static gboolean
is_up_to_row (const FgTable *table, guint row, gconstpointer limit)
{
  return row < *(const guint *) limit;
}

gboolean
fg_row_is_top_level (const FgTable *table, guint row, gconstpointer data)
{
  return fg_table_get_row (table, row)->depth == 0;
}

static gint
compare_ranks (gconstpointer first, gconstpointer second, gpointer table)
{
  return FG_COMPARE (fg_table_get_column (table, *(const guint *) first)->rank,
                     fg_table_get_column (table, *(const guint *) second)->rank);
}

/* A row's unit is written after each figure, and its place after its name. */
static gboolean
is_shown_at_first (const FgColumn *column)
{
  return (column->flags & (FG_COLUMN_OFF_SCREEN | FG_COLUMN_OPTIONAL | FG_HOLDS_UNITS | FG_HOLDS_THREADS))
         == 0;
}

static void
choose_columns (Excerpt *self)
{
  const char *const *ids = self->options->columns;
  guint most = self->options->n_columns > 0 ? self->options->n_columns : USUAL_COLUMNS;
  guint index = 0;

  for (gsize i = 0; ids != NULL && ids[i] != NULL; i++)
    if (fg_table_find_column (self->top, ids[i], &index)
        && (i == 0 || !fg_table_column_is_empty (self->top, index)))
      g_array_append_val (self->indices, index);
  if (ids != NULL)
    return;
  for (index = 0; index < fg_table_get_n_columns (self->top); index++)
    if (is_shown_at_first (fg_table_get_column (self->top, index))
        && !fg_table_column_is_empty (self->top, index))
      g_array_append_val (self->indices, index);
  g_array_sort_with_data (self->indices, compare_ranks, self->top);
  g_array_set_size (self->indices, MIN (self->indices->len, most));
}

/* Returns: (transfer none) (nullable): the function that @cell of @row names. */
static const FgSymbol *
find_named_symbol (const Excerpt *self, guint row, FgCell cell)
{
  guint32 id = fg_table_get_row (self->top, row)->symbol;
  const FgProfile *profile = self->options->profile;

  if (profile == NULL || id >= profile->n_symbols || g_strcmp0 (cell.text, profile->symbols[id].name) != 0)
    return NULL;
  return &profile->symbols[id];
}

/* Returns: (transfer none) (nullable): the unit of @row, if the figures of @column are in it. */
static const char *
find_row_unit (const FgTable *table, guint row, const FgColumn *column)
{
  guint units = 0;

  if (column->unit[0] != '\0' || column->kind == FG_COLUMN_ID || column->kind == FG_COLUMN_COUNT
      || !fg_table_find_flagged_column (table, FG_HOLDS_UNITS, &units))
    return NULL;
  return fg_table_get_cell (table, row, units).text;
}

/* Returns: (transfer none) (nullable): the words for a cause that is no function. */
static const char *
find_cause_title (const char *keyword)
{
  for (FgCauseKind kind = FG_CAUSE_WAITING; kind <= FG_CAUSE_SHADER_COMPILATION; kind++)
    if (g_strcmp0 (keyword, fg_cause_kind_to_string (kind)) == 0)
      return fg_cause_get_title (&FG_CAUSE_INIT (kind), NULL);
  if (keyword == NULL || g_str_equal (keyword, "unknown"))
    return fg_cause_get_title (&FG_CAUSE_INIT (FG_CAUSE_UNKNOWN), NULL);
  return NULL;
}

static char *
dup_cell (const Excerpt *self, guint row, guint index, const FgColumnFormat *format)
{
  FgCell cell = fg_table_get_cell (self->top, row, index);
  const FgSymbol *symbol = find_named_symbol (self, row, cell);
  const char *unit = find_row_unit (self->top, row, format->column);
  const char *group = fg_table_lookup (self->top, row, "group").text;

  if (symbol == NULL && (format->column->flags & FG_HOLDS_CAUSES) != 0
      && find_cause_title (cell.text) != NULL)
    return g_strdup (find_cause_title (cell.text));
  if (symbol != NULL && symbol->family != NULL)
    return fg_dup_function_label (self->options->profile, fg_table_get_row (self->top, row)->symbol);
  if (symbol == NULL && index == 0 && self->options->names_mods && group != NULL)
    return g_strconcat (group, " › ", cell.text, NULL);
  if (unit == NULL || isnan (cell.number))
    return fg_format_table_cell (self->top, row, index, format);

  g_autofree char *amount = fg_format_amount (cell.number, unit);
  return g_strconcat (format->column->kind == FG_COLUMN_CHANGE && cell.number > 0 ? "+" : "", amount, NULL);
}

static char *
dup_public_cell (const Excerpt *self, guint row, guint index, const FgColumnFormat *format)
{
  g_autofree char *text = dup_cell (self, row, index, format);
  g_autofree char *whole = fg_report_dup_public (self->report, text);

  if (g_utf8_strlen (whole, -1) <= LONGEST_CELL)
    return g_steal_pointer (&whole);

  g_autofree char *start = g_utf8_substring (whole, 0, LONGEST_CELL);
  return g_strconcat (start, "…", NULL);
}

/* Returns: (transfer full) (nullable) */
static char *
dup_place (const Excerpt *self, guint row)
{
  const FgSymbol *symbol = find_named_symbol (
      self, row, fg_table_get_cell (self->top, row, g_array_index (self->indices, guint, 0)));

  if (symbol == NULL || symbol->file == NULL || symbol->line == 0)
    return NULL;

  g_autofree char *place = g_strdup_printf ("%s:%u", fg_path_get_name (symbol->file), symbol->line);
  return strstr (symbol->name, place) == NULL ? fg_report_dup_public (self->report, place) : NULL;
}

/* The figures before and after a change are read against each other, so they share the larger's unit. */
static FgColumnFormat
choose_format (const Excerpt *self, guint index)
{
  double divisor = self->options->frame_divisor > 0 ? self->options->frame_divisor : 1;
  FgColumnFormat format = fg_column_format_choose (self->top, index, divisor);
  guint base = 0;
  guint next = 0;

  if (!fg_table_find_column (self->top, "base", &base) || !fg_table_find_column (self->top, "new", &next)
      || (index != base && index != next))
    return format;

  FgColumnFormat other = fg_column_format_choose (self->top, index == base ? next : base, divisor);
  other.column = format.column;
  return other.largest > format.largest ? other : format;
}

static void
add_column (const Excerpt *self, FgReportTable *out, guint index)
{
  FgColumnFormat format = choose_format (self, index);
  const char *title = format.column->title[0] != '\0' ? _ (format.column->title) : "";
  g_autofree char *unit = fg_column_format_dup_unit (&format);
  FgReportColumn column = { fg_report_dup_public (self->report, title),
                            fg_report_dup_public (self->report, unit),
                            .is_verdict = g_str_equal (format.column->id, "verdict") };

  for (guint row = 0; row < out->rows->len; row++)
    {
      column.is_figure |= !isnan (fg_table_get_cell (self->top, row, index).number);
      g_array_index (out->rows, FgReportRow, row).cells[out->columns->len] =
          dup_public_cell (self, row, index, &format);
    }
  g_array_append_val (out->columns, column);
}

static FgTone
find_tone (const FgTable *table, guint row)
{
  static const char *const good[] = { "faster", "gone", NULL };
  static const char *const bad[] = { "slower", "new", "likely leak", NULL };
  const char *verdict = fg_table_lookup (table, row, "verdict").text;

  if (verdict != NULL && g_strv_contains (good, verdict))
    return FG_TONE_GOOD;
  return verdict != NULL && g_strv_contains (bad, verdict) ? FG_TONE_BAD : FG_TONE_PLAIN;
}

static gboolean
has_remark (const FgReport *self, const char *remark)
{
  for (guint i = 0; i < self->tables->len; i++)
    if (g_ptr_array_find_with_equal_func (((FgReportTable *) g_ptr_array_index (self->tables, i))->remarks,
                                          remark, g_str_equal, NULL))
      return TRUE;
  return g_ptr_array_find_with_equal_func (self->doubts, remark, g_str_equal, NULL);
}

/* Adds nothing if no row is left to show. */
void
fg_report_add_table (FgReport *self, const char *title, const FgTable *table,
                     const FgReportTableOptions *options)
{
  g_autoptr (FgTable) kept = options->keeps != NULL ? fg_table_copy_rows (table, options->keeps, NULL) : NULL;
  const FgTable *all = kept != NULL ? kept : table;
  guint limit = options->n_rows > 0 ? options->n_rows : FG_REPORT_TOP_ROWS;
  g_autoptr (FgTable) top = fg_table_copy_rows (all, is_up_to_row, &limit);
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint));
  Excerpt excerpt = { self, options, top, indices };

  choose_columns (&excerpt);
  if (fg_table_get_n_rows (top) == 0 || indices->len == 0)
    return;

  FgReportTable *out = fg_report_add_empty_table (self, title);
  out->is_ranking = limit <= FG_REPORT_TOP_ROWS;
  out->is_minor = options->is_minor;
  out->n_left_out = fg_table_get_n_rows (all) - fg_table_get_n_rows (top);
  for (guint row = 0; row < fg_table_get_n_rows (top); row++)
    g_array_append_vals (out->rows,
                         &(FgReportRow){ g_new0 (char *, indices->len + 1), dup_place (&excerpt, row),
                                         fg_table_get_row (top, row)->depth, find_tone (top, row) },
                         1);
  for (guint i = 0; i < indices->len; i++)
    add_column (&excerpt, out, g_array_index (indices, guint, i));

  const GPtrArray *remarks = fg_table_get_remarks (table);
  for (guint i = 0; i < remarks->len; i++)
    {
      g_autofree char *remark = fg_report_dup_public (self, g_ptr_array_index (remarks, i));

      if (!has_remark (self, remark))
        g_ptr_array_add (out->remarks, g_steal_pointer (&remark));
    }
}
