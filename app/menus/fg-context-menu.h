#pragma once

#include <gtk/gtk.h>

void fg_context_menu_attach (GtkWidget *widget, GtkWidget *host, GMenuModel *menu);
