/* Finds the loader for a source. What the app may ask of the registry is in fg-load.h. */
#pragma once

#include "fg-load.h"
#include "fg-loader.h"

/* The one option that belongs to the load itself, and not to a loader. */
extern const FgLoadOption fg_encoding_option;

const FgLoader *fg_registry_find (const FgHead *head);
const FgLoader *fg_registry_find_binary (const FgHead *head);
const FgLoader *fg_registry_find_follower (const FgHead *head);
const FgLoader *fg_registry_find_claimant (FgSource *source, GCancellable *cancellable);
