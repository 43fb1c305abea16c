/* The window's actions on the widgets of the current tab. */
#pragma once

#include "fg-action-binder.h"

void fg_pane_actions_install (FgActionBinder *binder);
