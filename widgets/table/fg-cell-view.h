/* One cell of a table view. It reads and lays out its text only when it is drawn, so the rows that
 * GTK keeps off screen cost nothing when the table changes. */
#pragma once

#include <gtk/gtk.h>

#include "fg-document.h"
#include "fg-row-list.h"

#define FG_TYPE_CELL_VIEW (fg_cell_view_get_type ())
G_DECLARE_FINAL_TYPE (FgCellView, fg_cell_view, FG, CELL_VIEW, GtkWidget)

GtkWidget *fg_cell_view_new (FgDocument *document, FgRowList *list, guint column);
void fg_cell_view_take_clicks (GtkWidget *view);
void fg_cell_view_set_position (FgCellView *self, guint position);
char *fg_dup_cell_text (FgRowList *list, guint row, guint index);
char *fg_dup_aligned_figure (const FgColumnFormat *format, const char *figure, double number);
