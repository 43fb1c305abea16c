/* A hash map keyed by pairs of 32-bit ids. It is used for every slice loaded, where GHashTable is too
 * slow. */
#pragma once

#include "fg-types.h"

typedef struct
{
  guint64 key;
  guint32 value_plus_one; /* 0 in a free slot */
} FgPairSlot;

/* Starts as all zeros. */
typedef struct
{
  FgPairSlot *slots;
  gsize capacity;
  gsize count;
  gsize grows_at;
} FgPairMap;

void fg_pair_map_grow (FgPairMap *self);
void fg_pair_map_clear (FgPairMap *self);
void fg_pair_map_empty (FgPairMap *self);

/* Returns: (transfer none): the slot that holds @key, or the free one that would. */
static inline FgPairSlot *
fg_pair_map_probe (const FgPairMap *self, guint64 key)
{
  gsize mask = self->capacity - 1;
  gsize at = (gsize) (((key ^ (key >> 29)) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> 32) & mask;

  while (self->slots[at].value_plus_one != 0 && self->slots[at].key != key)
    at = (at + 1) & mask;
  return &self->slots[at];
}

/* Returns: the value of the pair, which is @fresh if it had none. */
static inline guint32
fg_pair_map_intern (FgPairMap *self, guint32 first, guint32 second, guint32 fresh)
{
  guint64 key = (guint64) first << 32 | second;

  if (G_UNLIKELY (self->count >= self->grows_at))
    fg_pair_map_grow (self);

  FgPairSlot *slot = fg_pair_map_probe (self, key);
  if (G_UNLIKELY (slot->value_plus_one == 0))
    {
      *slot = (FgPairSlot){ key, fresh + 1 };
      self->count++;
    }
  return slot->value_plus_one - 1;
}

/* Returns: the pair's number, from 0 in order of first use. */
static inline guint32
fg_pair_map_number (FgPairMap *self, guint32 first, guint32 second)
{
  return fg_pair_map_intern (self, first, second, (guint32) self->count);
}

/* Returns: the value of the pair, or FG_NONE. */
static inline guint32
fg_pair_map_lookup (const FgPairMap *self, guint32 first, guint32 second)
{
  return self->count > 0 ? fg_pair_map_probe (self, (guint64) first << 32 | second)->value_plus_one - 1
                         : FG_NONE;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgPairMap, fg_pair_map_clear)
