#include "fg-live-sniff.h"

#include <string.h>

/* Fewer bytes than this cannot identify a format: "[" begins a trace, and also "[info]". */
#define MIN_SNIFFED_BYTES 16
/* A table's header is looked for only so many lines down. */
#define LINES_PER_STEP 500

static gboolean
is_line_end (guint8 byte)
{
  return byte == '\n' || byte == '\r';
}

static gsize
measure_whole_lines (const FgReader *reader)
{
  gsize size = MIN (fg_reader_get_available (reader), FG_HEAD_BYTES);

  while (size > 0 && !is_line_end (reader->pos[size - 1]))
    size--;
  return size;
}

static const FgLoader *
find_follower (const char *name, const FgReader *reader, gsize size)
{
  g_autoptr (GString) lines = g_string_new_len ((const char *) reader->pos, (gssize) size);

  return fg_registry_find_follower (&(FgHead){ name, (const guint8 *) lines->str, size });
}

/* Skips at most half of the head, because a table may have begun in the other half. */
static void
skip_lines (FgReader *reader)
{
  gsize size = FG_HEAD_BYTES / 2;
  guint n_lines = 0;

  for (gsize i = 0; i < FG_HEAD_BYTES / 2 && n_lines < LINES_PER_STEP; i++)
    if (is_line_end (reader->pos[i]))
      {
        size = i + 1;
        n_lines++;
      }
  reader->pos += size;
}

/**
 * fg_live_sniff:
 * @reader: moves on past text of no known format, once there is more of it than a head holds
 * @is_file: the bytes read so far may then be a whole capture of any format
 *
 * Waits for as long as the input may yet turn out to be a format that can follow.
 *
 * Returns: (transfer none) (nullable): NULL if no loader knows it by its content
 */
const FgLoader *
fg_live_sniff (FgSource *source, FgReader *reader, gboolean is_file, GCancellable *cancellable)
{
  const char *name = fg_source_get_name (source);
  gboolean is_at_start = TRUE;
  gsize n_tried = 0;

  for (gboolean has_ended = !fg_reader_need (reader, 1);;)
    {
      FgHead head = { name, reader->pos, fg_reader_get_available (reader) };
      gboolean is_full = head.size >= FG_HEAD_BYTES;
      gboolean can_sniff =
          is_at_start && (is_full || has_ended || (is_file && head.size >= MIN_SNIFFED_BYTES));
      const FgLoader *loader = can_sniff && head.size > 0 ? fg_registry_find (&head) : NULL;
      gsize n_whole = has_ended ? head.size : measure_whole_lines (reader);

      /* Half of a header may look like another format's, so loaders that can follow see whole lines only. */
      if (loader != NULL && (!loader->can_follow || is_full || has_ended))
        return loader;
      loader = n_whole > n_tried ? find_follower (name, reader, n_whole) : NULL;
      n_tried = n_whole;
      if (loader != NULL || has_ended)
        return loader;
      if (can_sniff
          && (memchr (head.data, '\0', head.size) != NULL
              || fg_registry_find_claimant (source, cancellable) != NULL))
        return NULL;
      if (is_full)
        {
          skip_lines (reader);
          is_at_start = FALSE;
          n_tried = 0;
        }
      else
        has_ended = !fg_reader_need (reader, head.size + 1);
    }
}
