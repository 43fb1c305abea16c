#include <glib/gi18n.h>

#include "fg-live-sniff.h"
#include "fg-memory-limit.h"
#include "fg-unsupported.h"

#define UPDATE_INTERVAL_US (240 * G_TIME_SPAN_MILLISECOND)

struct _FgLoad
{
  const FgLoader *loader;
  const FgLoadOptions *options;
  FgSource *source;
  GPtrArray *builders;
  GString *head; /* kept to say what the file looks like, should it turn out to be no profile */

  gboolean is_live;
  FgLiveWatch watch;
  FgPreviewFunc preview; /* (nullable) */
  gpointer preview_data;
  guint64 n_passed_over; /* bytes before the loader's first */
  guint64 shown_growth;
  gint64 next_update_us;
};

/* Returns: (transfer none): the builder of one more profile. */
FgBuilder *
fg_load_add_builder (FgLoad *self)
{
  FgBuilder *builder = fg_builder_new (self->loader->id, _ (self->loader->title));

  g_ptr_array_add (self->builders, builder);
  return builder;
}

/* Frees the builders so far, for a loader whose previews were only provisional. */
void
fg_load_drop_builders (FgLoad *self)
{
  g_ptr_array_set_size (self->builders, 0);
}

/* @preview: (nullable): brings the builders up to date before they are shown. It is called from within a
 * read, so it must not read. */
void
fg_load_set_preview (FgLoad *self, FgPreviewFunc preview, gpointer data)
{
  self->preview = preview;
  self->preview_data = data;
}

/* Returns: (transfer none) */
const FgLoadOptions *
fg_load_get_options (const FgLoad *self)
{
  return self->options;
}

/* Returns: (transfer none): what the user named, for a loader that reads the files in or beside it. */
FgSource *
fg_load_get_source (const FgLoad *self)
{
  return self->source;
}

/* Returns: whether the data is shown as it arrives, so that reading ahead would hold it back. */
gboolean
fg_load_is_live (const FgLoad *self)
{
  return self->is_live;
}

/* Spares a loader the work of finishing what will be refused. Returns: FALSE if @reader has failed; an
 * input that is only cut short has not. */
gboolean
fg_load_check_reader (const FgReader *reader, GError **error)
{
  const GError *early_end = fg_reader_get_error (reader);

  if (early_end == NULL || g_error_matches (early_end, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    return TRUE;
  g_propagate_error (error, g_error_copy (early_end));
  return FALSE;
}

static void
note_passing_over (const FgLoad *self, FgBuilder *builder)
{
  if (self->n_passed_over > 0)
    fg_builder_note (builder,
                     _ ("The text before byte %llu is of no known format, and lines are counted from there"),
                     (unsigned long long) self->n_passed_over);
}

static void
offer_update (gpointer data)
{
  FgLoad *self = data;
  guint64 growth = 0;

  if (self->options->on_update == NULL || self->loader == NULL || !self->loader->can_follow
      || (!self->options->updates_at_once && g_get_monotonic_time () < self->next_update_us))
    return;
  if (self->preview != NULL)
    self->preview (self, self->preview_data);
  for (guint i = 0; i < self->builders->len; i++)
    growth += fg_builder_measure_growth (g_ptr_array_index (self->builders, i));
  if (growth == 0 || growth == self->shown_growth)
    return;

  GPtrArray *profiles = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < self->builders->len; i++)
    g_ptr_array_add (profiles, fg_builder_snapshot (g_ptr_array_index (self->builders, i)));
  self->shown_growth = growth;
  self->next_update_us = g_get_monotonic_time () + UPDATE_INTERVAL_US;
  self->options->on_update (profiles, self->options->update_data);
}

static FgHead
get_head (const FgLoad *self, const FgReader *reader)
{
  return (FgHead){ fg_source_get_name (self->source), reader->pos, fg_reader_get_available (reader) };
}

static const FgLoader *
sniff_whole_head (const FgLoad *self, FgReader *reader)
{
  fg_reader_need (reader, FG_HEAD_BYTES);

  FgHead head = get_head (self, reader);
  return head.size > 0 ? fg_registry_find (&head) : NULL;
}

static gboolean
find_loader (FgLoad *self, FgReader *reader, GError **error)
{
  guint64 start = fg_reader_get_offset (reader);

  self->loader = self->is_live ? fg_live_sniff (self->source, reader, self->watch.waits_at_end,
                                                self->options->cancellable)
                               : sniff_whole_head (self, reader);
  if (fg_reader_get_offset (reader) > start)
    self->n_passed_over = fg_reader_get_offset (reader);
  if (self->loader == NULL || !self->loader->can_follow)
    {
      self->watch.waits_at_end = FALSE;
      fg_reader_need (reader, FG_HEAD_BYTES);
    }
  if (fg_reader_get_available (reader) == 0)
    {
      g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_EMPTY, _ ("The file is empty"));
      return FALSE;
    }

  FgHead head = get_head (self, reader);
  GError *foreign = self->n_passed_over == 0 ? fg_unsupported_name_by_signature (&head) : NULL;
  if (foreign != NULL)
    {
      g_propagate_error (error, foreign);
      return FALSE;
    }
  if (self->n_passed_over == 0)
    g_string_append_len (self->head, (const char *) head.data, (gssize) MIN (head.size, FG_HEAD_BYTES));
  if (self->loader == NULL)
    {
      g_autofree char *titles = fg_registry_dup_titles ();

      g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_UNKNOWN,
                   _ ("This is not a profile that Frameglass reads (%s)"), titles);
      return FALSE;
    }
  return TRUE;
}

