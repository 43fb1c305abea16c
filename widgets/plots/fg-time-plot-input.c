/* What the pointer does on a time plot: drag to select or pan, click, wheel and pinch. */
#include "fg-paint-frames.h"
#include "fg-time-plot-private.h"

#define EDGE_REACH 4
#define DRAG_THRESHOLD 3
#define WHEEL_ZOOM 1.25
#define WHEEL_PAN_PIXELS 60
#define TOUCHPAD_PIXELS_PER_NOTCH 30

typedef enum
{
  DRAG_NEW,
  DRAG_START,
  DRAG_END,
  DRAG_WHOLE,
  DRAG_PAN,
} DragMode;

typedef struct
{
  FgTimePlot *plot;
  double x; /* where the pointer is */
  double pinch_scale;
  int n_presses;
  FgSelection *before_click; /* (nullable) */

  /* The drag under way */
  DragMode drag_mode;
  gboolean has_moved;
  gboolean has_selected;
  gboolean by_frames;
  double start_x;
  double start_y;
  double last_dx;
  double last_dy;
  gint64 pressed_ns;
  FgSelectionPart grabbed;
} Pointer;

static FgDocument *
get_document (const Pointer *self)
{
  return fg_plot_get_document (FG_PLOT (self->plot));
}

static gboolean
is_on_capture (const Pointer *self)
{
  return FG_TIME_PLOT_GET_CLASS (self->plot)->view == FG_VIEW_CAPTURE;
}

/* The timeline is mostly filled by the selection, so there the selection can be dragged only by the ruler. */
static DragMode
find_drag_mode (const Pointer *self, double x, double y)
{
  const FgSelection *selection = fg_document_get_scope (get_document (self))->selection;
  FgAxis axis = fg_time_plot_get_axis (self->plot);

  if (selection->kind == FG_SELECTION_ALL || selection->n_parts > 1)
    return DRAG_NEW;

  double left = fg_axis_to_x (&axis, selection->parts[0].range.start_ns);
  double right = fg_axis_to_x (&axis, selection->parts[0].range.end_ns);
  if (MIN (fabs (x - left), fabs (x - right)) <= EDGE_REACH)
    return x < (left + right) / 2 ? DRAG_START : DRAG_END;

  gboolean can_move = is_on_capture (self) || y < fg_plot_get_row_height (FG_PLOT (self->plot));
  return can_move && x > left && x < right && right - left < 0.95 * axis.width ? DRAG_WHOLE : DRAG_NEW;
}

static FgSelection *
drag_frames (const Pointer *self, const FgFrameSet *frames, gint64 time_ns)
{
  gsize here = fg_frame_set_get_nearest (frames, time_ns);
  gsize anchor = fg_frame_set_get_nearest (frames, self->pressed_ns);

  if (self->drag_mode == DRAG_WHOLE)
    {
      gssize moved = (gssize) self->grabbed.first_frame + (gssize) here - (gssize) anchor;
      gsize first = (gsize) CLAMP (moved, 0, (gssize) (frames->n_frames - self->grabbed.n_frames));

      return fg_selection_new_frames (frames, first, first + self->grabbed.n_frames - 1);
    }
  if (self->drag_mode != DRAG_NEW)
    anchor = self->grabbed.first_frame + (self->drag_mode == DRAG_START ? self->grabbed.n_frames - 1 : 0);
  return fg_selection_new_frames (frames, MIN (anchor, here), MAX (anchor, here));
}

static FgSelection *
drag_time (const Pointer *self, const FgScope *scope, gint64 time_ns)
{
  FgRange old = self->grabbed.range;
  gint64 anchor_ns = self->pressed_ns;

  if (self->drag_mode == DRAG_WHOLE)
    {
      gint64 shift_ns =
          CLAMP (time_ns - anchor_ns, -old.start_ns, MAX (scope->profile->duration_ns - old.end_ns, 0));

      return fg_selection_new_time (scope->frames,
                                    (FgRange){ old.start_ns + shift_ns, old.end_ns + shift_ns });
    }
  if (self->drag_mode != DRAG_NEW)
    anchor_ns = self->drag_mode == DRAG_START ? old.end_ns : old.start_ns;
  return fg_selection_new_time (
      scope->frames,
      (FgRange){ MIN (anchor_ns, time_ns), MAX (MAX (anchor_ns, time_ns), MIN (anchor_ns, time_ns) + 1) });
}

