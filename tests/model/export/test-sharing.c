/* What goes to the clipboard. */
#include <string.h>

#include "fg-report-subjects.h"
#include "fg-report-write.h"
#include "fg-table-writer.h"
#include "test-profile-text.h"

static void
test_summary (void)
{
  g_autoptr (FgProfile) profile =
      test_profile_from_text ("|:0-10 |:10-20 |:20-50 f:0-8 f:10-18 g:20-45 h:45-46", FG_MS);
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  test_select (&scope, fg_selection_new_frames (scope->frames, 1, 2));
  fg_scope_replace (&scope, fg_scope_with_hidden (scope, (char *[]){ "h", NULL }, NULL));
  fg_scope_replace (&scope, fg_scope_with_budget (scope, 12.5e6));

  g_autoptr (FgReport) report = fg_report_new_for_profile (scope, "my run.json");
  fg_report_set_command (report, "the command");

  g_autofree char *text = fg_report_dup_text (report);
  g_test_message ("%s", text);
  g_assert_true (g_str_has_prefix (text, "my run.json · Sketch · Frames 2–3 · "));
  g_assert_nonnull (strstr (text, "Worst: 30.0 ms · Over budget: 1 of 2\nBudget: 12.5 ms\n"));
  g_assert_nonnull (strstr (text, "\nCostliest functions\n- g: Self 12.5 ms/frame · "));
  g_assert_nonnull (strstr (text, "\n- f: Self 4.00 ms/frame · "));
  g_assert_null (strstr (text, "- h:"));
  g_assert_true (g_str_has_suffix (text, "\nthe command\n"));
}

static void
test_pasteable (void)
{
  static const FgColumn columns[] = { { "name", "Name", "", FG_COLUMN_TEXT },
                                      { "self_ms", "Self", "ms", FG_COLUMN_NUMBER } };
  static const FgCell rows[] = { { "a, b", 1.5 }, { "say \"hi\"", NAN }, { "c", 1234 } };
  g_autoptr (FgTable) table = fg_table_new (columns, G_N_ELEMENTS (columns));
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (guint));

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      fg_table_add_row (table);
      fg_table_put_text (table, rows[i].text);
      fg_table_put_number (table, rows[i].number);
    }
  g_array_append_vals (chosen, (guint[]){ 2 }, 1);

  g_autofree char *all = fg_table_dup_pasteable (table, NULL);
  g_autofree char *some = fg_table_dup_pasteable (table, chosen);
  g_assert_cmpstr (all, ==, "name\tself_ms\n\"a, b\"\t1.5\n\"say \"\"hi\"\"\"\t\nc\t1234\n");
  g_assert_cmpstr (some, ==, "name\tself_ms\nc\t1234\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sharing/summary", test_summary);
  g_test_add_func ("/sharing/pasteable", test_pasteable);
  return g_test_run ();
}
