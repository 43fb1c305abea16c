#include "fg-key-sort.h"

#include "fg-vector.h"

/* Up to this many items, an insertion sort is done before a radix sort has cleared its counts. */
#define MOST_INSERTED 96
#define KEY_BYTES 8

typedef guint64 (*KeyFunc) (gconstpointer item);

/* The least significant byte first. It is inlined, so that @size and @get_key are constants. */
G_ALWAYS_INLINE static inline void
radix_sort (gpointer items, gsize count, gsize size, KeyFunc get_key)
{
  g_autofree guint8 *spare = g_malloc_n (count, size);
  guint8 *from = items;
  guint8 *to = spare;
  guint64 varying = 0;

  for (gsize i = 0; i < count; i++)
    varying |= get_key (from + i * size) ^ get_key (from);
  for (guint shift = 0; shift < 8 * KEY_BYTES; shift += 8)
    {
      if ((varying >> shift & 0xff) == 0)
        continue;

      gsize starts[256 + 1] = { 0 };
      for (gsize i = 0; i < count; i++)
        starts[(get_key (from + i * size) >> shift & 0xff) + 1]++;
      for (gsize byte = 1; byte < 256; byte++)
        starts[byte] += starts[byte - 1];
      for (gsize i = 0; i < count; i++)
        memcpy (to + starts[get_key (from + i * size) >> shift & 0xff]++ * size, from + i * size, size);

      guint8 *sorted = to;
      to = from;
      from = sorted;
    }
  if (from != items)
    memcpy (items, from, count * size);
}

static inline guint64
get_stored_key (gconstpointer item)
{
  return ((const FgSortKey *) item)->key;
}

/* Ascending. */
void
fg_sort_keys (FgSortKey *keys, gsize count)
{
  if (count > MOST_INSERTED)
    {
      radix_sort (keys, count, sizeof *keys, get_stored_key);
      return;
    }
  for (gsize i = 1; i < count; i++)
    {
      FgSortKey moved = keys[i];
      gsize at = i;

      for (; at > 0 && moved.key < keys[at - 1].key; at--)
        keys[at] = keys[at - 1];
      keys[at] = moved;
    }
}

static inline guint64
get_number_key (gconstpointer item)
{
  return fg_sort_key_of_number (*(const double *) item);
}

/* Ascending. No value may be NAN. */
void
fg_sort_doubles (double *values, gsize count)
{
  if (count > MOST_INSERTED)
    {
      radix_sort (values, count, sizeof *values, get_number_key);
      return;
    }
  for (gsize i = 1; i < count; i++)
    {
      double moved = values[i];
      gsize at = i;

      for (; at > 0 && moved < values[at - 1]; at--)
        values[at] = values[at - 1];
      values[at] = moved;
    }
}

/* Returns: the first bytes of @text in lower case, padded with zeros. */
static guint64
read_text_key (const char *text)
{
  guint64 key = 0;

  for (gsize i = 0; i < KEY_BYTES; i++)
    {
      guint8 byte = (guint8) *text;

      key = key << 8 | (byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte);
      text += byte != '\0';
    }
  return key;
}

/* Items whose texts agree up to @offset, and do not end before it. */
typedef struct
{
  FgSortKey *keys;
  gsize count;
  gsize offset;
} Tie;

/* Orders the items as g_ascii_strcasecmp() orders their texts, eight bytes at a time. It overwrites the keys.
 */
void
fg_sort_keys_by_text (FgSortKey *keys, gsize count, gboolean ascending, FgItemTextFunc get_text,
                      gconstpointer data)
{
  g_auto (FgVector) ties = FG_VECTOR_INIT (Tie);
  guint64 flip = ascending ? 0 : G_MAXUINT64;

  FG_VECTOR_PUSH (&ties, Tie) = (Tie){ keys, count, 0 };
  while (ties.len > 0)
    {
      Tie tie = FG_VECTOR_AT (&ties, Tie, --ties.len);

      for (gsize i = 0; i < tie.count; i++)
        tie.keys[i].key = read_text_key (get_text (tie.keys[i].item, data) + tie.offset) ^ flip;
      fg_sort_keys (tie.keys, tie.count);
      for (gsize first = 0, end = 0; first < tie.count; first = end)
        {
          gboolean goes_on = ((tie.keys[first].key ^ flip) & 0xff) != 0;

          while (end < tie.count && tie.keys[end].key == tie.keys[first].key)
            end++;
          if (goes_on && end - first > 1)
            FG_VECTOR_PUSH (&ties, Tie) = (Tie){ tie.keys + first, end - first, tie.offset + KEY_BYTES };
        }
    }
}
