/* Tells the format of a source whose head is still arriving. */
#pragma once

#include "fg-registry.h"

const FgLoader *fg_live_sniff (FgSource *source, FgReader *reader, gboolean is_file,
                               GCancellable *cancellable);
