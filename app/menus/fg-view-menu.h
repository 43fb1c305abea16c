/* The menu of what the tables and the flame graph leave out or fold. */
#pragma once

#include <gtk/gtk.h>

#include "fg-document.h"

void fg_view_menu_attach (GtkMenuButton *button, FgDocument *document, GMenuModel *columns);
