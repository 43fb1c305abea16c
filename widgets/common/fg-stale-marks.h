/* Shows that figures are out of date while new ones are worked out. Assistive technology is told at once.
 * The eye is told after a moment, so that quick work does not flicker. */
#pragma once

#include <gtk/gtk.h>

#include "fg-document.h"

void fg_set_stale (GtkWidget *widget, gboolean is_stale);
void fg_dim_while_stale (GtkWidget *widget, FgDocument *document, FgStalePart part);
void fg_show_while_working (GtkWidget *widget, FgDocument *document);
