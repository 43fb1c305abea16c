/* The format has no call tree: a reader nests slices by their times, and the first of two equal ones is the
 * caller. So callers are written before their callees, and each lane of a track is a thread of its own,
 * where clipping cannot make one lane's slice fit into another's. */
#include "fg-trace-writer.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-table-writer.h"
#include "fg-unique-names.h"

/* Trace viewers treat an instant event of this name as a frame boundary. */
#define FRAME_MARK "DrawFrame"
/* Leaving a hidden function out would give its time to its caller. */
#define HIDDEN_NAME "(hidden)"

typedef struct
{
  guint32 pid;
  guint32 tid;
} ThreadIds;

typedef struct
{
  ThreadIds ids;   /* all zeros until it has been named */
  guint32 n_lanes; /* written so far */
} Thread;

typedef struct
{
  const FgScope *scope;
  const FgProfile *profile;
  GString *out;
  GPtrArray *names; /* by symbol; NULL if it is hidden */
  Thread *threads;  /* by thread, and a last one for what has none */
  GHashTable *pids; /* a process's name → its pid */
  guint32 last_tid;
  gsize n_events; /* other than metadata */
} Writer;

static void
append_microseconds (GString *out, const char *key, gint64 time_ns)
{
  g_string_append_printf (out, ",\"%s\":%s%" G_GINT64_FORMAT ".%03d", key, time_ns < 0 ? "-" : "",
                          ABS (time_ns) / FG_US, (int) (ABS (time_ns) % FG_US));
}

/* DevTools takes a trace with an event of one of these names for a browser's own, and then shows only the
 * processes whose ids such events list. An export numbers its processes anew, so it would show none. */
static char *
spell_name (const char *name)
{
  static const char *const reserved[] = { "TracingStartedInBrowser", "TracingStartedInPage",
                                          "TracingSessionIdForWorker", "CpuProfile", NULL };

  return g_strv_contains (reserved, name) ? g_strconcat (name, " (exported)", NULL) : g_strdup (name);
}

/* Starts an event's JSON object, which the caller must close. */
static void
begin_event (Writer *self, char phase, const char *name, ThreadIds ids)
{
  g_string_append_printf (self->out, "%s\n{\"ph\":\"%c\",\"pid\":%u,\"tid\":%u,\"name\":",
                          self->out->str[self->out->len - 1] == '[' ? "" : ",", phase, ids.pid, ids.tid);
  fg_append_json_string (self->out, name);
  self->n_events += phase != 'M';
}

static void
append_json_value (GString *out, const char *json)
{
  for (const char *at = json; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      /* In valid JSON, a character below a space is layout, and any other control is within a string. */
      if (character < ' ')
        g_string_append_c (out, ' ');
      else if (fg_is_control_char (character))
        g_string_append_printf (out, "\\u%04x", character);
      else
        g_string_append_unichar (out, character);
    }
}

typedef struct
{
  GString *out;
  gboolean is_open;
} ArgumentObject;

/* A value that standard JSON cannot hold, such as NaN, is written as a string. */
static void
append_argument (const FgArgument *argument, gpointer data)
{
  ArgumentObject *object = data;

  g_string_append (object->out, object->is_open ? "," : ",\"args\":{");
  object->is_open = TRUE;
  fg_append_json_string (object->out, argument->key);
  g_string_append_c (object->out, ':');
  if (argument->is_json)
    append_json_value (object->out, argument->value);
  else
    fg_append_json_string (object->out, argument->value);
}

/* Returns: whether @detail had any arguments. */
static gboolean
append_arguments (Writer *self, guint32 detail)
{
  ArgumentObject object = { self->out, FALSE };

  fg_profile_foreach_argument (self->profile, detail, append_argument, &object);
  if (object.is_open)
    g_string_append_c (self->out, '}');
  return object.is_open;
}

