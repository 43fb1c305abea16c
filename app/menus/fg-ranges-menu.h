/* The menu of a profile's named ranges. */
#pragma once

#include <gtk/gtk.h>

#include "fg-session.h"

void fg_ranges_menu_attach (GtkMenuButton *button, FgSession *session);
