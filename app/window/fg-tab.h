/* One tab: the welcome page, a load under way, why it failed, or the profile. It emits "changed" when
 * its title or its document does. */
#pragma once

#include "fg-opening.h"
#include "fg-workspace.h"

#define FG_TYPE_TAB (fg_tab_get_type ())
G_DECLARE_FINAL_TYPE (FgTab, fg_tab, FG, TAB, AdwBin)

void fg_tab_open (FgTab *self, FgOpening *opening);
void fg_tab_reload (FgTab *self, gboolean compares);
void fg_tab_close (FgTab *self);
void fg_tab_cancel (FgTab *self);
void fg_tab_show_run (FgTab *self, guint index);
gboolean fg_tab_is_free (FgTab *self);
FgOpening *fg_tab_get_opening (FgTab *self);
FgDocument *fg_tab_get_document (FgTab *self);
FgWorkspace *fg_tab_get_workspace (FgTab *self);
