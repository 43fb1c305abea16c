#pragma once

#include "fg-tab.h"

#define FG_TYPE_WINDOW (fg_window_get_type ())
G_DECLARE_FINAL_TYPE (FgWindow, fg_window, FG, WINDOW, AdwApplicationWindow)

void fg_window_open (FgWindow *self, FgOpening *opening);
FgTab *fg_window_get_tab (FgWindow *self);
void fg_window_toast (FgWindow *self, const char *text);
gboolean fg_parse_typed_number (FgWindow *self, const char *text, double *number);
GSimpleAction *fg_window_get_action (FgWindow *self, const char *name);
void fg_window_enable_actions (FgWindow *self, const GActionEntry *entries, gsize count, gboolean enabled);
FgDocument *fg_window_get_document (gpointer self);
