/* A growing array whose items can be shared with a profile without a copy, while it goes on growing.
 * GArray can do neither that nor hold over 4 GiB. */
#pragma once

#include <glib.h>

typedef struct
{
  gpointer data;
  gsize len;
  gsize capacity;
  gsize item_size;
  GBytes *shared; /* owns @data once it has been shared */
} FgVector;

#define FG_VECTOR_INIT(Type) ((FgVector){ .item_size = sizeof (Type) })
#define FG_VECTOR_AT(vector, Type, index) (((Type *) (vector)->data)[index])
/* A new last item, to assign to. */
#define FG_VECTOR_PUSH(vector, Type) (*(Type *) fg_vector_extend (vector, 1))

void fg_vector_reserve (FgVector *self, gsize more);
void fg_vector_shrink (FgVector *self, gsize len);
gconstpointer fg_vector_share (FgVector *self, GPtrArray *owners);
void fg_vector_clear (FgVector *self);

/* Returns: (transfer none): the first of @count new items, not initialised. */
static inline gpointer
fg_vector_extend (FgVector *self, gsize count)
{
  if (G_UNLIKELY (self->capacity - self->len < count))
    fg_vector_reserve (self, count);
  self->len += count;
  return (guint8 *) self->data + (self->len - count) * self->item_size;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgVector, fg_vector_clear)
