/* Applying one run's selection to another run, so that a comparison covers the same part of each. */
#pragma once

#include "fg-scope.h"

FgScope *fg_scope_with_range_of (const FgScope *self, const FgScope *other);
gboolean fg_scope_is_past_the_end (const FgScope *self);
