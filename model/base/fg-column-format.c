#include "fg-column-format.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-format.h"
#include "fg-keywords.h"

/* A format is chosen on each step of a drag, so a longer table is judged by this many of its rows. */
#define MAX_ROWS_READ 1000
#define MOST_DECIMALS 3
#define NS_PER_MS 1000000
#define SMALLEST_SHOWN 0.001
/* A finer unit is taken if most figures are under the first of these, and none would pass the second. */
#define TOO_SMALL 0.005
#define TOO_LARGE 1e5

/* Milliseconds have the widest span, so that the columns of most profiles agree. */
static const struct
{
  const char *symbol;
  double ns;
  double from_ns; /* of the column's largest figure */
} time_units[] = {
  { "h", 3600e9, 36000e9 }, { "min", 60e9, 1000e9 }, { "s", 1e9, 10e9 },
  { "ms", 1e6, 1e5 },       { "µs", 1e3, 1e3 },      { "ns", 1, 0 },
};

/* @magnitudes: (out caller-allocates). Returns: how many there are; zeros and empty cells are left out. */
static guint
read_magnitudes (const FgTable *table, guint index, double magnitudes[MAX_ROWS_READ])
{
  guint n_rows = fg_table_get_n_rows (table);
  guint n_read = MIN (n_rows, MAX_ROWS_READ);
  guint count = 0;

  for (guint64 i = 0; i < n_read; i++)
    {
      guint row = (guint) (i * (n_rows - 1) / MAX (n_read - 1, 1));
      double magnitude = fabs (fg_table_get_cell (table, row, index).number);

      if (magnitude > 0)
        magnitudes[count++] = magnitude;
    }
  return count;
}

static double
find_largest (const double *magnitudes, guint count)
{
  double largest = 0;

  for (guint i = 0; i < count; i++)
    largest = MAX (largest, magnitudes[i]);
  return largest;
}

static gboolean
most_are_under (const double *magnitudes, guint count, double limit)
{
  guint n_under = 0;

  for (guint i = 0; i < count; i++)
    n_under += magnitudes[i] < limit;
  return 2 * n_under > count;
}

/* Leaves a column that holds no times as it is. */
static void
choose_time_unit (FgColumnFormat *self, const FgTable *table, guint index)
{
  double magnitudes[MAX_ROWS_READ];
  guint count = read_magnitudes (table, index, magnitudes);
  double largest = find_largest (magnitudes, count);
  double to_ns = 0;
  gsize unit = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (time_units); i++)
    if (strcmp (self->unit, time_units[i].symbol) == 0)
      to_ns = self->factor * time_units[i].ns;
  if (to_ns == 0 || count == 0)
    return;
  while (largest * to_ns < time_units[unit].from_ns)
    unit++;
  while (unit + 1 < G_N_ELEMENTS (time_units) && largest * to_ns < TOO_LARGE * time_units[unit + 1].ns
         && most_are_under (magnitudes, count, TOO_SMALL * time_units[unit].ns / to_ns))
    unit++;
  self->unit = time_units[unit].symbol;
  self->factor = to_ns / time_units[unit].ns;
}

/* Sums stand side by side and are compared, so they all take the unit that fits the first.
 * Returns: the index of the column that decides. */
static guint
find_deciding_column (const FgTable *table, guint index)
{
  const FgColumn *column = fg_table_get_column (table, index);

  for (guint i = 0; i < index && (column->flags & FG_HOLDS_SUMS) != 0; i++)
    {
      const FgColumn *other = fg_table_get_column (table, i);

      if ((other->flags & FG_HOLDS_SUMS) != 0 && strcmp (other->unit, column->unit) == 0
          && !fg_table_column_is_empty (table, i))
        return i;
    }
  return index;
}

