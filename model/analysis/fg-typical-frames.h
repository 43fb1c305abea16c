/* What a selection would have cost, had its frames been typical ones. */
#pragma once

#include "fg-scope.h"

const FgTypicalTree *fg_scope_get_typical_tree (const FgScope *self);
