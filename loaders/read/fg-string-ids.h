/* Interns the strings of a file, so that a loader can store and compare them as integers. It is on the path
 * of every record, and so hashes eight bytes at a time. */
#pragma once

#include "fg-json.h"
#include "fg-pair-map.h"

/* The empty text's number. */
#define FG_STRING_ID_EMPTY 0

/* A text lies beside its id, so that among many names a search costs two cache misses and not three. */
typedef struct
{
  gsize length;
  guint32 id;
  char text[]; /* ends in a NUL */
} FgKeptString;

/* A kept string's place is the number of its block, then this many bits of its offset there, in steps. */
#define FG_STRING_OFFSET_BITS 13
#define FG_STRING_OFFSET_STEP 8

typedef struct
{
  FgPairMap ids;    /* key → the id of a text of under 8 bytes, or the place of a longer one */
  FgVector texts;   /* FgText */
  FgVector blocks;  /* guint8 *, owned: FgKeptStrings */
  gsize block_used; /* bytes of the last */
} FgStringIds;

void fg_string_ids_init (FgStringIds *self);
void fg_string_ids_clear (FgStringIds *self);
guint32 fg_string_ids_add_slowly (FgStringIds *self, FgText text);
guint32 fg_string_ids_add_string (FgStringIds *self, const char *string);

/* Returns: (transfer none): the text, ending in a NUL. */
static inline const char *
fg_string_ids_get (const FgStringIds *self, guint32 string_id)
{
  return FG_VECTOR_AT (&self->texts, FgText, string_id).data;
}

static inline guint64
fg_string_ids_load (const char *bytes)
{
  guint64 value = 0;

  memcpy (&value, bytes, sizeof value);
  return GUINT64_FROM_LE (value);
}

static inline guint64
fg_string_ids_mix (guint64 hash, const char *bytes)
{
  hash = (hash ^ fg_string_ids_load (bytes)) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ hash >> 32;
}

/* A text of under 8 bytes is its own key, with its length on top. Other keys have the top bit set. */
static inline guint64
fg_string_ids_get_key (FgText text)
{
  guint64 hash = text.length;

  if (text.length < 8)
    return (fg_string_ids_load (text.data) & ((G_GUINT64_CONSTANT (1) << 8 * text.length) - 1)) | hash << 56;

  gsize i = 0;
  for (; i + 24 < text.length; i += 8)
    hash = fg_string_ids_mix (hash, text.data + i);
  hash = fg_string_ids_mix (hash, text.data + i);
  hash = fg_string_ids_mix (hash, text.data + (i + text.length - 8) / 2);
  return fg_string_ids_mix (hash, text.data + text.length - 8) | G_GUINT64_CONSTANT (1) << 63;
}

/* Returns: (transfer none) */
static inline FgKeptString *
fg_string_ids_get_kept (const FgStringIds *self, guint32 place)
{
  gsize steps = place & ((1U << FG_STRING_OFFSET_BITS) - 1);

  return (gpointer) (FG_VECTOR_AT (&self->blocks, guint8 *, place >> FG_STRING_OFFSET_BITS)
                     + steps * FG_STRING_OFFSET_STEP);
}

/* @text: of at least 8 bytes */
static inline gboolean
fg_kept_string_is (const FgKeptString *kept, FgText text)
{
  if (kept->length != text.length || text.length > 24)
    return kept->length == text.length && memcmp (kept->text, text.data, text.length) == 0;

  /* Three loads that may overlap cover most names, with no call and no branch on the length. */
  gsize last = text.length - 8;
  return ((fg_string_ids_load (kept->text) ^ fg_string_ids_load (text.data))
          | (fg_string_ids_load (kept->text + last / 2) ^ fg_string_ids_load (text.data + last / 2))
          | (fg_string_ids_load (kept->text + last) ^ fg_string_ids_load (text.data + last)))
         == 0;
}

/* Returns: the number of @text; FG_NONE if it is new, or if an earlier text has the same key. */
static inline guint32
fg_string_ids_find_quickly (const FgStringIds *self, FgText text)
{
  guint32 found = fg_pair_map_probe (&self->ids, fg_string_ids_get_key (text))->value_plus_one - 1;

  if (found == FG_NONE || text.length < 8)
    return found;

  const FgKeptString *kept = fg_string_ids_get_kept (self, found);
  return G_LIKELY (fg_kept_string_is (kept, text)) ? kept->id : FG_NONE;
}

/* Returns: the number of @text, counting from 0 in the order of first sight. */
static inline guint32
fg_string_ids_add (FgStringIds *self, FgText text)
{
  guint32 string_id = fg_string_ids_find_quickly (self, text);

  return G_LIKELY (string_id != FG_NONE) ? string_id : fg_string_ids_add_slowly (self, text);
}