static void
write_name (Writer *self, const char *kind, ThreadIds ids, const char *name)
{
  begin_event (self, 'M', kind, ids);
  g_string_append (self->out, ",\"args\":{\"name\":");
  fg_append_json_string (self->out, name);
  g_string_append (self->out, "}}");
}

/* A process has the id of its first thread, as on Linux. @process: (nullable) */
static ThreadIds
add_thread (Writer *self, const char *name, const char *process)
{
  const char *key = process != NULL ? process : "";
  ThreadIds ids = { GPOINTER_TO_UINT (g_hash_table_lookup (self->pids, key)), ++self->last_tid };

  if (ids.pid == 0)
    {
      ids.pid = ids.tid;
      g_hash_table_insert (self->pids, (gpointer) key, GUINT_TO_POINTER (ids.pid));
      if (process != NULL)
        write_name (self, "process_name", ids, process);
    }
  write_name (self, "thread_name", ids, name);
  return ids;
}

/* @index may be FG_NONE. */
static ThreadIds
use_thread (Writer *self, guint32 index)
{
  const FgProfile *profile = self->profile;
  Thread *thread = &self->threads[MIN (index, profile->n_threads)];

  if (thread->ids.tid == 0 && index == FG_NONE)
    thread->ids = add_thread (self, "Capture", profile->threads[0].process);
  else if (thread->ids.tid == 0)
    thread->ids = add_thread (self, profile->threads[index].name, profile->threads[index].process);
  return thread->ids;
}

static ThreadIds
add_lane (Writer *self, const FgTrack *track)
{
  const FgThread *thread = &self->profile->threads[track->thread];
  guint32 number = ++self->threads[track->thread].n_lanes;

  if (number == 1)
    return use_thread (self, track->thread);

  g_autofree char *name = g_strdup_printf ("%s (lane %u)", thread->name, number);
  return add_thread (self, name, thread->process);
}

static FgSpan
clip (const FgSpan *span, FgRange range)
{
  return (FgSpan){ MAX (span->start_ns, range.start_ns),
                   fg_range_overlap_ns (range, span->start_ns, fg_span_end_ns (span)), span->node,
                   span->detail };
}

static void
write_slice (Writer *self, ThreadIds ids, FgSpan slice)
{
  guint32 symbol = self->profile->nodes[slice.node].symbol;
  const char *name = g_ptr_array_index (self->names, symbol);
  const char *group = self->profile->symbols[symbol].group;

  begin_event (self, 'X', name != NULL ? name : HIDDEN_NAME, ids);
  append_microseconds (self->out, "ts", slice.start_ns);
  append_microseconds (self->out, "dur", slice.length_ns);
  if (name != NULL && group != NULL)
    {
      g_string_append (self->out, ",\"cat\":");
      fg_append_json_string (self->out, group);
    }
  if (name != NULL)
    append_arguments (self, slice.detail);
  g_string_append_c (self->out, '}');
}

static void
write_slices (Writer *self, const FgTrack *track)
{
  const FgSelection *selection = self->scope->selection;
  ThreadIds ids = { 0 };

  for (guint32 row = 0; row < track->n_rows; row++)
    for (gsize i = 0; i < selection->n_parts; i++)
      {
        FgSpanRange spans = fg_track_get_row (track, row, selection->parts[i].range);
        gsize first = track->row_starts[row];

        if (i == 0 && first < track->row_starts[row + 1]
            && self->profile->nodes[track->spans[first].node].depth == 1)
          ids.tid = 0;
        if (spans.begin < spans.end && ids.tid == 0)
          ids = add_lane (self, track);
        for (const FgSpan *span = spans.begin; span < spans.end; span++)
          write_slice (self, ids, clip (span, selection->parts[i].range));
      }
}

/* Ends the slices of @open: (element-type gsize) that lie deeper than @depth. */
static void
close_slices (FgVector *slices, FgVector *open, guint32 depth, gint64 end_ns)
{
  for (; open->len > depth; open->len--)
    {
      FgSpan *slice = &FG_VECTOR_AT (slices, FgSpan, FG_VECTOR_AT (open, gsize, open->len - 1));

      slice->length_ns = end_ns - slice->start_ns;
    }
}