static gint64
get_time_at (const Pointer *self, double x)
{
  FgAxis axis = fg_time_plot_get_axis (self->plot);
  gint64 time_ns = fg_axis_to_time (&axis, CLAMP (x, axis.left, axis.left + axis.width));

  /* A compared run can make the axis longer than the profile. */
  return MIN (time_ns, fg_document_get_scope (get_document (self))->profile->duration_ns);
}

static void
on_drag_begin (GtkGestureDrag *gesture, double x, double y, Pointer *self)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  const FgScope *scope = fg_document_get_scope (get_document (self));

  if (button == GDK_BUTTON_SECONDARY)
    {
      gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_DENIED);
      return;
    }
  gtk_widget_grab_focus (GTK_WIDGET (self->plot));
  self->drag_mode =
      button == GDK_BUTTON_MIDDLE || (state & GDK_SHIFT_MASK) != 0 ? DRAG_PAN : find_drag_mode (self, x, y);
  self->by_frames = self->drag_mode == DRAG_NEW
                        ? scope->frames->n_frames > 0 && (state & GDK_CONTROL_MASK) == 0
                        : scope->selection->kind == FG_SELECTION_FRAMES;
  self->has_moved = FALSE;
  self->has_selected = FALSE;
  self->start_x = x;
  self->start_y = y;
  self->last_dx = self->last_dy = 0;
  self->pressed_ns = get_time_at (self, x);
  self->grabbed = scope->selection->parts[0];
}

/* A whole drag is one step for Back. @selection: (transfer full) */
static void
select_dragged (Pointer *self, FgSelection *selection)
{
  FgDocument *document = get_document (self);
  gboolean is_first_change =
      !self->has_selected && !fg_selection_equal (selection, fg_document_get_scope (document)->selection);

  self->has_selected |= is_first_change;
  if (is_first_change)
    fg_document_take_selection (document, selection);
  else
    fg_document_adjust_selection (document, selection);
}

static void
on_drag_update (GtkGestureDrag *gesture, double dx, double dy, Pointer *self)
{
  const FgScope *scope = fg_document_get_scope (get_document (self));
  gint64 time_ns = get_time_at (self, self->start_x + dx);

  self->has_moved |= fabs (dx) >= DRAG_THRESHOLD || self->drag_mode == DRAG_PAN;
  if (self->drag_mode == DRAG_PAN)
    {
      fg_time_plot_pan (self->plot, self->last_dx - dx);
      fg_plot_scroll_by (FG_PLOT (self->plot), self->last_dy - dy);
    }
  else if (self->has_moved)
    select_dragged (self, self->by_frames ? drag_frames (self, scope->frames, time_ns)
                                          : drag_time (self, scope, time_ns));
  self->last_dx = dx;
  self->last_dy = dy;
}

/* The first click of a double-click selects one frame. If it was inside a selection, restore that
 * selection before zooming. */
static void
zoom_to_selection (Pointer *self)
{
  FgDocument *document = get_document (self);

  if (self->before_click != NULL)
    {
      fg_document_take_selection (document, g_steal_pointer (&self->before_click));
      fg_document_reveal_selection (document);
    }

  const FgScope *scope = fg_document_get_scope (document);
  fg_time_plot_fit (self->plot, fg_selection_get_bounds (scope->selection, scope->profile));
}

