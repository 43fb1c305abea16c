/* The selection as folded stacks: a line of "caller;callee weight" for each path. */
#pragma once

#include "fg-scope.h"

GBytes *fg_write_folded (const FgScope *scope, gboolean folds_recursion, GError **error);
