/* The actions that reload the current file, or show another of its runs. */
#pragma once

#include "fg-action-binder.h"

void fg_session_actions_install (FgActionBinder *binder);
