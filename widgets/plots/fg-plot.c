#include "fg-plot.h"

#include <adwaita.h>

#include "fg-self-trace.h"

typedef struct
{
  FgDocument *document;
  FgLabels *labels;
  cairo_surface_t *image;
  GskRenderNode *node; /* NULL when the image is out of date */
  GtkAdjustment *adjustments[2];
  int width;
  int height;
} FgPlotPrivate;

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_TYPE_EXTENDED (FgPlot, fg_plot, GTK_TYPE_WIDGET, G_TYPE_FLAG_ABSTRACT,
                        G_ADD_PRIVATE (FgPlot) G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

#define PRIVATE(self) ((FgPlotPrivate *) fg_plot_get_instance_private (FG_PLOT (self)))

void
fg_plot_repaint (FgPlot *self)
{
  g_clear_pointer (&PRIVATE (self)->node, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static FgLabels *
get_labels (FgPlot *self)
{
  FgPlotPrivate *priv = PRIVATE (self);

  if (priv->labels == NULL)
    {
      PangoContext *context = gtk_widget_create_pango_context (GTK_WIDGET (self));

      priv->labels = fg_labels_new (context);
      g_object_unref (context);
    }
  return priv->labels;
}

double
fg_plot_get_row_height (FgPlot *self)
{
  return fg_labels_get_row_height (get_labels (self));
}

/* Returns: (transfer none): the colours of the present style. */
const FgPalette *
fg_plot_get_palette (void)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  return fg_palette_get (adw_style_manager_get_dark (style), adw_style_manager_get_high_contrast (style));
}

/* Returns: what to paint now; it borrows from the document, which must be set. */
FgPaintState
fg_plot_get_paint_state (FgPlot *self)
{
  FgPlotPrivate *priv = PRIVATE (self);
  GtkAdjustment *scroll = priv->adjustments[GTK_ORIENTATION_VERTICAL];
  const FgComparison *sides = fg_document_get_sides (priv->document);
  FgPaintState state = {
    .scope = fg_document_get_scope (priv->document),
    .baseline = sides->base != NULL ? g_ptr_array_index (sides->base, 0) : NULL,
    .sides = sides,
    .overview = fg_document_get_overview (priv->document),
    .track_states = fg_document_get_track_states (priv->document),
    .focus = fg_document_get_focus (priv->document),
    .matches = fg_document_get_matches (priv->document),
    .highlight = fg_document_get_highlight (priv->document),
    .pinned_room = 0.7 * priv->height,
    .scroll_y = scroll != NULL ? round (gtk_adjustment_get_value (scroll)) : 0,
  };

  if (FG_PLOT_GET_CLASS (self)->fill_paint_state != NULL)
    FG_PLOT_GET_CLASS (self)->fill_paint_state (self, &state);
  return state;
}

/* A Cairo node that holds one image is by far the cheapest thing for GTK to draw again. */
static GskRenderNode *
paint_node (FgPlot *self)
{
  FgPlotPrivate *priv = PRIVATE (self);
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  GskRenderNode *node =
      gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, (float) priv->width, (float) priv->height));
  FgPaintState state = fg_plot_get_paint_state (self);
  FG_TIME_BLOCK ("Paint");

  if (priv->image == NULL)
    {
      priv->image =
          cairo_image_surface_create (CAIRO_FORMAT_RGB24, priv->width * scale, priv->height * scale);
      cairo_surface_set_device_scale (priv->image, scale, scale);
    }

  cairo_t *cr = cairo_create (priv->image);
  FgCanvas canvas =
      fg_canvas_begin (cr, priv->width, priv->height, fg_plot_get_palette (), get_labels (self));
  FG_PLOT_GET_CLASS (self)->paint (self, &canvas, &state);
  fg_canvas_end (&canvas);
  cairo_destroy (cr);

  cr = gsk_cairo_node_get_draw_context (node);
  cairo_set_source_surface (cr, priv->image, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  return node;
}

static void
fg_plot_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FgPlot *self = FG_PLOT (widget);
  FgPlotPrivate *priv = PRIVATE (self);
  FG_TIME_BLOCK (G_OBJECT_TYPE_NAME (widget));

  if (priv->document == NULL || priv->width <= 0 || priv->height <= 0)
    return;
  if (priv->node == NULL)
    priv->node = paint_node (self);
  gtk_snapshot_append_node (snapshot, priv->node);
  if (FG_PLOT_GET_CLASS (self)->overlay != NULL)
    FG_PLOT_GET_CLASS (self)->overlay (self, snapshot);
  if (gtk_widget_has_visible_focus (widget))
    fg_snapshot_outline (snapshot, (FgBox){ 0, 0, priv->width, priv->height },
                         fg_plot_get_palette ()->accent);
}

