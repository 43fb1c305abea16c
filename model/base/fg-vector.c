#include "fg-vector.h"

#include <string.h>

/* Makes room for @more items. */
void
fg_vector_reserve (FgVector *self, gsize more)
{
  if (self->capacity - self->len >= more)
    return;
  self->capacity = MAX (self->len + more, MAX (8, self->capacity + self->capacity / 2));
  if (self->shared == NULL)
    {
      self->data = g_realloc_n (self->data, self->capacity, self->item_size);
      return;
    }
  self->data = memcpy (g_malloc_n (self->capacity, self->item_size), self->data, self->len * self->item_size);
  g_clear_pointer (&self->shared, g_bytes_unref);
}

/* Keeps the first @len items, and hands the memory of the rest back. */
void
fg_vector_shrink (FgVector *self, gsize len)
{
  g_assert (self->shared == NULL && len <= self->len);
  self->len = self->capacity = len;
  self->data = g_realloc_n (self->data, len, self->item_size);
}

/**
 * fg_vector_share:
 * @owners: (element-type GBytes): gets a reference that keeps the items alive
 *
 * Returns: (transfer none) (nullable): the items so far, which must not be changed from now on
 */
gconstpointer
fg_vector_share (FgVector *self, GPtrArray *owners)
{
  if (self->len == 0)
    return NULL;
  if (self->shared == NULL)
    self->shared = g_bytes_new_take (self->data, self->capacity * self->item_size);
  g_ptr_array_add (owners, g_bytes_ref (self->shared));
  return self->data;
}

void
fg_vector_clear (FgVector *self)
{
  if (self->shared != NULL)
    g_bytes_unref (self->shared);
  else
    g_free (self->data);
  *self = (FgVector){ .item_size = self->item_size };
}
