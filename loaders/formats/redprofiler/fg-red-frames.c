/* What a capture has along the time axis: frames, live objects and the Lua heap. */
#include <glib/gi18n.h>

#include "fg-order-stats.h"
#include "fg-red-capture.h"

/* Stamps are written to the millisecond. */
#define STAMP_SLACK_NS 1e6
/* A clock that starts later than this did not start with the capture. */
#define LATEST_START_NS (10 * FG_SECOND)

static gint
compare_stamps (gconstpointer first, gconstpointer second)
{
  return FG_COMPARE (((const FgRedFrame *) first)->stamp, ((const FgRedFrame *) second)->stamp);
}

static void
read_frames (FgRedCapture *self, FgRedSheet *sheet)
{
  FgRedRole needed = fg_red_sheet_has (sheet, FG_RED_TIME) ? FG_RED_TIME : FG_RED_LENGTH;
  gboolean is_sorted = TRUE;
  double last_stamp = NAN;

  for (gsize row = 0; row < sheet->n_rows; row++)
    {
      FgRedFrame frame = { .stamp = fg_red_sheet_get_number (sheet, row, FG_RED_TIME),
                           .length = fg_red_sheet_get_number (sheet, row, FG_RED_LENGTH),
                           .main = fg_red_sheet_get_number (sheet, row, FG_RED_MAIN),
                           .script = fg_red_sheet_get_number (sheet, row, FG_RED_SCRIPT),
                           .key = fg_red_sheet_get_number (sheet, row, FG_RED_FRAME) };

      if (isnan (needed == FG_RED_TIME ? frame.stamp : frame.length))
        {
          fg_red_sheet_skip (sheet, row);
          continue;
        }
      if (isnan (frame.script))
        frame.script = fg_add_known (frame.main, fg_red_sheet_get_number (sheet, row, FG_RED_WORKER));
      if (frame.stamp < last_stamp)
        is_sorted = FALSE;
      last_stamp = frame.stamp;
      g_array_append_val (self->frames, frame);
    }
  if (!is_sorted)
    {
      g_array_sort (self->frames, compare_stamps);
      fg_builder_warn_minor (self->builder, 1, _ ("The rows of %s were put in order of time"), sheet->name);
    }
}

/* A frame's stated length, or else its main-thread time, must fit on the frame's side of its stamp. */
static gboolean
stamps_are_ends (const FgRedFrame *frames, guint n_frames)
{
  guint over_after = 0;
  guint over_before = 0;

  for (guint i = 0; i < n_frames; i++)
    {
      double needed = (isnan (frames[i].length) ? frames[i].main : frames[i].length) - STAMP_SLACK_NS;

      if (i + 1 < n_frames && needed > frames[i + 1].stamp - frames[i].stamp)
        over_after++;
      if (i > 0 && needed > frames[i].stamp - frames[i - 1].stamp)
        over_before++;
    }
  return over_after > over_before;
}

static double
find_median_gap (const FgRedFrame *frames, guint n_frames)
{
  g_auto (FgVector) gaps = FG_VECTOR_INIT (gint64);

  for (guint i = 1; i < n_frames; i++)
    if (!isnan (frames[i].stamp))
      FG_VECTOR_PUSH (&gaps, gint64) = (gint64) (frames[i].stamp - frames[i - 1].stamp);
  return gaps.len > 0 ? (double) fg_select_nth (gaps.data, gaps.len, (gaps.len - 1) / 2) : 0;
}

static gint64
clamp_time (double time_ns)
{
  return (gint64) CLAMP (time_ns, (double) -FG_TIME_LIMIT_NS, (double) FG_TIME_LIMIT_NS);
}

/* Stated lengths are finer than stamps, so frames lie end to end unless a stamp shows a real gap. */
static void
place_frames (FgRedFrame *frames, guint n_frames, gboolean are_ends)
{
  double median = find_median_gap (frames, n_frames);
  gint64 end_ns = 0;

  for (guint i = 0; i < n_frames; i++)
    {
      double length = frames[i].length;

      if (isnan (length) && are_ends)
        length = i > 0 ? frames[i].stamp - frames[i - 1].stamp : median;
      else if (isnan (length))
        length = i + 1 < n_frames ? frames[i + 1].stamp - frames[i].stamp : median;

      double stamped_start = frames[i].stamp - (are_ends ? length : 0);
      if (!isnan (stamped_start) && (i == 0 || stamped_start > (double) end_ns + 2 * STAMP_SLACK_NS))
        end_ns = clamp_time (stamped_start);
      frames[i].range = (FgRange){ end_ns, MIN (end_ns + clamp_time (length), FG_TIME_LIMIT_NS) };
      end_ns = frames[i].range.end_ns;
    }
}

static void
cover (FgRedCapture *self, FgRange range)
{
  self->extent.start_ns = MIN (self->extent.start_ns, range.start_ns);
  self->extent.end_ns = MAX (self->extent.end_ns, range.end_ns);
}