/* Adds a slice for each run of samples, with no gap, that have the same node on their stack. */
static void
join_samples (const FgCallNode *nodes, FgSpanRange spans, FgRange range, FgVector *slices)
{
  g_auto (FgVector) open = FG_VECTOR_INIT (gsize);
  g_auto (FgVector) entered = FG_VECTOR_INIT (guint32);
  gint64 end_ns = 0;

  for (const FgSpan *span = spans.begin; span < spans.end; span++)
    {
      FgSpan sample = clip (span, range);
      guint32 node = sample.node;

      if (sample.length_ns == 0)
        continue;
      if (sample.start_ns != end_ns)
        close_slices (slices, &open, 0, end_ns);
      for (; nodes[node].depth > 0; node = nodes[node].parent)
        {
          guint32 depth = nodes[node].depth;

          if (depth <= open.len
              && FG_VECTOR_AT (slices, FgSpan, FG_VECTOR_AT (&open, gsize, depth - 1)).node == node)
            break;
          FG_VECTOR_PUSH (&entered, guint32) = node;
        }
      close_slices (slices, &open, nodes[node].depth, end_ns);
      for (; entered.len > 0; entered.len--)
        {
          FG_VECTOR_PUSH (&open, gsize) = slices->len;
          FG_VECTOR_PUSH (slices, FgSpan) =
              (FgSpan){ sample.start_ns, 0, FG_VECTOR_AT (&entered, guint32, entered.len - 1), 0 };
        }
      end_ns = fg_span_end_ns (&sample);
    }
  close_slices (slices, &open, 0, end_ns);
}

static void
write_samples (Writer *self, const FgTrack *track)
{
  const FgSelection *selection = self->scope->selection;
  g_auto (FgVector) slices = FG_VECTOR_INIT (FgSpan);

  for (gsize i = 0; i < selection->n_parts && track->n_rows > 0; i++)
    join_samples (self->profile->nodes, fg_track_get_row (track, 0, selection->parts[i].range),
                  selection->parts[i].range, &slices);
  if (slices.len == 0)
    return;

  ThreadIds ids = add_lane (self, track);
  for (gsize i = 0; i < slices.len; i++)
    write_slice (self, ids, FG_VECTOR_AT (&slices, FgSpan, i));
}

static void
begin_instant (Writer *self, const char *name, guint32 thread, gint64 time_ns)
{
  begin_event (self, 'i', name, use_thread (self, thread));
  append_microseconds (self->out, "ts", time_ns);
  g_string_append (self->out, thread == FG_NONE ? ",\"s\":\"g\"" : ",\"s\":\"t\"");
}

/* Only whole frames are marked, and also those between the parts of the selection, or else each gap would
 * read as one long frame. Marks cannot state any cost but frame time. Returns: whether it wrote any. */
static gboolean
write_frames (Writer *self)
{
  const FgFrameSet *set = self->scope->frames;
  const FgSelection *selection = self->scope->selection;
  FgRange bounds = { selection->parts[0].range.start_ns,
                     selection->parts[selection->n_parts - 1].range.end_ns };
  gint64 end_ns = FG_NO_TIME;
  gsize first = 0;
  gsize count = set->cost_kind == FG_COST_FRAME_TIME ? fg_frame_set_find (set, bounds, &first) : 0;

  for (gsize i = first; i < first + count; i++)
    if (set->frames[i].start_ns >= bounds.start_ns && set->frames[i].end_ns <= bounds.end_ns)
      {
        begin_instant (self, FRAME_MARK, set->thread, set->frames[i].start_ns);
        g_string_append_printf (self->out, ",\"args\":{\"frame\":%" G_GSIZE_FORMAT "}}", i + 1);
        end_ns = set->frames[i].end_ns;
      }
  if (end_ns == FG_NO_TIME)
    return FALSE;
  begin_instant (self, FRAME_MARK, set->thread, end_ns);
  g_string_append_c (self->out, '}');
  return TRUE;
}

