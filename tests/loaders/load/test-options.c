/* What loaders say about themselves, and about their profiles. */
#include "fg-registry.h"
#include "test-load.h"

static void
test_checks (void)
{
  const FgLoadOption *const *options = fg_registry_list_options ();
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (options[0]->id, ==, "frames-of");
  g_assert_cmpstr (options[1]->id, ==, "tick-ns");
  g_assert_cmpstr (options[2]->id, ==, "columns");
  g_assert_cmpstr (options[3]->id, ==, "encoding");
  g_assert_null (options[4]);
  g_assert_true (fg_load_option_check (options[1], "2.5", NULL));
  g_assert_false (fg_load_option_check (options[1], "0", NULL));
  g_assert_true (fg_load_option_check (options[3], "cp1251", NULL));
  g_assert_false (fg_load_option_check (options[3], "no-such", &error));
  g_assert_nonnull (strstr (error->message, "no-such"));
}

static void
test_typed_fields (void)
{
  g_autoptr (FgProfile) gig = test_load ("cprh/gig.cprh");
  g_autoptr (FgProfile) run = test_load ("frametimes/two-runs-bom.json");

  g_assert_cmpuint (gig->n_sections, >, 2);
  g_assert_cmpuint (gig->sections[0].depth, ==, 0);
  g_assert_cmpuint (gig->sections[1].depth, ==, 1);
  g_assert_cmpint (gig->sections[1].range.end_ns, ==, gig->markers[0].start_ns + gig->markers[0].length_ns);
  g_assert_true (gig->frames->words->over_budget_is_hitch);
  g_assert_false (gig->is_repeat_run);
  g_assert_true (run->is_repeat_run);
  g_assert_null (run->option_ids[0]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/options/checks", test_checks);
  g_test_add_func ("/options/typed-fields", test_typed_fields);
  return g_test_run ();
}
