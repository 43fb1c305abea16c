/* Frame sets. The first is the main one, which the program marks with FrameMark. */
#include <glib/gi18n.h>

#include "fg-tracy-capture.h"

/* The main set begins with entries of Tracy's own: time 0, the end of start-up and, on demand, the moment of
 * connecting. */
#define OWN_ENTRIES 2
#define OWN_ENTRIES_ON_DEMAND 3
#define VSYNC_BIT ((guint64) 1 << 63)

static void
add_frame (FgTracyCapture *self, FgTracyFrameSet *set, FgFrame frame)
{
  gsize count = set->frames.len;
  gint64 earliest_ns = count > 0 ? FG_VECTOR_AT (&set->frames, FgFrame, count - 1).end_ns : self->origin_ns;

  if (!fg_tracy_admit (self, frame.start_ns))
    return;
  if (frame.start_ns >= earliest_ns && frame.end_ns >= frame.start_ns)
    FG_VECTOR_PUSH (&set->frames, FgFrame) = frame;
  else
    fg_builder_warn (self->builder, 1, _ ("A frame that is out of order was left out"));
}

/* [dt, 4]. A frame runs from one of the program's marks to the next. */
static void
read_marks (FgTracyCapture *self, FgTracyFrameSet *set, gboolean is_main)
{
  FgBinary *in = &self->in;
  guint64 n_own = self->is_on_demand ? OWN_ENTRIES_ON_DEMAND : OWN_ENTRIES;
  guint64 first_mark = is_main ? n_own : 0;
  guint64 first_number = is_main && self->frame_offset > 0 ? self->frame_offset - 1 : 0;
  guint64 entry = 0;
  gint64 time_ns = 0;

  FG_TRACY_FOR_EACH (in, n_left)
    {
      gint64 start_ns = time_ns;

      fg_tracy_advance (in, &time_ns);
      fg_binary_skip (in, 4);
      if (is_main && self->is_on_demand && entry == OWN_ENTRIES_ON_DEMAND - 1)
        self->origin_ns = MAX (time_ns, 0);
      if (entry > first_mark)
        {
          FgFrame frame = FG_FRAME_INIT (start_ns, time_ns);

          frame.number = (gint64) ((first_number + entry - 1) & G_MAXINT64);
          add_frame (self, set, frame);
        }
      entry++;
    }
}

/* [dt start, dt end, 4]. An end of -1 means that the frame never ended. */
static void
read_spans (FgTracyCapture *self, FgTracyFrameSet *set)
{
  FgBinary *in = &self->in;
  gint64 time_ns = 0;

  FG_TRACY_FOR_EACH (in, n_left)
    {
      gint64 start_ns = fg_tracy_advance (in, &time_ns);
      gint64 end_ns = fg_tracy_advance (in, &time_ns);

      fg_binary_skip (in, 4);
      if (end_ns >= 0)
        add_frame (self, set, FG_FRAME_INIT (start_ns, end_ns));
    }
}

/* [u64 key of its name, u8 whether it is continuous, its marks or spans] */
void
fg_tracy_read_frame_sets (FgTracyCapture *self)
{
  FgBinary *in = &self->in;

  FG_TRACY_FOR_EACH (in, n_left)
    {
      FgTracyFrameSet set = { .name_key = fg_binary_u64 (in), .frames = FG_VECTOR_INIT (FgFrame) };

      set.is_continuous = fg_binary_u8 (in) != 0;
      if (set.is_continuous)
        read_marks (self, &set, self->frame_sets.len == 0);
      else
        read_spans (self, &set);
      FG_VECTOR_PUSH (&self->frame_sets, FgTracyFrameSet) = set;
    }
  if (self->frame_sets.len == 0)
    fg_binary_fail (in);
  fg_builder_set_origin (self->builder, self->origin_ns);
}

static const FgTracyFrameSet *
get_set (const FgTracyCapture *self, gsize position)
{
  return &FG_VECTOR_AT (&self->frame_sets, FgTracyFrameSet, position);
}

/* Returns: (transfer full) */
static char *
dup_name (const FgTracyCapture *self, gsize position)
{
  guint64 key = get_set (self, position)->name_key;
  const char *literal = fg_tracy_get_literal (self, key);

  if (position == 0)
    return g_strdup ("FrameMark");
  if ((key & VSYNC_BIT) != 0)
    return g_strdup_printf ("Vsync %u", (guint) key);
  return literal != NULL && literal[0] != '\0' ? g_strdup (literal)
                                               : g_strdup_printf ("Frame set %u", (guint) position);
}

/* Returns: the main set or, if that has no frames, the largest that is not a display's. */
static gsize
choose_default (const FgTracyCapture *self)
{
  gsize chosen = 0;

  for (gsize i = 1; i < self->frame_sets.len && get_set (self, 0)->frames.len == 0; i++)
    if ((get_set (self, i)->name_key & VSYNC_BIT) == 0
        && get_set (self, i)->frames.len > get_set (self, chosen)->frames.len)
      chosen = i;
  return chosen;
}

/* Call it once the names have been read. Returns: whether the profile has frames of its own. */
gboolean
fg_tracy_add_frame_sets (FgTracyCapture *self)
{
  gsize chosen = choose_default (self);

  for (gsize i = 0; i < self->frame_sets.len; i++)
    {
      const FgTracyFrameSet *set = get_set (self, i);
      g_autofree char *name = dup_name (self, i);
      FgNamedFrames named = { .name = name,
                              .cost_kind = set->is_continuous ? FG_COST_FRAME_TIME : FG_COST_BUSY_TIME,
                              .is_default = i == chosen,
                              .frames = set->frames.data,
                              .n_frames = set->frames.len };

      if (named.n_frames > 0)
        fg_builder_add_named_frames (self->builder, &named);
    }
  return self->frame_sets.len > 0 && get_set (self, chosen)->frames.len > 0;
}
