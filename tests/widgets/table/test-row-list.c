#include "fg-row-selection.h"
#include "test-profile-text.h"

typedef struct
{
  FgScope *scope;
  FgRowList *list;
  guint n_announced; /* the list's length, going by its signals alone */
} Fixture;

static void
count_items (GListModel *model, guint position, guint removed, guint added, Fixture *self)
{
  g_assert_cmpuint (position + removed, <=, self->n_announced);
  self->n_announced += added - removed;
}

static void
show_tree (Fixture *self)
{
  g_autoptr (FgTable) table = test_make_table ("tree", self->scope, NULL);

  fg_row_list_set_table (self->list, table);
}

static void
set_up (Fixture *self, gconstpointer data)
{
  g_autoptr (FgProfile) profile =
      test_profile_from_text ("a:0-20 b:0-12 c:0-3 d:4-11 e:13-18 f:14-15 g:20-25 h:21-22", FG_MS);

  self->scope = fg_scope_new (profile);
  self->list = fg_row_list_new ();
  g_signal_connect (self->list, "items-changed", G_CALLBACK (count_items), self);
  show_tree (self);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_object_unref (self->list);
  fg_scope_unref (self->scope);
}

static void
assert_showing (Fixture *self, const char *expected)
{
  g_autoptr (GString) names = g_string_new (NULL);

  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (self->list)), ==, self->n_announced);
  for (guint i = 0; i < self->n_announced; i++)
    g_string_append (names, fg_table_lookup (fg_row_list_get_table (self->list),
                                             fg_row_list_get_row (self->list, i), "name")
                                .text);
  g_assert_cmpstr (names->str, ==, expected);
  g_assert_null (g_list_model_get_item (G_LIST_MODEL (self->list), self->n_announced));
}

static void
test_expand (Fixture *self, gconstpointer data)
{
  assert_showing (self, "ag");
  fg_row_list_set_expanded (self->list, 0, TRUE);
  fg_row_list_set_expanded (self->list, 2, TRUE);
  assert_showing (self, "abefg");
  g_assert_false (fg_row_list_has_children (self->list, 3));
  fg_row_list_set_expanded (self->list, 0, FALSE);
  assert_showing (self, "ag");
  fg_row_list_set_expanded (self->list, 0, TRUE);
  assert_showing (self, "abefg");
}

static void
test_new_table (Fixture *self, gconstpointer data)
{
  g_autoptr (FgRowItem) before = g_list_model_get_item (G_LIST_MODEL (self->list), 0);

  g_assert_cmpuint (fg_row_list_reveal (self->list, 5), ==, 3);
  test_select (&self->scope,
               fg_selection_new_time (self->scope->frames, (FgRange){ 11 * FG_MS, 20 * FG_MS }));
  show_tree (self);
  assert_showing (self, "aefb");

  g_autoptr (FgRowItem) after = g_list_model_get_item (G_LIST_MODEL (self->list), 0);
  g_assert_true (before == after);
  fg_row_list_set_table (self->list, NULL);
  assert_showing (self, "");
  g_assert_cmpuint (fg_row_list_expand_hottest (self->list, FG_NONE), ==, FG_NONE);
}

static void
test_hottest (Fixture *self, gconstpointer data)
{
  g_assert_cmpuint (fg_row_list_expand_hottest (self->list, FG_NONE), ==, 2);
  assert_showing (self, "abdceg");
  g_assert_cmpuint (fg_row_list_expand_hottest (self->list, 5), ==, 6);
  assert_showing (self, "abdcegh");
}

static void
show_flat_table (FgRowList *list, guint n_rows)
{
  g_autoptr (FgTable) table = fg_table_new (NULL, 0);

  for (guint i = 0; i < n_rows; i++)
    fg_table_add_row (table);
  fg_row_list_set_table (list, table);
}

static guint64
count_selected (FgRowSelection *rows)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (GTK_SELECTION_MODEL (rows));

  return gtk_bitset_get_size (selected);
}

static void
test_rows_come_in_steps (void)
{
  g_autoptr (FgRowList) list = fg_row_list_new ();
  g_autoptr (FgRowSelection) rows = fg_row_selection_new (list);
  GtkSelectionModel *model = GTK_SELECTION_MODEL (rows);
  Fixture seen = { 0 };

  g_signal_connect (rows, "items-changed", G_CALLBACK (count_items), &seen);
  show_flat_table (list, 5000);
  g_assert_cmpuint (seen.n_announced, ==, 30);

  /* The selection reaches the rows that are held back. */
  gtk_selection_model_select_all (model);
  g_assert_cmpuint (count_selected (rows), ==, 5000);
  gtk_selection_model_select_item (model, 4000, TRUE);
  gtk_selection_model_select_item (model, 3, FALSE);
  g_assert_cmpuint (count_selected (rows), ==, 2);

  for (guint step = 0; step < 7; step++)
    fg_row_selection_let_more_through (rows);
  g_assert_false (fg_row_selection_holds_back (rows));
  g_assert_cmpuint (seen.n_announced, ==, 5000);
  g_assert_true (gtk_selection_model_is_selected (model, 4000));

  fg_row_selection_hold_back (rows);
  g_assert_cmpuint (seen.n_announced, ==, 60);
  g_assert_cmpuint (count_selected (rows), ==, 2);

  show_flat_table (list, 10);
  g_assert_cmpuint (seen.n_announced, ==, 10);
  g_assert_cmpuint (count_selected (rows), ==, 1);
  show_flat_table (list, 5000);
  g_assert_cmpuint (seen.n_announced, ==, 40);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/node-list/expand", Fixture, NULL, set_up, test_expand, tear_down);
  g_test_add ("/node-list/new-table", Fixture, NULL, set_up, test_new_table, tear_down);
  g_test_add ("/node-list/hottest", Fixture, NULL, set_up, test_hottest, tear_down);
  g_test_add_func ("/node-list/steps", test_rows_come_in_steps);
  return g_test_run ();
}
