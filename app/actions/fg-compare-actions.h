/* The actions that choose what the current document is compared with. */
#pragma once

#include "fg-window.h"

void fg_compare_actions_install (FgWindow *window);
