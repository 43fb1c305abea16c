/* The actions that choose how to look at the current document. Like the others, they are a promise. */
#pragma once

#include "fg-window.h"

void fg_view_actions_install (FgWindow *window);
void fg_view_actions_update (FgWindow *window);
