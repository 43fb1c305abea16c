/* A table as CSV, JSON and terminal text. */
#include <json-glib/json-glib.h>
#include <string.h>

#include "fg-table-writer.h"
#include "test-profile-text.h"

typedef struct
{
  const char *path;
  const char *text;
  double number;
  const char *csv;
} CellCase;

static const CellCase cell_cases[] = {
  { "/cell/plain", "a b", 1, "a b,1" },
  { "/cell/empty", NULL, NAN, "," },
  { "/cell/comma", "f<a,b>", 0.1, "\"f<a,b>\",0.1" },
  { "/cell/semicolon", "a;b", 0.1 + 0.2, "\"a;b\",0.30000000000000004" },
  { "/cell/quote", "say \"hi\"", -2.5, "\"say \"\"hi\"\"\",-2.5" },
  { "/cell/backslash", "C:\\a", -0.0, "C:\\a,0" },
  { "/cell/unicode", "更新 é 🎮", 9007199254740991.0, "更新 é 🎮,9007199254740991" },
  { "/cell/line-break", "a\r\nb", 1e-7, "a\\x0d\\nb,1e-07" },
  { "/cell/escape-sequence", "\033[2J", INFINITY, "\\x1b[2J," },
  { "/cell/formula-equals", "=1+1", 0, "'=1+1,0" },
  { "/cell/formula-plus", "+a", 0, "'+a,0" },
  { "/cell/formula-minus", "-[View draw]", -1, "'-[View draw],-1" },
  { "/cell/formula-at", "@a", 0, "'@a,0" },
  { "/cell/formula-after-spaces", "  =a", 0, "'  =a,0" },
  { "/cell/formula-after-tab", "\t=a", 0, "\\t=a,0" },
  { "/cell/formula-quoted", "=SUM(1,2)", 0, "\"'=SUM(1,2)\",0" },
  { "/cell/formula-after-separator", "a;=b", 0, "\"a;=b\",0" },
};

static FgTable *
table_new (void)
{
  static const FgColumn columns[] = { { "name", "Name", "", FG_COLUMN_TEXT, FG_HOLDS_NAMES },
                                      { "self_ms", "Self", "ms", FG_COLUMN_NUMBER } };

  return fg_table_new (columns, G_N_ELEMENTS (columns));
}

static FgRow *
add_row (FgTable *table, const char *text, double number)
{
  FgRow *row = fg_table_add_row (table);

  fg_table_put_text (table, text);
  fg_table_put_number (table, number);
  return row;
}

static char *
dup_written (const FgTable *table, FgTableStyle style, const GPtrArray *warnings)
{
  g_autoptr (GBytes) bytes = fg_table_write (table, style, warnings);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static JsonObject *
read_back (const FgTable *table, const GPtrArray *warnings)
{
  g_autofree char *json = dup_written (table, FG_STYLE_JSON, warnings);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = json_from_string (json, &error);

  g_assert_no_error (error);
  return json_node_dup_object (root);
}

static void
test_cell (gconstpointer data)
{
  const CellCase *row = data;
  g_autoptr (FgTable) table = table_new ();

  add_row (table, row->text, row->number);

  g_autofree char *csv = dup_written (table, FG_STYLE_CSV, NULL);
  g_autofree char *expected = g_strdup_printf ("name,self_ms\n%s\n", row->csv);
  g_assert_cmpstr (csv, ==, expected);

  g_autoptr (JsonObject) root = read_back (table, NULL);
  JsonObject *cells = json_array_get_object_element (json_object_get_array_member (root, "rows"), 0);
  g_assert_cmpstr (json_object_get_string_member (cells, "name"), ==, row->text);
  if (isfinite (row->number))
    g_assert_cmpfloat (json_object_get_double_member (cells, "self_ms"), ==, row->number);
  else
    g_assert_true (json_object_get_null_member (cells, "self_ms"));
}

static void
test_json_with_no_rows (void)
{
  g_autoptr (FgTable) table = table_new ();
  g_autoptr (GPtrArray) warnings = g_ptr_array_new ();

  g_ptr_array_add (warnings, "first");
  g_ptr_array_add (warnings, "a \"second\"\n");

  g_autoptr (JsonObject) root = read_back (table, warnings);
  JsonObject *column = json_array_get_object_element (json_object_get_array_member (root, "columns"), 1);
  g_assert_cmpstr (json_object_get_string_member (column, "id"), ==, "self_ms");
  g_assert_cmpstr (json_object_get_string_member (column, "title"), ==, "Self");
  g_assert_cmpstr (json_object_get_string_member (column, "unit"), ==, "ms");
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (root, "rows")), ==, 0);
  g_assert_cmpstr (json_array_get_string_element (json_object_get_array_member (root, "warnings"), 1), ==,
                   "a \"second\"\n");
}

static void
test_broken_utf8 (void)
{
  g_autoptr (FgTable) table = table_new ();

  add_row (table, "a\xff", 1);
  for (FgTableStyle style = FG_STYLE_TEXT; style <= FG_STYLE_SPREADSHEET; style++)
    {
      g_autofree char *text = dup_written (table, style, NULL);

      g_assert_nonnull (strstr (text, "a\xef\xbf\xbd"));
    }
}

static void
test_text (void)
{
  g_autoptr (FgTable) table = table_new ();

  add_row (table, "update", 1234.567);
  add_row (table, "更新", 0.0004)->depth = 1;
  add_row (table, "\033", NAN);

  g_autofree char *text = dup_written (table, FG_STYLE_TEXT, NULL);
  g_assert_cmpstr (text, ==,
                   "Name    Self (ms)\n"
                   "update    1234.57\n"
                   " 更新     0.00040\n"
                   "\\x1b\n");
}

static void
test_spreadsheet (void)
{
  g_autoptr (FgTable) table = table_new ();

  add_row (table, "a", 1.5);

  g_autofree char *text = dup_written (table, FG_STYLE_SPREADSHEET, NULL);
  g_assert_cmpstr (text, ==, "\xef\xbb\xbfname,self_ms\na,1.5\n");
}

static void
test_rounded (void)
{
  g_autoptr (FgTable) table = table_new ();

  add_row (table, NULL, 131250.12345678);
  add_row (table, NULL, 1.0 / 30000);
  add_row (table, NULL, 0);

  g_autofree char *text = dup_written (table, FG_STYLE_ROUNDED, NULL);
  g_assert_cmpstr (text, ==, "\xef\xbb\xbfself_ms\n131250.123\n3.333e-05\n0\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  TEST_ADD_CASES (cell_cases, test_cell);
  g_test_add_func ("/write/json-with-no-rows", test_json_with_no_rows);
  g_test_add_func ("/write/broken-utf8", test_broken_utf8);
  g_test_add_func ("/write/text", test_text);
  g_test_add_func ("/write/spreadsheet", test_spreadsheet);
  g_test_add_func ("/write/rounded", test_rounded);
  return g_test_run ();
}
