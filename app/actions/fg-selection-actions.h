/* The actions that choose the frames, their budget, the selection and the zoom. */
#pragma once

#include "fg-action-binder.h"

void fg_selection_actions_install (FgActionBinder *binder);
