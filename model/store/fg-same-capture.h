/* Telling a copy of a recording from another recording. */
#pragma once

#include "fg-profile.h"

gboolean fg_profile_is_same_capture (const FgProfile *a, const FgProfile *b);