/* @reader: (out) (transfer full) (nullable): what the loader was given */
static gboolean
run_loader (FgLoad *self, FgReader **reader, GError **error)
{
  GCancellable *cancellable = self->options->cancellable;
  g_autoptr (GError) refusal = NULL;
  gboolean may_be_live = self->options->follows || self->options->on_update != NULL;
  gboolean is_pipe = may_be_live && fg_source_is_pipe (self->source, cancellable);

  self->is_live = is_pipe || self->options->follows;
  self->watch = (FgLiveWatch){ self->is_live && !is_pipe, offer_update, self };
  *reader = fg_source_open_live (self->source, self->is_live ? &self->watch : NULL, cancellable, &refusal);
  if (*reader != NULL && find_loader (self, *reader, &refusal))
    return self->loader->read (self, *reader, error);

  gboolean is_foreign = g_error_matches (refusal, FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED);
  self->loader = is_foreign ? NULL : fg_registry_find_claimant (self->source, cancellable);
  if (self->loader == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&refusal));
      return FALSE;
    }
  g_clear_pointer (reader, fg_reader_free);
  return self->loader->read (self, NULL, error);
}

/* Returns: (transfer full) */
static GError *
explain_failure (const FgLoad *self, const GError *failure)
{
  FgHead head = { fg_source_get_name (self->source), (const guint8 *) self->head->str, self->head->len };
  gboolean is_vague = failure->code == FG_LOAD_ERROR_UNKNOWN || failure->code == FG_LOAD_ERROR_EMPTY;
  GError *likely = is_vague ? fg_unsupported_name_by_look (&head) : NULL;

  return likely != NULL ? likely : g_error_copy (failure);
}

static gboolean
check_size (const FgProfile *profile, GError **error)
{
  guint32 depth = 0;

  for (guint32 i = 0; i < profile->n_nodes; i++)
    depth = MAX (depth, profile->nodes[i].depth);
  if (depth > FG_MAX_STACK_DEPTH)
    g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_TOO_LARGE,
                 _ ("A stack is deeper than the limit of %d functions"), FG_MAX_STACK_DEPTH);
  else if (profile->n_threads > FG_MAX_THREADS)
    g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_TOO_LARGE,
                 _ ("The trace has more than the limit of %d threads"), FG_MAX_THREADS);
  else
    return TRUE;
  return FALSE;
}

/* @cut: (nullable): why the input ended early. Returns: (transfer full) (nullable) */
static GPtrArray *
finish_profiles (const FgLoad *self, const GError *cut, GError **error)
{
  g_autoptr (GPtrArray) profiles = g_ptr_array_new_with_free_func (g_object_unref);

  g_assert (self->builders->len > 0);
  for (guint i = 0; i < self->builders->len; i++)
    {
      FgBuilder *builder = g_ptr_array_index (self->builders, i);

      note_passing_over (self, builder);
      if (cut != NULL)
        fg_builder_warn (builder, 1, "%s", cut->message);
      g_ptr_array_add (profiles, fg_builder_finish (builder));
      if (!check_size (g_ptr_array_index (profiles, i), error))
        return NULL;
    }
  return g_steal_pointer (&profiles);
}

/**
 * fg_load_profiles:
 * @options: (nullable)
 *
 * Blocks until the source has been read; a followed file, until it is cut, replaced or deleted.
 * An error's message does not name the source.
 *
 * Returns: (transfer full) (element-type FgProfile) (nullable): one or more, the likeliest first
 */
GPtrArray *
fg_load_profiles (FgSource *source, const FgLoadOptions *options, GError **error)
{
  static const FgLoadOptions defaults = { 0 };
  g_autoptr (GPtrArray) builders = g_ptr_array_new_with_free_func ((GDestroyNotify) fg_builder_free);
  g_autoptr (GString) head = g_string_new (NULL);
  FgLoad self = {
    .options = options != NULL ? options : &defaults, .source = source, .builders = builders, .head = head
  };
  g_autoptr (FgReader) reader = NULL;
  g_autoptr (GError) failure = NULL;
  g_auto (FgMemoryLimit) memory = { 0 };

  fg_memory_limit_begin (&memory, self.options->max_memory_bytes);

  gboolean was_read = run_loader (&self, &reader, &failure);
  const GError *early_end = reader != NULL ? fg_reader_get_error (reader) : NULL;
  gboolean is_cut = early_end != NULL && g_error_matches (early_end, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT);

  if (g_cancellable_set_error_if_cancelled (self.options->cancellable, error))
    return NULL;
  /* To a loader, a failed read looked like the end of the file; the reader knows better. */
  if (!fg_memory_limit_check (&memory))
    g_propagate_error (error, g_error_copy (memory.error));
  else if (early_end != NULL && !is_cut)
    g_propagate_error (error, g_error_copy (early_end));
  else if (!was_read && is_cut && failure->code != FG_LOAD_ERROR_UNSUPPORTED)
    g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED, early_end->message);
  else if (!was_read)
    g_propagate_error (error, explain_failure (&self, failure));
  else
    return finish_profiles (&self, is_cut ? early_end : NULL, error);
  return NULL;
}
