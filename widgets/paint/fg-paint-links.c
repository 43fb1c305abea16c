/* Outlines and arrows over the timeline's tracks. */
#include "fg-timeline-links.h"

#define HEAD_LENGTH 8.0
#define HEAD_HALF_WIDTH 4.0
#define MIN_OUTLINE_WIDTH 6

typedef struct
{
  FgCanvas *canvas;
  const FgTimelineLayout *layout;
  FgAxis axis;
} Painter;

/* Where a box is on the canvas, from top to bottom. */
typedef struct
{
  double y;
  gboolean is_covered; /* its track is folded, or it has scrolled under the heading, which stands for it */
  double clip_top;
} Level;

/* Returns: FALSE if @hit is nothing or its track is hidden. */
static gboolean
find_level (const Painter *self, const FgTimelineHit *hit, Level *level)
{
  const FgTimelineLayout *layout = self->layout;
  const FgTrackPlace *place = fg_timeline_layout_find_place (layout, hit->track);

  if (hit->kind == FG_HIT_NOTHING || place == NULL)
    return FALSE;

  double heading_y = fg_timeline_layout_get_heading_y (layout, place);
  double row_y = fg_timeline_layout_get_row_y (layout, place, hit->row);
  level->is_covered =
      hit->kind != FG_HIT_SPAN || row_y >= place->y + place->height || row_y < heading_y + layout->row_height;
  level->y =
      (level->is_covered ? heading_y + place->band_height + FG_HEADING_PADDING : row_y) - place->scroll_y;
  level->clip_top = place->y < layout->tracks_y ? layout->pinned_y : layout->tracks_y;
  return TRUE;
}

static void
paint_outline (Painter *self, const FgTimelineHit *hit, double thickness, FgColor color)
{
  Level level;

  if (!find_level (self, hit, &level) || level.is_covered
      || !fg_range_touches (self->axis.view, hit->range.start_ns, hit->range.end_ns))
    return;

  FgBox box = fg_axis_get_box (&self->axis, hit->range.start_ns, hit->range.end_ns, level.y - 1,
                               self->layout->row_height + 1);
  box.x -= 1;
  box.width = MAX (box.width + 1, MIN_OUTLINE_WIDTH);
  fg_canvas_clip_top (self->canvas, level.clip_top);
  fg_canvas_outline (self->canvas, box, thickness, color);
}

typedef struct
{
  double x;
  double y;
} Point;

/* Moves @point along the line to @other until it is near the canvas: Cairo's coordinates have 24 bits. */
static Point
bring_near (Point point, Point other, double width)
{
  double x = CLAMP (point.x, -2 * HEAD_LENGTH, width + 2 * HEAD_LENGTH);

  if (x == point.x)
    return point;
  return (Point){ x, point.y + (other.y - point.y) * (x - point.x) / (other.x - point.x) };
}

/* A rim in the background's colour keeps the arrow legible over boxes of any colour. */
static void
stroke_arrow (FgCanvas *canvas, Point tail, Point tip, double thickness, FgColor color)
{
  cairo_t *cr = canvas->cr;
  double length = hypot (tip.x - tail.x, tip.y - tail.y);

  cairo_save (cr);
  cairo_translate (cr, tip.x, tip.y);
  cairo_rotate (cr, atan2 (tip.y - tail.y, tip.x - tail.x));
  cairo_new_path (cr);
  cairo_move_to (cr, 0, 0);
  cairo_line_to (cr, -HEAD_LENGTH, HEAD_HALF_WIDTH);
  cairo_line_to (cr, -HEAD_LENGTH, thickness / 2);
  cairo_line_to (cr, -MAX (length, HEAD_LENGTH), thickness / 2);
  cairo_rel_line_to (cr, 0, -thickness);
  cairo_line_to (cr, -HEAD_LENGTH, -thickness / 2);
  cairo_line_to (cr, -HEAD_LENGTH, -HEAD_HALF_WIDTH);
  cairo_close_path (cr);
  cairo_set_line_width (cr, 2);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  fg_canvas_set_color (canvas, canvas->palette->background, 0.7);
  cairo_stroke_preserve (cr);
  fg_canvas_set_color (canvas, color, 1);
  cairo_fill (cr);
  cairo_restore (cr);
}

