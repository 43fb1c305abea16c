/* The files that were opened last. */
#pragma once

#include <adwaita.h>

void fg_recent_add (GFile *file);
void fg_recent_attach_menu (AdwSplitButton *button);
void fg_recent_attach_list (GtkListBox *list);
