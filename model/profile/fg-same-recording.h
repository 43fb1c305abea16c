/* Tells whether two profiles are copies of one recording. */
#pragma once

#include "fg-profile.h"

gboolean fg_profile_is_frame_log (const FgProfile *profile);
gboolean fg_profiles_are_one_recording (const FgProfile *first, const FgProfile *second);