/* It runs between the facing edges of the two boxes, so that it covers neither name. */
static void
paint_arrow (Painter *self, const FgArrow *arrow, double thickness, FgColor color)
{
  double row_height = self->layout->row_height;
  Level from;
  Level to;

  if (!find_level (self, &arrow->from, &from) || !find_level (self, &arrow->to, &to)
      || !fg_range_touches (self->axis.view, MIN (arrow->flow.from_ns, arrow->flow.to_ns),
                            MAX (arrow->flow.from_ns, arrow->flow.to_ns)))
    return;

  double to_edge = FG_COMPARE (to.y, from.y) * row_height / 2;
  Point tail = { floor (fg_axis_to_x (&self->axis, arrow->flow.from_ns)), from.y + row_height / 2 + to_edge };
  Point tip = { floor (fg_axis_to_x (&self->axis, arrow->flow.to_ns)), to.y + row_height / 2 - to_edge };
  fg_canvas_clip_top (self->canvas, MIN (from.clip_top, to.clip_top));
  stroke_arrow (self->canvas, bring_near (tail, tip, self->canvas->width),
                bring_near (tip, tail, self->canvas->width), thickness, color);
}

/* The link is upright, in the middle of what is in view of the time that the two calls share. */
static void
paint_wait (Painter *self, const FgTimelineHit *wait, const FgTimelineHit *cause, FgColor color)
{
  FgRange view = self->axis.view;
  FgRange shared = { MAX (wait->range.start_ns, cause->range.start_ns),
                     MIN (wait->range.end_ns, cause->range.end_ns) };
  gint64 start_ns = MAX (shared.start_ns, view.start_ns);
  gint64 middle_ns = start_ns + (MIN (shared.end_ns, view.end_ns) - start_ns) / 2;
  FgArrow link = { .flow = { middle_ns, middle_ns }, .from = *wait, .to = *cause };

  /* Along a chain of waits, the cause may have ended before this wait began. */
  if (shared.start_ns >= shared.end_ns)
    {
      link.flow.from_ns = CLAMP (middle_ns, wait->range.start_ns, wait->range.end_ns);
      link.flow.to_ns = CLAMP (middle_ns, cause->range.start_ns, cause->range.end_ns);
    }
  paint_outline (self, wait, 2, self->canvas->palette->grades[FG_FRAME_OVER_BUDGET]);
  paint_arrow (self, &link, 2, color);
}

/* Marks the causes of the selected hitch, if there is one. */
void
fg_paint_causes (FgCanvas *canvas, const FgPaintState *state, const FgTimelineLayout *layout)
{
  const FgProfile *profile = state->scope->profile;
  const FgHitch *hitch = fg_timeline_find_hitch (state);
  Painter self = { canvas, layout, fg_axis_make (state->view, FG_GUTTER_WIDTH, canvas->width) };
  FgColor color = canvas->palette->grades[FG_FRAME_OVER_TWICE];

  if (hitch == NULL)
    return;
  for (guint i = 0; i < hitch->n_others; i++)
    {
      FgTimelineHit other = fg_timeline_find_call (profile, &hitch->others[i].call);

      paint_outline (&self, &other, 1, color);
    }

  FgTimelineHit cause = fg_timeline_find_call (profile, &hitch->cause.call);
  FgTimelineHit wait = fg_timeline_find_call (profile, &hitch->cause.via);
  paint_outline (&self, &cause, 3, color);
  if (wait.kind == FG_HIT_SPAN)
    paint_wait (&self, &wait, &cause, color);
  fg_canvas_clip_top (canvas, 0);
}

void
fg_paint_arrows (FgCanvas *canvas, const FgPaintState *state, const FgTimelineLayout *layout,
                 const FgArrows *arrows)
{
  Painter self = { canvas, layout, fg_axis_make (state->view, FG_GUTTER_WIDTH, canvas->width) };

  for (guint i = 0; i < arrows->len; i++)
    if (i != arrows->chosen)
      paint_arrow (&self, &arrows->items[i], 1, canvas->palette->dim_text);
  if (arrows->len > 0)
    paint_arrow (&self, &arrows->items[arrows->chosen], 2, canvas->palette->accent);
  fg_canvas_clip_top (canvas, 0);
}
