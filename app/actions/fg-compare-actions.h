/* The actions that choose what the current document is compared with. */
#pragma once

#include "fg-action-binder.h"

void fg_compare_actions_install (FgActionBinder *binder);
