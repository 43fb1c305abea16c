/* Figures and names as the window's tables write them. */
#include "fg-column-format.h"
#include "fg-signature.h"

typedef struct
{
  const char *path;
  FgColumn column;
  double frames;
  double numbers[3];
  const char *expected; /* the unit, then the figures */
} FormatCase;

#define COLUMN(unit, kind, flags)                                                                            \
  {                                                                                                          \
    "id", "Title", unit, FG_COLUMN_##kind, flags                                                             \
  }

static const FormatCase format_cases[] = {
  { "/column-format/milliseconds",
    COLUMN ("ms", NUMBER, 0),
    1,
    { 3364.99, 76.504, 0.0123 },
    "ms|3365|76.5|0.012" },
  { "/column-format/seconds", COLUMN ("ms", NUMBER, 0), 1, { 586114.65, 2000, NAN }, "s|586|2.00|" },
  { "/column-format/hours", COLUMN ("ms", NUMBER, 0), 1, { 43.2e6, 1.8e6, 0 }, "h|12.0|0.500|0" },
  { "/column-format/nanoseconds",
    COLUMN ("ms", CHANGE, 0),
    1,
    { 0.000066, -0.0000035, 0 },
    "ns|+66.0|-3.50|0" },
  { "/column-format/mostly-small",
    COLUMN ("ms", NUMBER, 0),
    1,
    { 2, 0.0004, 0.00005 },
    "µs|2000|0.400|0.050" },
  { "/column-format/never-a-false-zero",
    COLUMN ("ms", NUMBER, 0),
    1,
    { 20, 3, 0.00001 },
    "ms|20.0|3.00|<0.001" },
  { "/column-format/per-frame",
    COLUMN ("ms", NUMBER, FG_HOLDS_SUMS),
    48,
    { 117.1887, 48, 0 },
    "ms/frame|2.44|1.00|0" },
  { "/column-format/only-sums-are-divided", COLUMN ("ms", NUMBER, 0), 48, { 96, 48, 0 }, "ms|96.0|48.0|0" },
  { "/column-format/whole-counts",
    COLUMN ("", COUNT, FG_HOLDS_SUMS),
    1,
    { 6571.6, 3, 0.25 },
    "|6572|3|0.250" },
  { "/column-format/counts-per-frame",
    COLUMN ("", COUNT, FG_HOLDS_SUMS),
    4,
    { 172, 6, 0 },
    "per frame|43.0|1.50|0" },
  { "/column-format/changes-of-counts", COLUMN ("", CHANGE, 0), 1, { 1800, -2, 0.5 }, "|+1800|-2|+0.500" },
  { "/column-format/instants",
    COLUMN ("ms", NUMBER, FG_HOLDS_INSTANTS),
    1,
    { 31250, 31267, 0 },
    "s|31.250|31.267|0.000" },
  { "/column-format/instants-of-a-long-recording",
    COLUMN ("ms", NUMBER, FG_HOLDS_INSTANTS),
    1,
    { 131250, 3599999.7, 0 },
    "|2:11.250|1:00:00.000|0:00.000" },
};

static void
test_format (gconstpointer data)
{
  const FormatCase *row = data;
  g_autoptr (FgTable) table = fg_table_new (&row->column, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (row->numbers); i++)
    {
      fg_table_add_row (table);
      fg_table_put_number (table, row->numbers[i]);
    }

  FgColumnFormat format = fg_column_format_choose (table, 0, row->frames);
  g_autofree char *unit = fg_column_format_dup_unit (&format);
  g_autoptr (GString) found = g_string_new (unit);
  for (gsize i = 0; i < G_N_ELEMENTS (row->numbers); i++)
    {
      g_autofree char *figure = fg_column_format_dup_figure (&format, row->numbers[i]);

      g_string_append_printf (found, "|%s", figure);
    }
  g_assert_cmpstr (found->str, ==, row->expected);
}

static void
test_sums_share_a_unit (void)
{
  static const FgColumn columns[] = { COLUMN ("ms", NUMBER, FG_HOLDS_SUMS),
                                      COLUMN ("ms", CHANGE, FG_HOLDS_SUMS), COLUMN ("ms", NUMBER, 0) };
  g_autoptr (FgTable) table = fg_table_new (columns, G_N_ELEMENTS (columns));

  fg_table_add_row (table);
  fg_table_put_number (table, 3);
  fg_table_put_number (table, 0.012);
  fg_table_put_number (table, 0.012);
  g_assert_cmpstr (fg_column_format_choose (table, 1, 1).unit, ==, "ms");
  g_assert_cmpstr (fg_column_format_choose (table, 2, 1).unit, ==, "µs");
}

static void
test_signatures (void)
{
  static const char *const cases[][2] = {
    { "void __cdecl Sandbox2D::OnUpdate(class Hazel::Timestep)", "Sandbox2D::OnUpdate()" },
    { "std::vector<std::pair<int, int>> Grid<T>::cells(int) const", "Grid<>::cells() const" },
    { "void (anonymous namespace)::Tick(float)", "()::Tick()" },
    { "bool Key::operator<(const Key &)", "bool Key::operator<(const Key &)" },
    { "Compiling net::socket (2 files)", "Compiling net::socket ()" },
    { "Broken::name(int", "Broken::name(int" },
    { "GC Major (forced)", "GC Major (forced)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *found = fg_signature_shorten (cases[i][0]);

      g_assert_cmpstr (found, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (format_cases); i++)
    g_test_add_data_func (format_cases[i].path, &format_cases[i], test_format);
  g_test_add_func ("/column-format/sums-share-a-unit", test_sums_share_a_unit);
  g_test_add_func ("/signature/shorten", test_signatures);
  return g_test_run ();
}
