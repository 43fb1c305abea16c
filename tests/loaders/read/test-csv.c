#include <string.h>

#include "fg-csv-numbers.h"
#include "fg-csv.h"
#include "fg-json.h"
#include "test-load.h"

static gboolean
starts_with_name (const char *const *cells, guint n_cells, gconstpointer data)
{
  return n_cells > 1 && g_str_equal (cells[0], "name");
}

static FgReader *
open_text (const char *text, gsize piece_size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return fg_reader_new_for_bytes (bytes, piece_size);
}

static void
describe_rows (FgCsv *csv, GString *rows)
{
  while (fg_csv_find_header (csv, starts_with_name, NULL) && fg_csv_next (csv))
    g_string_append_printf (rows, "%u:%s=%g|", (guint) fg_csv_get_line (csv), fg_csv_get_text (csv, 0),
                            fg_csv_get_number (csv, 1));
}

static const struct
{
  const char *text;
  const char *rows;
  const char *warning;
} tables[] = {
  { "name,ms\na,1.5\nb,2\n", "2:a=1.5|3:b=2|", NULL },
  { "name,ms\r\n\"a, \"\"b\"\"\r\nc\",1.5\r\nd\"e,2\r\n", "2:a, \"b\"\nc=1.5|4:d\"e=2|", NULL },
  { "My run;;\r;;\rname;ms;\r a ; 1,5 ;\r\rname;ms;\r \"b;\" ;1.234,5;\r", "4:a=1.5|7:b;=1234.5|", NULL },
  { "sep=|\nname|ms\na,b|3\n", "3:a,b=3|", NULL },
  { "name\tms\na,b\t0,250\n", "2:a,b=0.25|", NULL },
  { "name,ms\nCaf\xe9 \x80,1\n", "2:Café €=1|", NULL },
  { "name,ms\n  eight or more \xe9 and more still\t,1\r", "2:eight or more é and more still=1|", NULL },
  { "name,ms\na,\"1,234\"\n", "2:a=1.234|", "line 2: It is not certain" },
  { "name,ms\na,1,5\nb,2\n", "3:b=2|", "line 2: A row with more cells" },
  { "name,ms,calls\na,1,1\nb,2", "2:a=1|", "line 3: The last row is cut" },
  { "name,ms,calls\na,1\n", "2:a=1|", "line 2: A row has fewer cells" },
  { "name,ms\na,1\n\"b,2\nc,3\n", "2:a=1|", "line 3: A quotation mark" },
};

static void
test_tables (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    for (gsize piece_size = 1; piece_size <= 1000; piece_size *= 1000)
      {
        g_autoptr (FgReader) reader = open_text (tables[i].text, piece_size);
        g_autoptr (FgCsv) csv = fg_csv_new (reader);
        g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
        g_autoptr (GString) rows = g_string_new (NULL);

        g_assert_true (
            fg_csv_sniff ((const guint8 *) tables[i].text, strlen (tables[i].text), starts_with_name, NULL));
        describe_rows (csv, rows);
        g_assert_cmpstr (rows->str, ==, tables[i].rows);
        fg_csv_report (csv, builder, "test.csv");

        g_autoptr (FgProfile) profile = fg_builder_finish (builder);
        g_assert_cmpuint (profile->n_warnings, ==, tables[i].warning != NULL ? 1 : 0);
        g_assert_true (tables[i].warning == NULL || test_has_warning (profile, tables[i].warning));
      }
  g_assert_false (fg_csv_sniff ((const guint8 *) "a,b\n1,2\n", 8, starts_with_name, NULL));
}

static void
test_later_rows_settle_marks (void)
{
  for (gsize piece_size = 1; piece_size <= 1000; piece_size *= 1000)
    {
      g_autoptr (FgReader) reader = open_text ("name,ms\nwhole,7\na,\"1,234\"\nb,0.5\n", piece_size);
      g_autoptr (FgCsv) csv = fg_csv_new (reader);
      g_autoptr (GString) rows = g_string_new (NULL);

      describe_rows (csv, rows);
      g_assert_cmpstr (rows->str, ==, "2:whole=7|3:a=1234|4:b=0.5|");
    }
}

static void
test_numbers (void)
{
  static const char *const not_numbers[] = { "",      "-",     ".",     "nan",    "inf",  "0x10",
                                             "1e999", "1.2.3", "12 ms", "1,23,4", ",,123" };
  FgNumberStyle style = { .usual_mark = ',' };
  gboolean is_doubtful = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (not_numbers); i++)
    g_assert_true (isnan (fg_number_style_parse (&style, not_numbers[i], &is_doubtful)));
  g_assert_cmpfloat (fg_number_style_parse (&style, "-1\u202f234,5", &is_doubtful), ==, -1234.5);
  g_assert_cmpfloat (fg_number_style_parse (&style, "1,234,567", &is_doubtful), ==, 1234567);
  g_assert_cmpfloat (fg_number_style_parse (&style, "1,5E+03", &is_doubtful), ==, 1500);
  g_assert_false (is_doubtful);
  fg_number_style_learn (&style, "0,5");
  g_assert_cmpfloat (fg_number_style_parse (&style, "1.234", &is_doubtful), ==, 1234);
  g_assert_true (is_doubtful);
}

/* Most of these take the short cut, and the longest must not. */
static void
test_numbers_match_strtod (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  FgNumberStyle style = { .usual_mark = '.' };
  gboolean is_doubtful = FALSE;

  for (guint i = 0; i < 20000; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      for (gint32 n_digits = g_rand_int_range (random, 1, 24); n_digits > 0; n_digits--)
        g_string_append_c (text, (char) ('0' + g_rand_int_range (random, 0, 10)));
      if (i % 5 > 0)
        g_string_insert_c (text, g_rand_int_range (random, 0, (gint32) text->len + 1), '.');
      if (i % 2 > 0)
        g_string_prepend_c (text, '-');

      double expected = g_ascii_strtod (text->str, NULL);
      g_assert_cmpfloat (fg_number_style_parse (&style, text->str, &is_doubtful), ==, expected);
      g_assert_cmpfloat (fg_text_to_double ((FgText){ text->str, text->len }), ==, expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/csv/tables", test_tables);
  g_test_add_func ("/csv/later-rows-settle-marks", test_later_rows_settle_marks);
  g_test_add_func ("/csv/numbers", test_numbers);
  g_test_add_func ("/csv/numbers-match-strtod", test_numbers_match_strtod);
  return g_test_run ();
}
