/* Named ranges that version 0.1 stored for a file whose timings have been corrected since. They are filed
 * under the fingerprint of the old timings, and count frames and times as those did. */
#pragma once

#include "fg-saved-ranges.h"

gboolean fg_legacy_ranges_may_exist (const FgProfile *profile);
gboolean fg_legacy_ranges_migrate (const GPtrArray *legacy_runs, FgProfile *profile, guint run,
                                   GError **error);