static void
write_markers (Writer *self, gboolean has_frame_marks)
{
  for (gsize i = 0; i < self->profile->n_markers; i++)
    {
      const FgMarker *marker = &self->profile->markers[i];

      if (!fg_selection_touches (self->scope->selection, marker->start_ns, marker->start_ns)
          || !fg_scope_counts_marker (self->scope, marker)
          || (has_frame_marks && g_str_equal (marker->name, FRAME_MARK)))
        continue;

      g_autofree char *name = spell_name (marker->name);
      begin_instant (self, name, marker->thread, marker->start_ns);
      if (!append_arguments (self, marker->detail) && marker->length_ns > 0)
        g_string_append_printf (self->out, ",\"args\":{\"length_ns\":%" G_GINT64_FORMAT "}",
                                marker->length_ns);
      g_string_append_c (self->out, '}');
    }
}

/* The format has no units, so the unit is the value's key. */
static void
write_counter (Writer *self, const FgCounter *counter)
{
  g_autofree char *name = spell_name (counter->name);

  for (gsize i = 0; i < counter->n_points; i++)
    {
      const FgPoint *point = &counter->points[i];

      if (!isfinite (point->value)
          || !fg_selection_touches (self->scope->selection, point->time_ns, point->time_ns))
        continue;
      begin_event (self, 'C', name, use_thread (self, FG_NONE));
      append_microseconds (self->out, "ts", point->time_ns);
      g_string_append (self->out, ",\"args\":{");
      fg_append_json_string (self->out, counter->unit[0] != '\0' ? counter->unit : "value");
      g_string_append_c (self->out, ':');
      fg_append_exact_number (self->out, point->value);
      g_string_append (self->out, "}}");
    }
}

static void
write_events (Writer *self)
{
  const FgProfile *profile = self->profile;

  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (profile->tracks[i].kind == FG_TRACK_TIMED && fg_scope_counts_track (self->scope, i))
      {
        if (profile->tracks[i].layer == FG_LAYER_SAMPLES)
          write_samples (self, &profile->tracks[i]);
        else
          write_slices (self, &profile->tracks[i]);
      }
  write_markers (self, write_frames (self));
  for (guint32 i = 0; i < profile->n_counters; i++)
    if (!profile->counters[i].is_hidden)
      write_counter (self, &profile->counters[i]);
}

/**
 * fg_write_trace:
 *
 * Opening the result gives each function the self and total time that it has in the counted timed tracks.
 *
 * Returns: (transfer full) (nullable): NULL, with an FG_USAGE_ERROR, if there is nothing to write
 */
GBytes *
fg_write_trace (const FgScope *scope, GError **error)
{
  if (!fg_profile_has_timed_tracks (scope->profile))
    {
      g_set_error_literal (
          error, FG_USAGE_ERROR, 0,
          _ ("A trace needs the time of each call or sample, which this profile does not have"));
      return NULL;
    }

  /* A collapsed family would take its members' names away. */
  g_autoptr (FgScope) expanded =
      scope->collapsed != NULL ? fg_scope_with_hidden (scope, scope->hidden, NULL) : NULL;
  g_autoptr (GPtrArray) names =
      fg_call_tree_dup_unique_names (fg_scope_get_tree (expanded != NULL ? expanded : scope), spell_name);
  g_autoptr (GString) out = g_string_new ("{\"displayTimeUnit\":\"ms\",\"traceEvents\":[");
  g_autoptr (GHashTable) pids = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree Thread *threads = g_new0 (Thread, scope->profile->n_threads + 1);
  Writer self = { scope, scope->profile, out, names, threads, pids };

  write_events (&self);
  g_string_append (out, "\n]}\n");
  if (self.n_events > 0)
    return g_string_free_to_bytes (g_steal_pointer (&out));
  g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("Nothing ran on the chosen tracks in the selection"));
  return NULL;
}
