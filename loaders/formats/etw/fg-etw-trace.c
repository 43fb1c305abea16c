#include "fg-etw-trace.h"

#include <glib/gi18n.h>

/* Windows counts 100 ns from 1601. */
#define UNIX_EPOCH_TICKS G_GINT64_CONSTANT (116444736000000000)

/* @builder: (transfer none) */
void
fg_etw_trace_init (FgEtwTrace *self, FgBuilder *builder)
{
  *self = (FgEtwTrace){ .builder = builder,
                        .end_ns = -1,
                        .processors = NAN,
                        .lost_events = NAN,
                        .lost_buffers = NAN,
                        .cpu_rows = FG_VECTOR_INIT (FgPoint),
                        .marks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                        .threads = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                        .subjects = FG_VECTOR_INIT (FgEtwSubject),
                        .closing_ns = G_MAXINT64,
                        .tracks = FG_VECTOR_INIT (guint32),
                        .tallies = FG_VECTOR_INIT (FgEtwTally),
                        .cpu_estimates = FG_VECTOR_INIT (FgPoint) };
  for (gsize i = 0; i < FG_ETW_N_SERIES; i++)
    self->logs[i] = FG_EVENT_LOG_INIT;
  fg_builder_set_group_title (builder, _ ("Module"));
}

void
fg_etw_trace_clear (FgEtwTrace *self)
{
  for (gsize i = 0; i < FG_ETW_N_SERIES; i++)
    fg_event_log_clear (&self->logs[i]);
  fg_vector_clear (&self->cpu_rows);
  g_hash_table_unref (self->marks);
  g_hash_table_unref (self->threads);
  fg_pair_map_clear (&self->subject_ids);
  fg_vector_clear (&self->subjects);
  fg_vector_clear (&self->tracks);
  fg_pair_map_clear (&self->tally_ids);
  fg_vector_clear (&self->tallies);
  fg_vector_clear (&self->cpu_estimates);
}

/* @file_time: the date of time zero, as Windows counts it */
void
fg_etw_set_start (FgEtwTrace *self, gint64 file_time)
{
  if (file_time > UNIX_EPOCH_TICKS)
    fg_builder_set_wall_clock (self->builder, (file_time - UNIX_EPOCH_TICKS) / 10);
}

void
fg_etw_add_mark (FgEtwTrace *self, gint64 time_ns, const char *label)
{
  if (g_hash_table_add (self->marks, g_strdup_printf ("%" G_GINT64_FORMAT " %s", time_ns, label)))
    fg_builder_add_marker (self->builder,
                           &(FgMarker){ .start_ns = time_ns, .name = label, .thread = FG_NONE });
}

/* Many programs give their threads the same names, so the program and the id stay part of a name.
 * Returns: (transfer full) */
static char *
dup_thread_name (const FgEtwThread *thread)
{
  if (thread->id == FG_NONE)
    return g_strdup (thread->program);
  if (thread->pid == 0)
    return g_strdup_printf ("%s CPU %u", thread->program, thread->id);
  if (thread->own_name != NULL && thread->own_name[0] != '\0')
    return g_strdup_printf ("%s (%s %u)", thread->own_name, thread->program, thread->id);
  return g_strdup_printf ("%s %u", thread->program, thread->id);
}

/* This is too slow to call for each event. Returns: the builder's thread. */
guint32
fg_etw_get_thread (FgEtwTrace *self, const FgEtwThread *thread)
{
  g_autofree char *process = g_strdup_printf ("%s (%d)", thread->program, (gint) thread->pid);
  g_autofree char *name = dup_thread_name (thread);
  g_autofree char *key = g_strjoin ("\n", process, name, NULL);
  gpointer known = NULL;

  if (g_hash_table_lookup_extended (self->threads, key, NULL, &known))
    return GPOINTER_TO_UINT (known);

  guint32 added = fg_builder_add_thread (self->builder, name);
  fg_builder_set_thread (self->builder, added,
                         &(FgThread){ name, process, thread->pid == 0 ? G_MAXINT64 : thread->pid });
  g_hash_table_insert (self->threads, g_steal_pointer (&key), GUINT_TO_POINTER (added));
  return added;
}

/* Windows spells one file's name in several letter cases.
 * @file_name: (nullable): UTF-8. Returns: the symbol that stands for a whole program, library or driver. */
guint32
fg_etw_get_module (FgEtwTrace *self, const char *file_name)
{
  g_autofree char *name = g_utf8_strdown (file_name != NULL ? file_name : "(unknown)", -1);

  return fg_builder_add_symbol (self->builder, &(FgSymbol){ .name = name, .group = name });
}

void
fg_etw_trace_finish (FgEtwTrace *self)
{
  fg_etw_finish_rundowns (self);
  fg_etw_finish_samples (self);
  self->end_ns = MAX (self->end_ns, 0);
  fg_builder_extend (self->builder, self->end_ns);
  fg_builder_set_first_data (self->builder, self->first_data_ns);
  if (self->lost_events > 0 || self->lost_buffers > 0)
    fg_builder_warn (
        self->builder, 1,
        _ ("The recorder lost data, so counts may be too low (lost events: %.0f, lost buffers: %.0f)"),
        fmax (self->lost_events, 0), fmax (self->lost_buffers, 0));
  self->is_stated[FG_ETW_RECORDER_WRITES] = self->is_stated[FG_ETW_WRITES];
  fg_etw_add_figures (self);
}
