/* The window's actions on its current document. Scripts can reach them over D-Bus, so their names,
 * parameters and states are a promise. */
#pragma once

#include "fg-window.h"

void fg_document_actions_install (FgWindow *window);
void fg_document_actions_update (FgWindow *window);
