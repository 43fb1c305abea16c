/* What a selection would have cost, had its frames been typical ones. */
#pragma once

#include "fg-scope.h"

FgScope *fg_scope_dup_typical (const FgScope *self, double *scale);