static void
drop_image (FgPlot *self)
{
  g_clear_pointer (&PRIVATE (self)->image, cairo_surface_destroy);
  fg_plot_repaint (self);
}

static void
fit_adjustment (FgPlot *self)
{
  FgPlotPrivate *priv = PRIVATE (self);
  GtkAdjustment *scroll = priv->adjustments[GTK_ORIENTATION_VERTICAL];

  if (scroll != NULL && priv->document != NULL && FG_PLOT_GET_CLASS (self)->measure_content != NULL)
    gtk_adjustment_configure (scroll, gtk_adjustment_get_value (scroll), 0,
                              fmax (FG_PLOT_GET_CLASS (self)->measure_content (self), priv->height),
                              fg_plot_get_row_height (self), 0.9 * priv->height, priv->height);
}

static void
fg_plot_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  FgPlotPrivate *priv = PRIVATE (widget);

  if (width != priv->width || height != priv->height)
    {
      priv->width = width;
      priv->height = height;
      drop_image (FG_PLOT (widget));
    }
  fit_adjustment (FG_PLOT (widget));
}

static void
fg_plot_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (fg_plot_parent_class)->system_setting_changed (widget, setting);
  g_clear_pointer (&PRIVATE (widget)->labels, fg_labels_free);
  fg_plot_repaint (FG_PLOT (widget));
}

/* Labels made before the widget had its style would have the wrong font. */
static void
fg_plot_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (fg_plot_parent_class)->map (widget);
  g_clear_pointer (&PRIVATE (widget)->labels, fg_labels_free);
  fg_plot_repaint (FG_PLOT (widget));
}

static gboolean
fg_plot_query_tooltip (GtkWidget *widget, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  FgPlotClass *klass = FG_PLOT_GET_CLASS (widget);
  gboolean can_describe =
      !from_keyboard && klass->describe_point != NULL && PRIVATE (widget)->document != NULL;
  g_autofree char *text = can_describe ? klass->describe_point (FG_PLOT (widget), x, y) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 8, y - 8, 16, 16 });
  return text != NULL;
}

static void
fg_plot_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id != PROP_HADJUSTMENT && id != PROP_VADJUSTMENT)
    return;

  GtkAdjustment **adjustment = &PRIVATE (object)->adjustments[id - PROP_HADJUSTMENT];
  if (g_set_object (adjustment, g_value_get_object (value)) && *adjustment != NULL)
    g_signal_connect_object (*adjustment, "value-changed", G_CALLBACK (fg_plot_repaint), object,
                             G_CONNECT_SWAPPED);
}

