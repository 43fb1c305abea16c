#include "fg-paint-breaks.h"

#include <glib/gi18n.h>

#include "fg-format.h"

/* Clock jitter leaves shorter spaces between intervals. */
#define SHORTEST_GAP_NS (FG_SECOND / 2)

/* Both frames have a cost, and none between them has.
 * Returns: (transfer full) (nullable): what happened between them, if anything did. */
char *
fg_describe_break (const FgFrame *before, const FgFrame *after)
{
  gboolean has_gap = after->start_ns - before->end_ns >= SHORTEST_GAP_NS;
  gboolean has_new_buffer = after->budget_ns != before->budget_ns;

  if (!has_gap && !has_new_buffer)
    return NULL;

  g_autofree char *gap = fg_format_duration ((double) (after->start_ns - before->end_ns));
  g_autofree char *buffer = fg_format_duration ((double) after->budget_ns);
  if (!has_new_buffer)
    /* Translators: an audio engine did not run for a time, such as "14 s" */
    return g_strdup_printf (_ ("stopped for %s"), gap);
  if (!has_gap)
    /* Translators: the length of an audio buffer, such as "5.33 ms" */
    return g_strdup_printf (_ ("buffer now %s"), buffer);
  return g_strdup_printf (_ ("stopped for %s, buffer now %s"), gap, buffer);
}

/* A label that would overprint the one before it is left out, until the view is zoomed. */
void
fg_paint_breaks (FgCanvas *canvas, const FgFrameSet *frames, const FgAxis *axis, double top, double bottom)
{
  const FgFrame *before = NULL;
  double used_to = axis->left;

  for (const FgFrame *frame = frames->frames; frame < frames->frames + frames->n_frames; frame++)
    {
      if (frame->cost_ns == FG_NO_TIME)
        continue;

      gboolean is_in_view =
          before != NULL
          && fg_range_touches (axis->view, before->end_ns, MAX (frame->start_ns, before->end_ns));
      g_autofree char *text = is_in_view ? fg_describe_break (before, frame) : NULL;
      if (text != NULL)
        {
          FgBox box = fg_axis_get_box (axis, before->end_ns, frame->start_ns, top, bottom - top);
          double width = fg_canvas_measure (canvas, text);
          double left = MIN (box.x + 4, canvas->width - width - 2);

          fg_canvas_fill (canvas, box, box.width > 1 ? canvas->palette->header : canvas->palette->dim_text);
          fg_canvas_fill (canvas, (FgBox){ box.x, top, 1, box.height }, canvas->palette->dim_text);
          if (left >= used_to)
            used_to = left + 8
                      + fg_canvas_write (canvas, text, (FgBox){ left, top, width, canvas->row_height },
                                         FG_ALIGN_START, canvas->palette->dim_text);
        }
      before = frame;
    }
}
