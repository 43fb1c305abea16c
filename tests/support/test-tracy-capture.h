/* Synthetic Tracy captures, and their container. */
#pragma once

#include <glib.h>

typedef enum
{
  TEST_TRACY_OLD_LZ4,
  TEST_TRACY_OLD_ZSTD,
  TEST_TRACY_LZ4, /* these two have three streams */
  TEST_TRACY_ZSTD,
  TEST_TRACY_N_PACKINGS,
} TestTracyPacking;

GBytes *test_tracy_write (guint8 minor, guint8 patch);
GBytes *test_tracy_pack (GBytes *unpacked, TestTracyPacking packing, gsize block_size);
GBytes *test_tracy_unpack (GBytes *packed);
