/* One node of an FgCallTree as an object, for the views. An item is a thin handle, made on demand, and a node
 * has at most one at a time. Items belong to the main thread.
 *
 * Read-only properties: name, file, line, group, thread, self-ns, total-ns, calls and children. A figure that
 * the format lacks is -1 there, and NAN in fg_call_tree_item_get_node(). */
#pragma once

#include "fg-call-tree.h"

#define FG_TYPE_CALL_TREE_ITEM (fg_call_tree_item_get_type ())
G_DECLARE_FINAL_TYPE (FgCallTreeItem, fg_call_tree_item, FG, CALL_TREE_ITEM, GObject)

FgCallTreeItem *fg_call_tree_dup_item (FgCallTree *tree, guint32 node);
FgCallTreeItem *fg_call_tree_dup_item_by_id (FgCallTree *tree, guint64 id);
FgCallTreeItem *fg_call_tree_dup_same_path (FgCallTree *tree, FgCallTreeItem *other);

const FgCallTreeNode *fg_call_tree_item_get_node (FgCallTreeItem *self);
const FgSymbol *fg_call_tree_item_get_symbol (FgCallTreeItem *self);
FgCallTreeItem *fg_call_tree_item_dup_parent (FgCallTreeItem *self);
GListModel *fg_call_tree_item_dup_children (FgCallTreeItem *self);
