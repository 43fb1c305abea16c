/* How a comparison's verdict colours its row: changes stand out, and what is the same recedes. */
#pragma once

#include <gtk/gtk.h>

#include "fg-table.h"

void fg_color_by_verdict (const FgTable *table, guint row, guint column, GdkRGBA *color);
