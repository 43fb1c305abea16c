/* The selection as a Chrome trace; see docs/export.md. */
#pragma once

#include "fg-scope.h"

GBytes *fg_write_trace (const FgScope *scope, GError **error);