static void
click (Pointer *self)
{
  FgTimePlotClass *klass = FG_TIME_PLOT_GET_CLASS (self->plot);
  FgDocument *document = get_document (self);
  g_autoptr (FgScope) scope = fg_scope_ref (fg_document_get_scope (document));
  FgAxis axis = fg_time_plot_get_axis (self->plot);

  if (self->n_presses == 1)
    {
      g_clear_pointer (&self->before_click, fg_selection_unref);
      if (scope->selection->kind != FG_SELECTION_ALL
          && fg_selection_touches (scope->selection, self->pressed_ns, self->pressed_ns + 1))
        self->before_click = fg_selection_ref (scope->selection);
    }
  if (klass->click != NULL && klass->click (self->plot, self->start_x, self->start_y, self->n_presses))
    return;
  if (self->n_presses == 2)
    zoom_to_selection (self);
  else if (scope->frames->n_frames > 0 && self->start_x >= axis.left)
    {
      gsize frame = fg_find_frame (scope->frames, &axis, self->start_x);

      fg_document_take_selection (document, fg_selection_new_frames (scope->frames, frame, frame));
      if (is_on_capture (self))
        fg_document_reveal_selection (document);
    }
}

static void
on_drag_end (GtkGestureDrag *gesture, double dx, double dy, Pointer *self)
{
  if (self->drag_mode == DRAG_PAN
      || gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_SECONDARY)
    return;
  on_drag_update (gesture, dx, dy, self);
  if (!self->has_moved)
    click (self);
  else if (is_on_capture (self))
    fg_document_reveal_selection (get_document (self));
}

static void
on_pressed (GtkGestureClick *gesture, int n_presses, double x, double y, Pointer *self)
{
  self->n_presses = n_presses;
}

static void
on_motion (GtkEventControllerMotion *controller, double x, double y, Pointer *self)
{
  static const char *const cursors[] = {
    [DRAG_START] = "ew-resize", [DRAG_END] = "ew-resize", [DRAG_WHOLE] = "grab"
  };

  self->x = x;
  if ((gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller)) & GDK_BUTTON1_MASK)
      == 0)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self->plot), cursors[find_drag_mode (self, x, y)]);
}

static gboolean
on_scroll (GtkEventControllerScroll *controller, double dx, double dy, Pointer *self)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double notch = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                     ? 1
                     : TOUCHPAD_PIXELS_PER_NOTCH;

  if ((state & GDK_SHIFT_MASK) != 0 || fabs (dx) > fabs (dy))
    fg_time_plot_pan (self->plot, (dx + dy) / notch * WHEEL_PAN_PIXELS);
  else if ((state & GDK_CONTROL_MASK) != 0
           || (is_on_capture (self) && !fg_plot_can_scroll (FG_PLOT (self->plot))))
    fg_time_plot_zoom (self->plot, pow (WHEEL_ZOOM, -dy / notch), self->x);
  else
    return FALSE;
  return TRUE;
}

static void
on_pinch_begin (GtkGesture *gesture, GdkEventSequence *sequence, Pointer *self)
{
  self->pinch_scale = 1;
}

static void
on_pinch (GtkGestureZoom *gesture, double scale, Pointer *self)
{
  double x = self->x;
  double y = 0;

  gtk_gesture_get_bounding_box_center (GTK_GESTURE (gesture), &x, &y);
  fg_time_plot_zoom (self->plot, scale / self->pinch_scale, x);
  self->pinch_scale = scale;
}

static void
free_pointer (gpointer data)
{
  g_clear_pointer (&((Pointer *) data)->before_click, fg_selection_unref);
  g_free (data);
}

/* The plot must have its document before it is shown. */
void
fg_time_plot_add_pointer_input (FgTimePlot *plot)
{
  Pointer *self = g_new0 (Pointer, 1);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *clicks = gtk_gesture_click_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  const gpointer controllers[] = { drag, clicks, pinch, motion, scroll };

  self->plot = plot;
  g_object_set_data_full (G_OBJECT (plot), "fg-pointer", self, free_pointer);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect (clicks, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect (scroll, "scroll", G_CALLBACK (on_scroll), self);
  for (gsize i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (GTK_WIDGET (plot), controllers[i]);
}