static void
add_frames (FgRedCapture *self, FgRedSheet *sheet)
{
  read_frames (self, sheet);

  FgRedFrame *frames = (FgRedFrame *) (gpointer) self->frames->data;
  gboolean are_ends = stamps_are_ends (frames, self->frames->len);
  gboolean has_cost = fg_red_sheet_has (sheet, FG_RED_SCRIPT) || fg_red_sheet_has (sheet, FG_RED_MAIN)
                      || fg_red_sheet_has (sheet, FG_RED_WORKER);

  place_frames (frames, self->frames->len, are_ends);
  if (fg_red_sheet_has (sheet, FG_RED_TIME))
    fg_builder_note (self->builder, "%s",
                     are_ends ? _ ("Each time in frames.csv is taken to be its frame’s end")
                              : _ ("Each time in frames.csv is taken to be its frame’s start"));
  if (!has_cost)
    fg_builder_warn (self->builder, 1,
                     _ ("No column of frames.csv is known to be script time, so frames have no cost"));
  else if (!fg_red_sheet_has (sheet, FG_RED_SCRIPT)
           && fg_red_sheet_has (sheet, FG_RED_MAIN) != fg_red_sheet_has (sheet, FG_RED_WORKER))
    fg_builder_warn (
        self->builder, 1,
        _ ("Only one of main and worker time was found in frames.csv, so script time may be too low"));
  fg_builder_describe_frames (self->builder, sheet->name, has_cost ? FG_COST_SCRIPT_TIME : FG_COST_NONE,
                              self->spike_thread);
  for (guint i = 0; i < self->frames->len; i++)
    {
      FgFrame frame = FG_FRAME_INIT (frames[i].range.start_ns, frames[i].range.end_ns);

      frame.cost_ns = isnan (frames[i].script) ? FG_NO_TIME : (gint64) frames[i].script;
      frame.number = isnan (frames[i].key) ? FG_NO_TIME : (gint64) frames[i].key;
      fg_builder_add_frame (self->builder, &frame);
      cover (self, frames[i].range);
    }
}

/* @counters: each counter's id + 1, by name. @mod: (nullable): for a total. @kind: marked with N_(). */
static void
add_point (FgRedCapture *self, GHashTable *counters, const char *mod, const char *kind, const char *unit,
           double time_ns, double value)
{
  if (isnan (value) || isnan (time_ns))
    return;

  g_autofree char *name = mod != NULL ? g_strconcat (mod, ": ", kind, NULL) : g_strdup (kind);
  guint32 id = GPOINTER_TO_UINT (g_hash_table_lookup (counters, name));
  if (id == 0)
    {
      g_autofree char *title =
          mod != NULL ? g_strdup_printf (_ ("%s: %s"), mod, _ (kind)) : g_strdup (_ (kind));
      FgCounter counter = {
        .name = name, .unit = unit, .kind = FG_COUNTER_GAUGE, .role = FG_ROLE_MEMORY, .title = title
      };

      id = fg_builder_add_counter (self->builder, &counter) + 1;
      g_hash_table_insert (counters, g_strdup (name), GUINT_TO_POINTER (id));
    }
  fg_builder_add_point (self->builder, id - 1, (gint64) time_ns, 0, value);
  cover (self, (FgRange){ (gint64) time_ns, (gint64) time_ns });
}

static void
add_counters (FgRedCapture *self, FgRedSheet *sheet, GHashTable *counters)
{
  for (gsize row = 0; row < sheet->n_rows; row++)
    {
      double time_ns = fg_red_sheet_get_number (sheet, row, FG_RED_TIME);
      const char *mod = fg_red_sheet_get_text (sheet, row, FG_RED_MOD);
      gboolean is_total = *mod == '\0' || g_str_equal (mod, "ALL");
      const char *owner = is_total ? NULL : mod;
      double heap_bytes = fg_red_sheet_get_number (sheet, row, FG_RED_HEAP);

      if (isnan (time_ns) && sheet->kind == FG_RED_TIMELINE)
        fg_red_sheet_skip (sheet, row);
      add_point (self, counters, owner, is_total ? FG_RED_ALL_LIVE_OBJECTS : FG_RED_LIVE_OBJECTS, "objects",
                 time_ns, fg_red_sheet_get_number (sheet, row, FG_RED_ALIVE));
      if (is_total || heap_bytes > 0)
        add_point (self, counters, owner, N_ ("Lua heap"), "bytes", time_ns, heap_bytes);
    }
}

/* Adds the frames and counters, and sets the capture's start and end. */
void
fg_red_add_timeline (FgRedCapture *self)
{
  g_autoptr (GHashTable) counters = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  FgRedSheet *frames = self->sheets[FG_RED_FRAMES];
  FgRedSheet *timeline = self->sheets[FG_RED_TIMELINE];

  self->extent = (FgRange){ G_MAXINT64, G_MININT64 };
  if (frames != NULL)
    add_frames (self, frames);
  if (timeline != NULL)
    add_counters (self, timeline, counters);
  if (fg_red_sheet_has (frames, FG_RED_HEAP) && !fg_red_sheet_has (timeline, FG_RED_HEAP))
    add_counters (self, frames, counters);
  if (self->extent.start_ns > self->extent.end_ns)
    self->extent = (FgRange){ 0, 0 };
  if (self->extent.start_ns > 0 && self->extent.start_ns <= LATEST_START_NS)
    self->extent.start_ns = 0;
  fg_builder_set_origin (self->builder, self->extent.start_ns);
}
