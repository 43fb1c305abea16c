#pragma once

#include <gtk/gtk.h>

void fg_menu_add (GMenu *menu, const char *text, const char *action, GVariant *target);
GMenu *fg_menu_add_section (GMenu *menu, const char *label);
void fg_menu_offer (GtkMenuButton *button, GMenuModel *menu);
