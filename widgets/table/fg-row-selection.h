/* The model that a GtkColumnView is given: the rows of an FgRowList, and which of them are selected.
 *
 * GTK builds the cells of 200 rows as soon as a model has them, so new rows are let through a screenful at a
 * time. The selection is a set of positions; GtkMultiSelection would make an object for each selected row. */
#pragma once

#include <gtk/gtk.h>

#include "fg-row-list.h"

#define FG_TYPE_ROW_SELECTION (fg_row_selection_get_type ())
G_DECLARE_FINAL_TYPE (FgRowSelection, fg_row_selection, FG, ROW_SELECTION, GObject)

FgRowSelection *fg_row_selection_new (FgRowList *list);
gboolean fg_row_selection_holds_back (FgRowSelection *self);
void fg_row_selection_hold_back (FgRowSelection *self);
void fg_row_selection_let_more_through (FgRowSelection *self);
