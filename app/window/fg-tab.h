/* One tab. It shows its session: as the welcome page, a load under way, why that failed, the workspace, or a
 * study. */
#pragma once

#include "fg-session.h"
#include "fg-workspace.h"

#define FG_TYPE_TAB (fg_tab_get_type ())
G_DECLARE_FINAL_TYPE (FgTab, fg_tab, FG, TAB, AdwBin)

FgSession *fg_tab_get_session (FgTab *self);
FgWorkspace *fg_tab_get_workspace (FgTab *self);
