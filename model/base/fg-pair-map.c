#include "fg-pair-map.h"

#include <string.h>

/* A collision costs a branch misprediction, so a map of fewer slots than this keeps a low load factor. */
#define MAX_SPARSE_SLOTS 16384

void
fg_pair_map_grow (FgPairMap *self)
{
  FgPairMap old = *self;

  self->capacity = MAX (256, 2 * old.capacity);
  self->grows_at = self->capacity / (self->capacity < MAX_SPARSE_SLOTS ? 6 : 2);
  self->slots = g_new0 (FgPairSlot, self->capacity);
  for (gsize i = 0; i < old.capacity; i++)
    if (old.slots[i].value_plus_one != 0)
      *fg_pair_map_probe (self, old.slots[i].key) = old.slots[i];
  g_free (old.slots);
}

void
fg_pair_map_clear (FgPairMap *self)
{
  g_free (self->slots);
  *self = (FgPairMap){ 0 };
}

/* Removes every pair. The slots are kept for reuse, unless wiping them would cost far more than they held. */
void
fg_pair_map_empty (FgPairMap *self)
{
  if (self->capacity > 1024 + 16 * self->count)
    fg_pair_map_clear (self);
  else if (self->count > 0)
    memset (self->slots, 0, self->capacity * sizeof *self->slots);
  self->count = 0;
}
