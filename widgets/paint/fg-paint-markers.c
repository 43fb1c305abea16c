/* The row of markers, on the timeline and in the marker strip. */
#include "fg-keywords.h"
#include "fg-order-stats.h"
#include "fg-paint-shared.h"

#define FLAG_REACH 8
#define LABEL_REACH 160
#define NARROWEST_LABEL 22
/* A name is routine if there are enough frames to tell, and it comes about as often as they do, or more. */
#define FEWEST_FRAMES 20
#define ROUTINE_SHARE 0.8

static GQuark
shown_markers_quark (void)
{
  return g_quark_from_static_string ("fg-shown-markers");
}

static GArray *
list_shown_markers (const FgProfile *profile)
{
  GArray *shown = g_array_new (FALSE, FALSE, sizeof (FgMarker));
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  gsize n_frames = profile->frames->n_frames;

  for (gsize i = 0; n_frames >= FEWEST_FRAMES && i < profile->n_markers; i++)
    {
      gsize count = GPOINTER_TO_SIZE (g_hash_table_lookup (counts, profile->markers[i].name));

      g_hash_table_insert (counts, (gpointer) profile->markers[i].name, GSIZE_TO_POINTER (count + 1));
    }
  for (gsize i = 0; i < profile->n_markers; i++)
    {
      gsize count = GPOINTER_TO_SIZE (g_hash_table_lookup (counts, profile->markers[i].name));

      if ((double) count <= ROUTINE_SHARE * (double) n_frames)
        g_array_append_val (shown, profile->markers[i]);
    }
  return shown;
}

/* Returns: (transfer none) (element-type FgMarker): all but those that come every frame, which would bury
 * the rest. The list is made once for a profile, on any thread. */
const GArray *
fg_get_shown_markers (const FgProfile *profile)
{
  GObject *owner = G_OBJECT ((gpointer) profile);

  if (g_object_get_qdata (owner, shown_markers_quark ()) == NULL)
    {
      GArray *shown = list_shown_markers (profile);

      if (!g_object_replace_qdata (owner, shown_markers_quark (), NULL, shown, (GDestroyNotify) g_array_unref,
                                   NULL))
        g_array_unref (shown);
    }
  return g_object_get_qdata (owner, shown_markers_quark ());
}

static gsize
count_markers_before (const GArray *markers, gint64 time_ns)
{
  return fg_count_before (markers->data, markers->len, sizeof (FgMarker), time_ns);
}

/* A flag for each marker in a row at @y, with its name where there is room before the next. */
void
fg_paint_markers (FgCanvas *canvas, const FgProfile *profile, const FgAxis *axis, double y)
{
  const GArray *shown = fg_get_shown_markers (profile);
  const FgMarker *markers = (const FgMarker *) (gconstpointer) shown->data;
  gsize next = count_markers_before (shown, axis->view.start_ns);
  double used_to = axis->left; /* a marker at the right edge has its name before it */

  if (next > 0 && markers[next - 1].start_ns + markers[next - 1].length_ns > axis->view.start_ns)
    next--;
  while (next < shown->len && markers[next].start_ns <= axis->view.end_ns)
    {
      const FgMarker *marker = &markers[next];
      FgBox box = fg_axis_get_box (axis, marker->start_ns, marker->start_ns + marker->length_ns, y + 1,
                                   canvas->row_height - 2);
      gsize after_flag = count_markers_before (shown, fg_axis_to_time (axis, box.x + 3));

      next = MAX (next + 1, after_flag);
      double right = next < shown->len ? MIN (fg_axis_to_x (axis, markers[next].start_ns), canvas->width)
                                       : canvas->width;
      if (marker->length_ns > 0)
        fg_canvas_fill (canvas, box,
                        fg_color_mix (canvas->palette->background, canvas->palette->accent, 0.14));
      fg_canvas_fill (canvas, (FgBox){ box.x, box.y, 1, box.height }, canvas->palette->dim_text);
      if (right - box.x > 8)
        fg_canvas_fill_triangle (
            canvas, (const double[]){ box.x + 1, box.y, box.x + 7, box.y + 3.5, box.x + 1, box.y + 7 },
            canvas->palette->dim_text);
      if (right - box.x > 10 + NARROWEST_LABEL)
        used_to = box.x + 9
                  + fg_canvas_write (canvas, marker->name,
                                     (FgBox){ box.x + 9, y, right - box.x - 12, canvas->row_height },
                                     FG_ALIGN_START, canvas->palette->text);
      else if (right == canvas->width && box.x - used_to > 2 * NARROWEST_LABEL)
        fg_canvas_write (canvas, marker->name,
                         (FgBox){ used_to + 10, y, box.x - used_to - 14, canvas->row_height }, FG_ALIGN_END,
                         canvas->palette->text);
      used_to = MAX (used_to, box.x + 8);
    }
}

/* Returns: (transfer none) (nullable): the marker whose flag, label or span is at @x. */
const FgMarker *
fg_find_marker (const FgProfile *profile, const FgAxis *axis, double x)
{
  const GArray *shown = fg_get_shown_markers (profile);
  gsize count = count_markers_before (shown, fg_axis_to_time (axis, x + FLAG_REACH));
  const FgMarker *before = count > 0 ? &g_array_index (shown, FgMarker, count - 1) : NULL;
  double before_x = count > 0 ? fg_axis_to_x (axis, before->start_ns) : -(double) INFINITY;
  gsize until_end = count_markers_before (shown, axis->view.end_ns + 1);

  /* The last marker in view has its name before it, if it is at the right edge. */
  if (count + 1 == until_end)
    {
      const FgMarker *last = &g_array_index (shown, FgMarker, count);
      double last_x = fg_axis_to_x (axis, last->start_ns);

      if (axis->left + axis->width - last_x <= 10 + NARROWEST_LABEL
          && last_x - x <= MIN (LABEL_REACH, x - before_x))
        return last;
    }
  if (count == 0
      || x > MAX (before_x + LABEL_REACH, fg_axis_to_x (axis, before->start_ns + before->length_ns)))
    return NULL;
  return before;
}

/* A band for each song, and below it one for each of its states. */
void
fg_paint_sections (FgCanvas *canvas, const FgProfile *profile, const FgAxis *axis)
{
  for (guint32 i = 0; i < profile->n_sections; i++)
    {
      const FgSection *section = &profile->sections[i];
      const char *name = fg_translate_name (section->name);
      FgBox box = fg_axis_get_box (axis, section->range.start_ns, section->range.end_ns,
                                   section->depth * canvas->row_height, canvas->row_height - 1);

      if (!fg_range_touches (axis->view, section->range.start_ns, section->range.end_ns))
        continue;
      box.width = MAX (box.width - 1, 1);
      fg_canvas_fill (canvas, box,
                      fg_color_mix (canvas->palette->background, canvas->palette->grades[0],
                                    section->depth == 0 ? 0.4 : 0.2));
      fg_canvas_write (canvas, name, (FgBox){ box.x + 4, box.y, box.width - 6, box.height }, FG_ALIGN_START,
                       canvas->palette->text);
    }
}
