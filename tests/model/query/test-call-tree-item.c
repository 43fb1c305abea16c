/* The call tree as a list model of items. */
#include "fg-call-tree-item.h"
#include "test-profile-text.h"

static FgCallTree *
new_tree (void)
{
  g_autoptr (FgProfile) profile =
      test_profile_from_text ("main:0-10 draw:1-3 step:3-9 solve:4-8 #worker solve:0-2", FG_MS);
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  return g_object_ref (fg_scope_get_tree (scope));
}

static void
test_properties_and_children (void)
{
  g_autoptr (FgCallTree) tree = new_tree ();
  g_autoptr (FgCallTreeItem) top = g_list_model_get_item (G_LIST_MODEL (tree), 0);
  g_autoptr (GListModel) children = NULL;
  g_autofree char *name = NULL;
  double self_ns = 0;
  double total_ns = 0;

  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (tree)), ==, 2);
  g_assert_null (g_list_model_get_item (G_LIST_MODEL (tree), 2));
  g_object_get (top, "children", &children, NULL);
  g_assert_cmpuint (g_list_model_get_n_items (children), ==, 2);

  g_autoptr (FgCallTreeItem) widest = g_list_model_get_item (children, 0);
  g_autoptr (FgCallTreeItem) parent = fg_call_tree_item_dup_parent (widest);
  g_object_get (widest, "name", &name, "self-ns", &self_ns, "total-ns", &total_ns, NULL);
  g_assert_cmpstr (name, ==, "step");
  g_assert_cmpfloat (self_ns, ==, 2e6);
  g_assert_cmpfloat (total_ns, ==, 6e6);
  g_assert_true (parent == top);
}

static void
test_items_are_made_on_demand (void)
{
  FgCallTree *tree = new_tree ();

  g_assert_null (tree->items);

  FgCallTreeItem *item = fg_call_tree_dup_item (tree, 2);
  g_object_add_weak_pointer (G_OBJECT (tree), (gpointer *) &tree);
  g_object_unref (tree);
  g_assert_cmpuint (g_hash_table_size (tree->items), ==, 1);
  g_assert_cmpstr (fg_call_tree_item_get_symbol (item)->name, ==, "solve");
  g_object_unref (item);
  g_assert_null (tree);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/call-tree-item/properties-and-children", test_properties_and_children);
  g_test_add_func ("/call-tree-item/made-on-demand", test_items_are_made_on_demand);
  return g_test_run ();
}
