/* A menu button that switches the chart's series on and off. */
#pragma once

#include <gtk/gtk.h>

#include "fg-document.h"

void fg_series_menu_attach (GtkMenuButton *button, FgDocument *document);
