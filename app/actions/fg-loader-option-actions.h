/* An action for each load option that the registry lists: it asks for a value, and reloads the file. */
#pragma once

#include "fg-action-binder.h"

void fg_loader_option_actions_install (FgActionBinder *binder);

void fg_loader_option_actions_update (FgActionHost *host);