/* @frame_divisor: what sums are divided by; 1 shows them as they are. @table must outlive the result. */
FgColumnFormat
fg_column_format_choose (const FgTable *table, guint index, double frame_divisor)
{
  const FgColumn *column = fg_table_get_column (table, index);
  gboolean is_per_frame = (column->flags & FG_HOLDS_SUMS) != 0 && frame_divisor != 1;
  FgColumnFormat self = { column, column->unit, is_per_frame ? 1 / frame_divisor : 1, is_per_frame, 0, 0 };
  double magnitudes[MAX_ROWS_READ];
  guint count = read_magnitudes (table, index, magnitudes);

  self.largest = find_largest (magnitudes, count);
  if ((column->flags & FG_HOLDS_INSTANTS) == 0)
    choose_time_unit (&self, table, find_deciding_column (table, index));
  else if (strcmp (column->unit, "ms") == 0 && self.largest >= 120e3)
    {
      self.unit = "";
      self.is_clock = TRUE;
    }
  else if (strcmp (column->unit, "ms") == 0 && self.largest >= 10e3)
    {
      self.unit = "s";
      self.factor = 1e-3;
    }
  for (guint i = 0; i < count; i++)
    self.decimals = MAX (self.decimals, fg_column_format_count_decimals (&self, magnitudes[i]));
  return self;
}

/* Returns: how many digits follow the decimal point when a cell's @number is shown. */
int
fg_column_format_count_decimals (const FgColumnFormat *self, double number)
{
  double shown = fabs (number * self->factor);
  FgColumnKind kind = self->column->kind;
  gboolean is_count = kind == FG_COLUMN_COUNT && !self->is_per_frame;
  gboolean may_be_count = kind == FG_COLUMN_MIXED || (kind == FG_COLUMN_CHANGE && self->unit[0] == '\0');
  int decimals = 0;

  if ((self->column->flags & FG_HOLDS_INSTANTS) != 0)
    return MOST_DECIMALS;
  if (shown == 0 || kind == FG_COLUMN_ID || (is_count && shown >= 1)
      || (may_be_count && shown == round (shown)))
    return 0;
  if (strcmp (self->unit, "%") == 0 && shown >= 0.05)
    return 1;
  while (decimals < MOST_DECIMALS && shown * pow (10, decimals) < 99.95)
    decimals++;
  return decimals;
}

/* Returns: (transfer full): a cell's @number in the user's locale, without the unit; "" for NAN. */
char *
fg_column_format_dup_figure (const FgColumnFormat *self, double number)
{
  double shown = number * self->factor + 0.0;
  gboolean has_sign = self->column->kind == FG_COLUMN_CHANGE && shown != 0;
  int decimals = fg_column_format_count_decimals (self, number);

  if (isnan (number))
    return g_strdup ("");
  if (self->is_clock && shown >= 0 && shown < 1e12)
    return fg_format_clock_tick (llround (shown) * NS_PER_MS, NS_PER_MS);
  if (fabs (shown) >= 1e15)
    return g_strdup_printf ("%.3g", shown);
  /* A figure that is not zero must not look like it. Where each row has its own unit, it keeps its digits. */
  if (shown != 0 && fabs (shown) < SMALLEST_SHOWN / 2)
    {
      if (self->unit[0] == '\0' && !self->is_per_frame)
        return fg_format_cell ((FgCell){ NULL, number }, self->column);
      return g_strdup_printf (shown > 0 ? "<%.*f" : ">-%.*f", MOST_DECIMALS, SMALLEST_SHOWN);
    }
  return g_strdup_printf (has_sign ? "%+.*f" : "%.*f", decimals, shown);
}

/* Returns: (transfer full): the translated unit for the column's heading, such as "ms/frame"; "" for none. */
char *
fg_column_format_dup_unit (const FgColumnFormat *self)
{
  if (!self->is_per_frame)
    return fg_escape_controls (fg_translate_keyword (self->unit));
  if (self->unit[0] == '\0')
    return g_strdup (_ ("per frame"));
  /* Translators: %s is a unit, such as "ms" */
  return g_strdup_printf (_ ("%s/frame"), fg_translate_keyword (self->unit));
}
