/* A table, flat or tree, as a GListModel of the rows that are showing.
 *
 * An FgRowItem is a thin handle on a position, made only when a view asks for it. When the table is
 * replaced or a row is expanded, the items stay and "refreshed" is emitted, so that a view repaints
 * its cells and does not build them again: that is what lets a table follow a drag. */
#pragma once

#include <gio/gio.h>

#include "fg-column-format.h"

#define FG_TYPE_ROW_ITEM (fg_row_item_get_type ())
G_DECLARE_FINAL_TYPE (FgRowItem, fg_row_item, FG, ROW_ITEM, GObject)

#define FG_TYPE_ROW_LIST (fg_row_list_get_type ())
G_DECLARE_FINAL_TYPE (FgRowList, fg_row_list, FG, ROW_LIST, GObject)

guint fg_row_item_get_position (FgRowItem *self);

FgRowList *fg_row_list_new (void);
FgTable *fg_row_list_get_table (FgRowList *self);
void fg_row_list_set_table (FgRowList *self, FgTable *table);
void fg_row_list_set_frame_divisor (FgRowList *self, double divisor);
void fg_row_list_set_leading_symbol (FgRowList *self, guint32 symbol);
const FgColumnFormat *fg_row_list_get_format (FgRowList *self, guint column);
gboolean fg_row_list_is_tree (FgRowList *self);
gboolean fg_row_list_has_symbols (FgRowList *self);
guint fg_row_list_get_row (FgRowList *self, guint position);
guint fg_row_list_find_id (FgRowList *self, guint64 id);
guint fg_row_list_reveal (FgRowList *self, guint row);

gboolean fg_row_list_has_children (FgRowList *self, guint position);
gboolean fg_row_list_is_expanded (FgRowList *self, guint position);
void fg_row_list_set_expanded (FgRowList *self, guint position, gboolean expanded);
guint fg_row_list_expand_hottest (FgRowList *self, guint position);
