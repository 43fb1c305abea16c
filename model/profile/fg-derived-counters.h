/* Every series that a profile can chart: its own counters, and those worked out from its timed tracks. */
#pragma once

#include "fg-profile.h"

const GPtrArray *fg_profile_get_series (FgProfile *self);