static void
fg_plot_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, PRIVATE (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
fg_plot_dispose (GObject *object)
{
  FgPlotPrivate *priv = PRIVATE (object);

  fg_plot_set_document (FG_PLOT (object), NULL);
  g_clear_object (&priv->adjustments[0]);
  g_clear_object (&priv->adjustments[1]);
  g_clear_pointer (&priv->labels, fg_labels_free);
  g_clear_pointer (&priv->node, gsk_render_node_unref);
  g_clear_pointer (&priv->image, cairo_surface_destroy);
  G_OBJECT_CLASS (fg_plot_parent_class)->dispose (object);
}

static void
fg_plot_class_init (FgPlotClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = fg_plot_set_property;
  object_class->get_property = fg_plot_get_property;
  object_class->dispose = fg_plot_dispose;
  widget_class->snapshot = fg_plot_snapshot;
  widget_class->size_allocate = fg_plot_size_allocate;
  widget_class->map = fg_plot_map;
  widget_class->system_setting_changed = fg_plot_system_setting_changed;
  widget_class->query_tooltip = fg_plot_query_tooltip;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static gboolean
on_key_pressed (FgPlot *self, guint keyval, guint keycode, GdkModifierType state)
{
  FgPlotClass *klass = FG_PLOT_GET_CLASS (self);

  return PRIVATE (self)->document != NULL && klass->press_key != NULL && (state & GDK_ALT_MASK) == 0
         && klass->press_key (self, keyval, state);
}

static void
on_secondary_pressed (FgPlot *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (FG_PLOT_GET_CLASS (self)->point_at != NULL)
    FG_PLOT_GET_CLASS (self)->point_at (self, x, y);
}

static void
fg_plot_init (FgPlot *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkGesture *secondary = gtk_gesture_click_new ();

  gtk_widget_add_css_class (widget, "plot");
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (widget, keys);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (secondary), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (secondary, "pressed", G_CALLBACK (on_secondary_pressed), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (secondary));
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (drop_image), NULL);
  g_signal_connect (self, "state-flags-changed", G_CALLBACK (gtk_widget_queue_draw), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (fg_plot_repaint), self,
                           G_CONNECT_SWAPPED);
}

static void
on_document_changed (FgPlot *self, guint changes)
{
  FgPlotClass *klass = FG_PLOT_GET_CLASS (self);

  if (klass->changed != NULL)
    klass->changed (self, changes);
  if ((changes & (klass->repaint_on | FG_CHANGE_PROFILE)) != 0)
    {
      fit_adjustment (self);
      fg_plot_repaint (self);
    }
}

/* Returns: (transfer none) (nullable) */
FgDocument *
fg_plot_get_document (FgPlot *self)
{
  return PRIVATE (self)->document;
}

/* @document: (nullable) */
void
fg_plot_set_document (FgPlot *self, FgDocument *document)
{
  FgPlotPrivate *priv = PRIVATE (self);

  if (priv->document != NULL)
    g_signal_handlers_disconnect_by_data (priv->document, self);
  g_set_object (&priv->document, document);
  if (document == NULL)
    return;
  g_signal_connect_swapped (document, "changed", G_CALLBACK (on_document_changed), self);
  on_document_changed (self, G_MAXUINT);
}

/* Returns: whether the content is taller than the widget. */
gboolean
fg_plot_can_scroll (FgPlot *self)
{
  GtkAdjustment *scroll = PRIVATE (self)->adjustments[GTK_ORIENTATION_VERTICAL];

  return scroll != NULL && gtk_adjustment_get_upper (scroll) > gtk_adjustment_get_page_size (scroll);
}

void
fg_plot_scroll_by (FgPlot *self, double distance)
{
  GtkAdjustment *scroll = PRIVATE (self)->adjustments[GTK_ORIENTATION_VERTICAL];

  if (scroll != NULL)
    gtk_adjustment_set_value (scroll, gtk_adjustment_get_value (scroll) + distance);
}

/* Scrolls as little as brings that part of the content into view. */
void
fg_plot_scroll_to (FgPlot *self, double top, double bottom)
{
  GtkAdjustment *scroll = PRIVATE (self)->adjustments[GTK_ORIENTATION_VERTICAL];

  fit_adjustment (self);
  if (scroll != NULL)
    gtk_adjustment_clamp_page (scroll, top, bottom);
}

/* Tells assistive technology what is selected or in focus. */
void
fg_plot_tell (FgPlot *self, const char *text)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

void
fg_snapshot_fill (GtkSnapshot *snapshot, FgBox box, FgColor color, double alpha)
{
  GdkRGBA rgba = { (float) (color >> 16 & 0xff) / 255, (float) (color >> 8 & 0xff) / 255,
                   (float) (color & 0xff) / 255, (float) alpha };

  if (box.width > 0 && box.height > 0)
    gtk_snapshot_append_color (
        snapshot, &rgba,
        &GRAPHENE_RECT_INIT ((float) box.x, (float) box.y, (float) box.width, (float) box.height));
}

void
fg_snapshot_outline (GtkSnapshot *snapshot, FgBox box, FgColor color)
{
  const FgBox sides[] = { { box.x, box.y, box.width, 2 },
                          { box.x, box.y + box.height - 2, box.width, 2 },
                          { box.x, box.y, 2, box.height },
                          { box.x + box.width - 2, box.y, 2, box.height } };

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    fg_snapshot_fill (snapshot, sides[i], color, 1);
}
