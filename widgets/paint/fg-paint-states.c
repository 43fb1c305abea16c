#include "fg-paint-states.h"

#include "fg-scope.h"

/* The band's own lines of pixels; a margin below them makes up its height. */
#define N_LINES (FG_STATE_BAND_HEIGHT - 1)
/* Blocked time is a low line, so that the states differ by more than colour. */
#define N_BLOCKED_LINES 2
#define KEY_WIDTH 12
#define KEY_GAP 5
#define KEYS_APART 12

/* Up to which line, from the bottom, a pixel column shows each state. */
typedef struct
{
  guint8 running;
  guint8 ready;
  guint8 blocked;
} Column;

static FgColor
get_color (const FgPalette *palette, FgThreadState state)
{
  if (state == FG_THREAD_RUNNING)
    return palette->accent;
  if (state == FG_THREAD_READY)
    return palette->grades[FG_FRAME_OVER_BUDGET];
  return state == FG_THREAD_BLOCKED ? fg_color_mix (palette->dim_text, palette->background, 0.4)
                                    : palette->background;
}

/* Each state is as tall as its share of the column's time. The shortest run still shows. */
static Column
measure_column (const FgStateTimes *from, const FgStateTimes *to, gint64 length_ns)
{
  double running = (double) (to->ns[FG_THREAD_RUNNING] - from->ns[FG_THREAD_RUNNING]) / (double) length_ns;
  double ready = (double) (to->ns[FG_THREAD_READY] - from->ns[FG_THREAD_READY]) / (double) length_ns;
  Column column = { .running = (guint8) fmax (round (N_LINES * running), running > 0) };

  column.ready = (guint8) (column.running + round (N_LINES * ready));
  column.blocked = to->ns[FG_THREAD_BLOCKED] > from->ns[FG_THREAD_BLOCKED] ? N_BLOCKED_LINES : 0;
  return column;
}

/* It reads the thread's sums once for each pixel column, however many switches that holds. */
void
fg_paint_state_band (FgCanvas *canvas, const FgThreadStates *states, const FgAxis *axis, double y)
{
  gsize width = (gsize) axis->width;
  g_autofree Column *columns = g_new (Column, width + 1);
  g_autofree FgColor *line = g_new (FgColor, width + 1);
  FgColor colors[FG_N_THREAD_STATES];
  gint64 from_ns = axis->view.start_ns;
  FgStateTimes from = fg_thread_states_sum_until (states, from_ns);

  for (guint state = 0; state < FG_N_THREAD_STATES; state++)
    colors[state] = get_color (canvas->palette, state);
  for (gsize x = 0; x < width; x++)
    {
      gint64 to_ns = fg_axis_to_time (axis, axis->left + (double) x + 1);
      FgStateTimes to = fg_thread_states_sum_until (states, to_ns);

      /* At the closest zoom several columns show the same nanosecond. */
      columns[x] = to_ns > from_ns ? measure_column (&from, &to, to_ns - from_ns)
                   : x > 0         ? columns[x - 1]
                                   : (Column){ 0 };
      from = to;
      from_ns = to_ns;
    }
  for (guint level = 0; level < N_LINES; level++)
    {
      for (gsize x = 0; x < width; x++)
        line[x] = colors[level < columns[x].running   ? FG_THREAD_RUNNING
                         : level < columns[x].ready   ? FG_THREAD_READY
                         : level < columns[x].blocked ? FG_THREAD_BLOCKED
                                                      : FG_THREAD_UNKNOWN];
      fg_canvas_fill_columns (canvas, (FgBox){ axis->left, y + N_LINES - 1 - level, (double) width, 1 },
                              line);
    }
}

/* Writes the key at the right of @room, if it takes no more than two thirds. Returns: the width taken. */
double
fg_paint_state_legend (FgCanvas *canvas, FgBox room)
{
  double width = 0;

  for (FgThreadState state = FG_THREAD_RUNNING; state < FG_N_THREAD_STATES; state++)
    width += KEY_WIDTH + KEY_GAP + ceil (fg_canvas_measure (canvas, fg_thread_state_get_title (state)))
             + KEYS_APART;
  if (width > room.width * 2 / 3)
    return 0;

  double x = floor (room.x + room.width - width);
  for (FgThreadState state = FG_THREAD_RUNNING; state < FG_N_THREAD_STATES; state++)
    {
      const char *title = fg_thread_state_get_title (state);
      double text_width = ceil (fg_canvas_measure (canvas, title)) + KEYS_APART;
      double height = state == FG_THREAD_BLOCKED ? N_BLOCKED_LINES : N_LINES;

      fg_canvas_fill (canvas, (FgBox){ x, round (room.y + (room.height - height) / 2), KEY_WIDTH, height },
                      get_color (canvas->palette, state));
      x += KEY_WIDTH + KEY_GAP;
      fg_canvas_write (canvas, title, (FgBox){ x, room.y, text_width, room.height }, FG_ALIGN_START,
                       canvas->palette->dim_text);
      x += text_width;
    }
  return width + KEYS_APART;
}
