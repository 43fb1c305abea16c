/* The menu and the list of recently opened files. */
#pragma once

#include <adwaita.h>

void fg_recent_attach_menu (AdwSplitButton *button);
void fg_recent_attach_list (GtkListBox *list);
