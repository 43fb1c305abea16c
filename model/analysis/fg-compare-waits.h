/* Which functions of a run wait and do no work. */
#pragma once

#include "fg-scope.h"

guint8 *fg_find_waiting_functions (const FgScope *run);
