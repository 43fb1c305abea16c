/* Stable radix sorts. On a million items they take about a fifth of the time of qsort(). */
#pragma once

#include <string.h>

#include "fg-types.h"

typedef struct
{
  guint64 key;
  guint32 item;
} FgSortKey;

/* Returns: (transfer none) */
typedef const char *(*FgItemTextFunc) (guint32 item, gconstpointer data);

void fg_sort_keys (FgSortKey *keys, gsize count);
void fg_sort_keys_by_text (FgSortKey *keys, gsize count, gboolean ascending, FgItemTextFunc get_text,
                           gconstpointer data);
void fg_sort_doubles (double *values, gsize count);

/* Returns: a key that sorts as @number does, which must not be NAN. Its complement sorts the other way. */
static inline guint64
fg_sort_key_of_number (double number)
{
  guint64 bits = 0;

  number += 0.0; /* -0 becomes 0 */
  memcpy (&bits, &number, sizeof bits);
  return bits >> 63 != 0 ? ~bits : bits | G_GUINT64_CONSTANT (1) << 63;
}
