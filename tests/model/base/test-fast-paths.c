/* The fast ways to sort and to print numbers give what the C library's plain ones do. */
#include <stdlib.h>

#include "fg-format.h"
#include "fg-key-sort.h"
#include "fg-table.h"

static void
assert_printed_plainly (double number)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  g_autoptr (GString) text = g_string_new (NULL);
  char expected[G_ASCII_DTOSTR_BUF_SIZE];

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (expected, sizeof expected, formats[i], number + 0.0), NULL)
        == number)
      break;
  fg_append_exact_number (text, number);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_neighbours_printed_plainly (double number)
{
  assert_printed_plainly (number);
  assert_printed_plainly (-nextafter (number, 0));
  assert_printed_plainly (nextafter (number, INFINITY));
}

static void
test_numbers (void)
{
  assert_neighbours_printed_plainly (0);
  for (int exponent = -60; exponent <= 60; exponent++)
    {
      assert_neighbours_printed_plainly (ldexp (1, exponent));
      assert_neighbours_printed_plainly (pow (10, exponent));
    }
  for (int i = 0; i < (g_test_thorough () ? 5000000 : 20000); i++)
    {
      assert_printed_plainly (ldexp (g_test_rand_double (), g_test_rand_int_range (-40, 55)));
      assert_printed_plainly (ldexp (g_test_rand_int (), g_test_rand_int_range (-70, 10)));
      assert_neighbours_printed_plainly (g_test_rand_int () / pow (10, g_test_rand_int_range (0, 22)));
    }
}

static int
compare_doubles (const void *a, const void *b)
{
  return FG_COMPARE (*(const double *) a, *(const double *) b);
}

static void
test_sort_doubles (void)
{
  for (gsize count = 1; count < 2000; count += 1 + count / 4)
    {
      g_autofree double *values = g_new (double, count);

      for (gsize i = 0; i < count; i++)
        values[i] = ldexp (g_test_rand_int_range (-50, 50), g_test_rand_int_range (-30, 30));

      g_autofree double *expected = g_memdup2 (values, count * sizeof *values);
      qsort (expected, count, sizeof *expected, compare_doubles);
      fg_sort_doubles (values, count);
      g_assert_cmpmem (values, count * sizeof *values, expected, count * sizeof *values);
    }
}

/* Texts often agree for longer than one key, or differ only in case. */
static FgTable *
make_random_tree (guint n_rows, guint32 most_depth)
{
  static const char *const pieces[] = { "a", "A", "_", "é", "update::", "Update::" };
  FgTable *table = fg_table_new (&(FgColumn){ "value", "Value", "", FG_COLUMN_MIXED }, 1);
  guint32 deepest = 0;

  for (guint i = 0; i < n_rows; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      guint32 depth = (guint32) g_test_rand_int_range (0, (gint32) deepest + 1);
      int kind = g_test_rand_int_range (0, 4);

      for (int k = g_test_rand_int_range (0, 5); k > 0; k--)
        g_string_append (text, pieces[g_test_rand_int_range (0, G_N_ELEMENTS (pieces))]);
      fg_table_add_row (table)->depth = depth;
      fg_table_put_cell (table, (FgCell){ kind >= 2 ? text->str : NULL,
                                          kind == 1 ? g_test_rand_int_range (-9, 9) / 3.0 : (double) NAN });
      deepest = MIN (depth + 1, most_depth);
    }
  return table;
}

static int
compare_cells (FgCell a, FgCell b, gboolean ascending)
{
  int order = a.text != NULL && b.text != NULL   ? g_ascii_strcasecmp (a.text, b.text)
              : a.text != NULL || b.text != NULL ? (a.text != NULL) - (b.text != NULL)
                                                 : FG_COMPARE (a.number, b.number);

  if (fg_cell_is_empty (a) || fg_cell_is_empty (b))
    return fg_cell_is_empty (a) - fg_cell_is_empty (b);
  return ascending ? order : -order;
}

/* Returns: the nearest row before @row that is no deeper than @depth, or FG_NONE. */
static guint
find_above (const FgTable *table, guint row, guint32 depth)
{
  while (row-- > 0)
    if (fg_table_get_row (table, row)->depth <= depth)
      return row;
  return FG_NONE;
}

static guint64
get_parent_id (const FgTable *table, guint row)
{
  guint32 depth = fg_table_get_row (table, row)->depth;

  return depth > 0 ? fg_table_get_row (table, find_above (table, row, depth - 1))->id : 0;
}

/* A new row's id is its position + 1. */
static void
test_sort_table (void)
{
  enum
  {
    N_ROWS = 600
  };

  for (guint trial = 0; trial < 24; trial++)
    {
      g_autoptr (FgTable) table = make_random_tree (N_ROWS, trial % 3 * 2);
      gboolean ascending = trial % 2 == 0;
      guint64 parent_ids[N_ROWS + 1];

      for (guint row = 0; row < N_ROWS; row++)
        parent_ids[row + 1] = get_parent_id (table, row);
      fg_table_sort (table, 0, ascending);
      for (guint row = 0; row < N_ROWS; row++)
        {
          const FgRow *own = fg_table_get_row (table, row);
          guint before = find_above (table, row, own->depth);

          g_assert_cmpuint (get_parent_id (table, row), ==, parent_ids[own->id]);
          if (before == FG_NONE || fg_table_get_row (table, before)->depth < own->depth)
            continue;

          int order = compare_cells (fg_table_get_cell (table, before, 0), fg_table_get_cell (table, row, 0),
                                     ascending);
          g_assert_true (order < 0 || (order == 0 && fg_table_get_row (table, before)->id < own->id));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fast-paths/numbers", test_numbers);
  g_test_add_func ("/fast-paths/sort-doubles", test_sort_doubles);
  g_test_add_func ("/fast-paths/sort-table", test_sort_table);
  return g_test_run ();
}
