/* The text of "perf script": samples with their threads, times and stacks. Each event is a profile. */
#include <glib/gi18n.h>

#include "fg-lines.h"
#include "fg-perf-event.h"
#include "fg-string-ids.h"

/* Far more than perf records at once; each takes a builder. */
#define MAX_EVENTS 1000

typedef struct
{
  FgLoad *load;
  FgStringIds event_ids;
  GPtrArray *events; /* FgPerfEvent, by string id; NULL where there is none */
  FgPerfEvent *open; /* (nullable): the one whose sample is being read */
  gsize n_frames;    /* of that sample */
  gboolean has_text; /* its heading goes on after the event, as one with no stack below it does */
  gboolean is_cut;
  guint64 n_lost;
  guint64 n_bad;
  guint64 first_bad_line;
} Script;

static void
end_sample (Script *self)
{
  if (self->open != NULL)
    fg_perf_event_end_sample (self->open);
  self->open = NULL;
}

static gboolean
starts_with (FgText text, const char *prefix)
{
  return text.length >= strlen (prefix) && memcmp (text.data, prefix, strlen (prefix)) == 0;
}

/* Returns: whether the heading was of use. */
static gboolean
read_heading (Script *self, const FgPerfHeading *heading)
{
  end_sample (self);
  /* Options such as --show-lost-events print records that are no samples. */
  if (starts_with (heading->rest, "PERF_RECORD_") || starts_with (heading->event, "PERF_RECORD_"))
    {
      self->n_lost += starts_with (heading->rest, "PERF_RECORD_LOST") ? 1 : 0;
      return TRUE;
    }

  guint32 id = fg_string_ids_add (&self->event_ids, heading->event);
  if (id > MAX_EVENTS)
    return FALSE;
  if (id >= self->events->len)
    g_ptr_array_set_size (self->events, (gint) id + 1);
  if (g_ptr_array_index (self->events, id) == NULL)
    g_ptr_array_index (self->events, id) = fg_perf_event_new (fg_load_add_builder (self->load), heading);
  if (!fg_perf_event_begin_sample (g_ptr_array_index (self->events, id), heading))
    return FALSE;
  self->open = g_ptr_array_index (self->events, id);
  self->n_frames = 0;
  self->has_text = heading->rest.length > 0;
  return TRUE;
}

/* Returns: whether the line was of use. */
static gboolean
read_line (Script *self, FgText line)
{
  FgPerfHeading heading;
  FgPerfFrame frame;

  if (fg_perf_is_blank (line))
    {
      end_sample (self);
      return TRUE;
    }
  if (line.data[0] == '#')
    return TRUE;
  if (line.data[0] != '\t' && fg_perf_parse_heading (line, &heading))
    return read_heading (self, &heading);
  if (self->open == NULL)
    return FALSE;
  /* -F +srcline adds a frame's source line, indented by two. What is indented more is a damaged heading. */
  if (!fg_perf_parse_frame (line, &frame))
    return starts_with (line, "  ") && !starts_with (line, "   ");
  fg_perf_event_add_frame (self->open, &frame);
  self->n_frames++;
  return TRUE;
}

static void
read_lines (Script *self, FgReader *reader)
{
  static const char padding[8] = { 0 };
  g_auto (FgLines) lines = { 0 };

  fg_lines_init (&lines, reader);
  while (fg_lines_next (&lines))
    {
      gsize length = lines.text->len;
      FgText line = { g_string_append_len (lines.text, padding, sizeof padding)->str, length };

      /* A last line with no line end is whole only if it has got to the bracket after its image. */
      self->is_cut = !lines.has_end && length > 0;
      if (self->is_cut && line.data[length - 1] != ')')
        break;
      if (!read_line (self, line) && self->n_bad++ == 0)
        self->first_bad_line = lines.number;
    }
  /* Only a blank line says that a stack is complete. */
  self->is_cut |= self->open != NULL && (self->n_frames > 0 || !self->has_text);
  if (self->n_frames > 0 || self->has_text)
    end_sample (self);
}

static gint
compare_events (gconstpointer a, gconstpointer b)
{
  return FG_COMPARE (fg_perf_event_count_samples (*(FgPerfEvent *const *) b),
                     fg_perf_event_count_samples (*(FgPerfEvent *const *) a));
}

static void
warn (const Script *self, FgBuilder *builder)
{
  fg_builder_warn (builder, self->n_bad,
                   _ ("Lines that belong to no sample were left out, the first at line %lu"),
                   (gulong) self->first_bad_line);
  fg_builder_warn (builder, self->n_lost, _ ("perf lost events while it recorded"));
  fg_builder_warn_minor (builder, self->is_cut ? 1 : 0,
                         _ ("The text stops within its last sample, whose stack may be cut short"));
}

static gboolean
finish_events (Script *self, GError **error)
{
  g_autoptr (GPtrArray) sampled = g_ptr_array_new ();
  g_autoptr (GPtrArray) builders = g_ptr_array_new ();

  for (guint i = 0; i < self->events->len; i++)
    if (g_ptr_array_index (self->events, i) != NULL
        && fg_perf_event_count_samples (g_ptr_array_index (self->events, i)) > 0)
      g_ptr_array_add (sampled, g_ptr_array_index (self->events, i));
  if (sampled->len == 0)
    {
      g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_EMPTY, _ ("The text holds no whole sample"));
      return FALSE;
    }
  g_ptr_array_sort (sampled, compare_events);
  for (guint i = 0; i < sampled->len; i++)
    {
      FgPerfEvent *event = g_ptr_array_index (sampled, i);

      fg_perf_event_finish (event);
      warn (self, fg_perf_event_get_builder (event));
      g_ptr_array_add (builders, fg_perf_event_get_builder (event));
    }
  fg_load_keep_builders (self->load, builders);
  return TRUE;
}

static void
free_event (gpointer event)
{
  if (event != NULL)
    fg_perf_event_free (event);
}

static gboolean
read_script (FgLoad *load, FgReader *reader, GError **error)
{
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func (free_event);
  Script self = { .load = load, .events = events };

  fg_string_ids_init (&self.event_ids);
  read_lines (&self, reader);
  fg_string_ids_clear (&self.event_ids);
  return fg_load_check_reader (reader, error) && finish_events (&self, error);
}

const FgLoader fg_perf_script_loader = {
  .id = "perf-script",
  .title = N_ ("perf script text"),
  .sniff = fg_perf_sniff,
  .read = read_script,
  .how_to_record = N_ ("On Linux, run “perf record -g ./game”, and then “perf script > run.perf”."),
};
