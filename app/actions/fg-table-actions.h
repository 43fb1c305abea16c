/* The actions that choose the table in view, how it is arranged, and what it leaves out. */
#pragma once

#include "fg-action-binder.h"

void fg_table_actions_install (FgActionBinder *binder);
