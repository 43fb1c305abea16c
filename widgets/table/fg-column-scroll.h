/* Scrolls a column view sideways by whole columns, while its first column stays in place. */
#pragma once

#include <gtk/gtk.h>

void fg_column_scroll_attach (GtkColumnView *view, GtkScrolledWindow *scroller);
void fg_column_scroll_update (GtkColumnView *view, GtkScrolledWindow *scroller);
