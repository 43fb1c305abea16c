#include "fg-paint-episodes.h"

#include "fg-episode-text.h"

#define MAX_BRACKETS 200
#define NARROWEST_BRACKET 6
#define NARROWEST_LABELLED 16
#define TICK_HEIGHT 5
#define DOT_SPACING 4
#define LABEL_GAP 10

gboolean
fg_episode_labels_leave_room (const FgEpisodeLabels *self, double left, double width)
{
  for (guint i = 0; i < self->count; i++)
    if (left < self->boxes[i].x + self->boxes[i].width + LABEL_GAP
        && self->boxes[i].x < left + width + LABEL_GAP)
      return FALSE;
  return TRUE;
}

/* A periodic episode has good frames between its hitches, so its line is dotted. */
static void
paint_bracket (FgCanvas *canvas, const FgAxis *axis, const FgEpisode *episode, FgRange range, FgBox box)
{
  FgColor color = canvas->palette->dim_text;

  if (episode->kind == FG_EPISODE_PERIODIC)
    for (int x = 0; x < box.width; x += DOT_SPACING)
      fg_canvas_fill (canvas, (FgBox){ box.x + x, box.y, 1, 1 }, color);
  else
    fg_canvas_fill (canvas, box, color);
  if (range.start_ns >= axis->view.start_ns)
    fg_canvas_fill (canvas, (FgBox){ box.x, box.y, 1, TICK_HEIGHT }, color);
  if (range.end_ns <= axis->view.end_ns)
    fg_canvas_fill (canvas, (FgBox){ box.x + box.width - 1, box.y, 1, TICK_HEIGHT }, color);
}

static void
label_bracket (FgCanvas *canvas, const FgAxis *axis, const char *title, FgBox bracket,
               FgEpisodeLabels *labels)
{
  double width = fg_canvas_measure (canvas, title);
  double left = fmin (fmax (bracket.x + (bracket.width - width) / 2, axis->left), canvas->width - width - 2);
  FgBox box = { round (left), 0, width, canvas->row_height };

  if (left < axis->left || !fg_episode_labels_leave_room (labels, left, width))
    return;
  fg_canvas_write (canvas, title, box, FG_ALIGN_START, canvas->palette->text);
  labels->boxes[labels->count++] = box;
}

/* It paints in the first row of text. The episodes that lost the most get their words first. */
FgEpisodeLabels
fg_paint_episodes (FgCanvas *canvas, const FgPaintState *state, const FgAxis *axis)
{
  FgEpisodeLabels labels = { .count = 0 };
  const FgOverview *overview = state->overview;
  guint n_painted = 0;

  for (guint i = 0; overview != NULL && i < overview->long_episodes->len && n_painted < MAX_BRACKETS; i++)
    {
      const FgEpisode *episode = g_ptr_array_index (overview->long_episodes, i);
      FgRange range = fg_episode_get_range (episode, overview->scope->frames);
      FgBox box = fg_axis_get_box (axis, range.start_ns, range.end_ns, canvas->row_height - 2, 1);

      if (!fg_range_touches (axis->view, range.start_ns, range.end_ns) || box.width < NARROWEST_BRACKET)
        continue;
      paint_bracket (canvas, axis, episode, range, box);
      n_painted++;
      if (box.width >= NARROWEST_LABELLED && labels.count < FG_MAX_EPISODE_LABELS)
        {
          g_autofree char *title = fg_dup_episode_title (overview->scope->frames, episode);

          label_bracket (canvas, axis, title, box, &labels);
        }
    }
  return labels;
}

/* Returns: (transfer none) (nullable): the shortest episode whose bracket spans @x. */
const FgEpisode *
fg_find_episode (const FgOverview *overview, const FgAxis *axis, double x)
{
  const FgEpisode *found = NULL;
  gint64 shortest_ns = G_MAXINT64;

  for (guint i = 0; i < overview->long_episodes->len; i++)
    {
      const FgEpisode *episode = g_ptr_array_index (overview->long_episodes, i);
      FgRange range = fg_episode_get_range (episode, overview->scope->frames);

      if (fg_range_touches (range, fg_axis_to_time (axis, x), fg_axis_to_time (axis, x + 1))
          && range.end_ns - range.start_ns < shortest_ns)
        {
          found = episode;
          shortest_ns = range.end_ns - range.start_ns;
        }
    }
  return found;
}
