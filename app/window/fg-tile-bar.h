/* The tiles above the statistics. It hides itself on a page that has none. */
#pragma once

#include <gtk/gtk.h>

#include "fg-document.h"

#define FG_TYPE_TILE_BAR (fg_tile_bar_get_type ())
G_DECLARE_FINAL_TYPE (FgTileBar, fg_tile_bar, FG, TILE_BAR, GtkBox)

GtkWidget *fg_tile_bar_new (FgDocument *document);
