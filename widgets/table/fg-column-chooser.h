/* Which columns the user has shown or hidden on each page, and the menu that does it.
 *
 * Its property "choices" (string array) holds "+PAGE/COLUMN" and "-PAGE/COLUMN", to be bound to a setting. It
 * is also the action group of its menu, to be inserted as "columns" above every widget that shows that. */
#pragma once

#include <gio/gio.h>

#include "fg-table.h"

#define FG_TYPE_COLUMN_CHOOSER (fg_column_chooser_get_type ())
G_DECLARE_FINAL_TYPE (FgColumnChooser, fg_column_chooser, FG, COLUMN_CHOOSER, GSimpleActionGroup)

GMenuModel *fg_column_chooser_get_menu (FgColumnChooser *self);
void fg_column_chooser_start_page (FgColumnChooser *self, const char *page);
gboolean fg_column_chooser_offer (FgColumnChooser *self, const FgColumn *column, const char *title,
                                  gboolean is_default);
