/* Time that a thread spent off the processor, and the other thread that explains it. */
#pragma once

#include "fg-profile.h"

guint32 fg_find_rival (const FgProfile *profile, guint32 thread, FgRange range);
gboolean fg_find_wakeup (const FgProfile *profile, guint32 thread, FgRange range, FgRange *blocked,
                         guint32 *waker);
