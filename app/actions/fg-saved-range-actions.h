/* The actions on named ranges, which are there again when a profile is reopened. */
#pragma once

#include "fg-action-binder.h"

void fg_saved_range_actions_install (FgActionBinder *binder);
