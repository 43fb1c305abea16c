/* The state that load/ sets up for a loader. Loaders use the functions of fg-loader.h instead. */
#pragma once

#include "fg-loader.h"

struct _FgLoad
{
  const FgLoader *loader;
  FgSource *source;
  GHashTable *values;        /* (nullable): see FgLoadOptions */
  GCancellable *cancellable; /* (nullable) */
  GPtrArray *builders;       /* (element-type FgBuilder) */
  gboolean is_live;
  gboolean is_legacy;
  FgPreviewFunc preview; /* (nullable) */
  gpointer preview_data;
};
