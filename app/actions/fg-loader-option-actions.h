/* Actions that overrule a loader's assumption, remember that, and read the file again. */
#pragma once

#include "fg-window.h"

void fg_override_actions_install (FgWindow *window);
