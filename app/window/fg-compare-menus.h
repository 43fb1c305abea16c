/* The menus that choose what is compared. Each is filled as it opens, from the window that holds its button.
 */
#pragma once

#include <gtk/gtk.h>

void fg_compare_menu_attach (GtkMenuButton *button);
void fg_add_runs_menu_attach (GtkMenuButton *button);
void fg_remove_runs_menu_attach (GtkMenuButton *button);
