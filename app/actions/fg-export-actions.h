/* The actions that export the current document, or copy its summary. */
#pragma once

#include "fg-action-binder.h"

void fg_export_actions_install (FgActionBinder *binder);
