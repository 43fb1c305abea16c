/* A window on a stream of bytes. A parser reads from pos up to end, moves pos on, and asks for more.
 *
 * Failure is sticky and looks like the end of the input, so parsers need no error path for it:
 * whoever made the reader asks fg_reader_get_error() afterwards. */
#pragma once

#include <gio/gio.h>

#include "fg-error.h"

/* This many zero bytes follow end, so a scan may run, or load a vector, past it. */
#define FG_READER_PADDING 64

typedef struct _FgReaderPrivate FgReaderPrivate;

typedef struct
{
  const guint8 *pos;
  const guint8 *end;
  FgReaderPrivate *priv;
} FgReader;

/* Writes up to @room bytes. Returns: how many; 0 at the end or with @error set. G_IO_ERROR_PARTIAL_INPUT
 * means that the input is cut or damaged from here on, and that what came before is good. */
typedef gsize (*FgProduceFunc) (gpointer state, guint8 *out, gsize room, GError **error);

FgReader *fg_reader_new (FgProduceFunc produce, gpointer state, GDestroyNotify free_state);
FgReader *fg_reader_new_for_bytes (GBytes *bytes, gsize piece_size);
FgReader *fg_reader_push (FgReader *self, FgProduceFunc produce, gpointer state, GDestroyNotify free_state);
FgReader *fg_reader_hand_over (FgReader *self, FgProduceFunc produce, gpointer state,
                               GDestroyNotify free_state);
gboolean fg_reader_has_filter (const FgReader *self);
void fg_reader_free (FgReader *self);

gboolean fg_reader_refill (FgReader *self, gsize wanted);
gboolean fg_reader_starts_with (FgReader *self, const char *magic);
void fg_reader_watch_legacy_text (FgReader *self, gboolean *flag);
void fg_reader_mark_legacy_text (FgReader *self);
guint64 fg_reader_get_offset (const FgReader *self);
void fg_reader_fail (FgReader *self, GError *error);
const GError *fg_reader_get_error (const FgReader *self);

static inline gsize
fg_reader_get_available (const FgReader *self)
{
  return (gsize) (self->end - self->pos);
}

/* Returns: whether @wanted bytes are there to read. This may move them: pointers into the window go
 * stale, and bytes before pos are lost. It allocates only as bytes arrive. */
static inline gboolean
fg_reader_need (FgReader *self, gsize wanted)
{
  return G_LIKELY (fg_reader_get_available (self) >= wanted) || fg_reader_refill (self, wanted);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgReader, fg_reader_free)
