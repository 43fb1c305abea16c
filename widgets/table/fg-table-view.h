/* Shows the document's table, flat or tree. It keeps the chosen row and the expanded ones by id. */
#pragma once

#include <adwaita.h>

#include "fg-column-chooser.h"
#include "fg-document.h"

#define FG_TYPE_TABLE_VIEW (fg_table_view_get_type ())
G_DECLARE_FINAL_TYPE (FgTableView, fg_table_view, FG, TABLE_VIEW, AdwBin)

void fg_table_view_set_document (FgTableView *self, FgDocument *document);
FgColumnChooser *fg_table_view_get_column_chooser (FgTableView *self);
void fg_table_view_expand_hottest (FgTableView *self);
const char *fg_table_view_get_chosen_name (FgTableView *self);
void fg_table_view_copy (FgTableView *self);
