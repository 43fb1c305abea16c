/* Named ranges, which are there again when a profile is reopened. */
#pragma once

#include "fg-window.h"

void fg_range_actions_install (FgWindow *window);
void fg_saved_ranges_menu_attach (GtkMenuButton *button, FgDocument *document);
