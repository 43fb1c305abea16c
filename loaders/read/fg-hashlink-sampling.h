/* How HashLink's sampler behaves. A dump and ProfileGen's JSON of it are both read by these rules. */
#pragma once

#include "fg-builder.h"

gint64 fg_hashlink_get_longest_gap (gint64 interval_ns);
gboolean fg_hashlink_is_burst (gint64 gap_ns, gint64 interval_ns);
void fg_hashlink_warn_of_starved_sampler (FgBuilder *builder);
