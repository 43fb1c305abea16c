/* Finds functions by name: every view lights them up, and Enter goes from one call to the next. */
#pragma once

#include <adwaita.h>

#include "fg-document.h"

#define FG_TYPE_SEARCH_BAR (fg_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (FgSearchBar, fg_search_bar, FG, SEARCH_BAR, GtkBox)

void fg_search_bar_set_document (FgSearchBar *self, FgDocument *document);
void fg_search_bar_open (FgSearchBar *self);
