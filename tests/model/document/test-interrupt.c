/* Interrupted work must end early, and leave nothing behind that changes a later result. */
#include "fg-interrupt.h"
#include "fg-selection-results.h"
#include "fg-table-writer.h"
#include "test-load.h"
#include "test-profile-text.h"

typedef struct
{
  const char *path;
  const char *file;
} Case;

static const Case cases[] = {
  { "/interrupt/samples", "hashlink/one-slow-frame.dump" },
  { "/interrupt/slices", "chrome/other-phases.json" },
  { "/interrupt/buckets", "cprh/local-time.cprh" },
  { "/interrupt/mods", "redprofiler/capture-b" },
  { "/interrupt/spike-list", "core-profiler/online-mixed.txt" },
  { "/interrupt/untimed", "folded/game.folded" },
};

static FgTableRequest
make_request (const FgScope *scope, FgDirection direction)
{
  FgTableOptions options = { .direction = direction, .function = g_strdup (scope->profile->symbols[0].name) };

  return (FgTableRequest){ fg_scope_ref (scope), options };
}

/* Returns: (transfer full): the answer and every table, in every direction. */
static char *
dup_everything (const FgScope *scope)
{
  g_autoptr (FgAnswer) answer = fg_answer_new (scope);
  GString *out = g_string_new (answer->headline);

  for (FgDirection direction = FG_TOP_DOWN; direction <= FG_CALLEES; direction++)
    for (const FgTableKind *const *kind = fg_table_kinds_get (); *kind != NULL; kind++)
      {
        g_auto (FgTableRequest) request = make_request (scope, direction);
        g_autoptr (FgTable) table = fg_table_kind_make (*kind, &request, NULL);
        g_autofree char *text = table != NULL ? fg_table_dup_pasteable (table, NULL) : NULL;

        g_string_append (out, text != NULL ? text : "refused");
      }
  return g_string_free (out, FALSE);
}

static void
work_cancelled (const FgScope *scope)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_auto (FgInterrupt) interrupt = { 0 };

  g_cancellable_cancel (cancellable);
  fg_interrupt_begin (&interrupt, cancellable, 0);
  g_free (dup_everything (scope));

  g_auto (FgTableRequest) request = make_request (scope, FG_BOTTOM_UP);
  g_autoptr (FgResults) results = fg_results_compute (fg_table_kind_find ("tree"), &request, NULL);
  g_assert_cmpuint (fg_table_get_n_rows (results->table), ==, 0);
}

/* The second round is interrupted with the scope's tree whole, and all that is made from it empty. */
static void
test_later_results_are_whole (gconstpointer data)
{
  g_autoptr (FgProfile) plain = test_load (((const Case *) data)->file);
  g_autoptr (FgProfile) profile = test_load (((const Case *) data)->file);
  g_autoptr (FgScope) plain_scope = fg_scope_new (plain);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autofree char *expected = dup_everything (plain_scope);

  for (guint round = 0; round < 2; round++)
    {
      work_cancelled (scope);

      g_autofree char *found = dup_everything (scope);
      g_assert_cmpstr (found, ==, expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  TEST_ADD_CASES (cases, test_later_results_are_whole);
  return g_test_run ();
}
