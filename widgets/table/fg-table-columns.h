/* Gives a GtkColumnView the columns of a table: the chosen ones with something in them, names first. */
#pragma once

#include "fg-cell-view.h"
#include "fg-column-chooser.h"

gboolean fg_table_columns_update (GtkColumnView *view, FgDocument *document, FgRowList *list,
                                  FgColumnChooser *chooser);
void fg_table_columns_clear (GtkColumnView *view);
void fg_table_columns_show_order (GtkColumnView *view, const char *column_id, gboolean ascending);
const char *fg_table_columns_get_order (GtkColumnView *view, gboolean *ascending);
void fg_table_columns_fit (GtkColumnView *view, int width);
