#include "fg-flame-graph.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-paint-flame.h"
#include "fg-tooltips.h"

struct _FgFlameGraph
{
  FgPlot parent_instance;

  /* Nodes are remembered by id, which outlasts a change of selection. 0 is the whole. */
  guint64 zoomed_id;
  guint64 cursor_id;
  GArray *boxes; /* (nullable): FgFlameBox */
  int boxes_width;
  gboolean seeks_cause; /* it is scrolled to at the next allocation, when the height is known */
};

G_DEFINE_FINAL_TYPE (FgFlameGraph, fg_flame_graph, FG_TYPE_PLOT)

static FgCallTree *
get_tree (FgFlameGraph *self)
{
  const FgResults *results = fg_document_get_results (fg_plot_get_document (FG_PLOT (self)));

  return results != NULL ? results->flame : NULL;
}

/* The results, which must be there, may lag behind the document's scope. */
static FgPaintState
get_state_of_results (FgFlameGraph *self)
{
  const FgResults *results = fg_document_get_results (fg_plot_get_document (FG_PLOT (self)));
  FgPaintState state = fg_plot_get_paint_state (FG_PLOT (self));

  state.scope = results->request.scope;
  state.direction = results->request.options.direction;
  return state;
}

static const GArray *
get_boxes (FgFlameGraph *self)
{
  const FgCallTree *tree = get_tree (self);
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  guint32 zoomed = FG_NONE;

  if (self->boxes != NULL && self->boxes_width == width)
    return self->boxes;
  for (guint32 i = 0; tree != NULL && self->zoomed_id != 0 && i < tree->n_nodes; i++)
    if (tree->nodes[i].id == self->zoomed_id && tree->nodes[i].width > 0)
      zoomed = i;
  g_clear_pointer (&self->boxes, g_array_unref);
  if (tree != NULL)
    {
      FgPaintState state = get_state_of_results (self);

      self->boxes = fg_flame_lay_out (tree, zoomed, fg_flame_count_trunk (&state, tree), width);
    }
  else
    self->boxes = g_array_new (FALSE, FALSE, sizeof (FgFlameBox));
  self->boxes_width = width;
  return self->boxes;
}

static FgFlame
get_flame (FgFlameGraph *self)
{
  FgDocument *document = fg_plot_get_document (FG_PLOT (self));
  const FgResults *results = fg_document_get_results (document);

  if (results->flame_seconds > 0)
    return (FgFlame){ results->flame, results->flame_base, get_boxes (self), results->flame_seconds, TRUE };
  return (FgFlame){ results->flame, results->flame_base, get_boxes (self),
                    fg_document_get_frame_divisor (document) };
}

static guint64
get_id (FgFlameGraph *self, const FgFlameBox *box)
{
  return box->node != FG_NONE ? get_tree (self)->nodes[box->node].id : 0;
}

static const FgFlameBox *
find_box (FgFlameGraph *self, double x, gint64 row)
{
  const GArray *boxes = get_boxes (self);

  for (guint i = 0; i < boxes->len; i++)
    {
      const FgFlameBox *box = &g_array_index (boxes, FgFlameBox, i);

      if (box->row == row && x >= box->x && x < box->x + box->width)
        return box;
    }
  return NULL;
}

static const FgFlameBox *
find_box_at_point (FgFlameGraph *self, double x, double y)
{
  return find_box (self, x,
                   (gint64) ((y + fg_plot_get_paint_state (FG_PLOT (self)).scroll_y)
                             / fg_plot_get_row_height (FG_PLOT (self))));
}

static const FgFlameBox *
find_cursor (FgFlameGraph *self)
{
  const GArray *boxes = get_boxes (self);

  for (guint i = boxes->len; i-- > 0;)
    if (i == 0 || get_id (self, &g_array_index (boxes, FgFlameBox, i)) == self->cursor_id)
      return &g_array_index (boxes, FgFlameBox, i);
  return NULL;
}

static void
describe_calls (GString *out, double calls, const FgFlame *flame)
{
  g_string_append_c (out, '\n');
  if (flame->is_per_second)
    g_string_append_printf (out, _ ("%.2f calls per second"), calls / flame->frame_divisor);
  else if (flame->frame_divisor != 1)
    g_string_append_printf (out, _ ("%.2f calls per frame"), calls / flame->frame_divisor);
  else
    g_string_append_printf (out, ngettext ("%.0f call", "%.0f calls", (gulong) MIN (calls, 4e9)), calls);
}

static char *
describe_filler (FgFlameGraph *self, const FgFlameBox *box)
{
  FgFlame flame = get_flame (self);
  g_autofree char *name = fg_flame_dup_filler_name (box);
  g_autofree char *width = fg_flame_format_width (&flame, box->merged_width);
  g_autofree char *share =
      g_strdup_printf (_ ("%s, %.1f%% of the selection"), width, 100 * box->merged_width / flame.tree->width);

  return g_strjoin ("\n", name, share, _ ("Click or press Enter to zoom to the largest."), NULL);
}

static char *
describe_box (FgFlameGraph *self, const FgFlameBox *box)
{
  if (box->node == FG_NONE)
    return g_strdup (_ ("All functions"));
  if (box->n_folded > 0)
    return g_strdup (
        _ ("The callers that most of the time passes through. Click or press Enter to unfold them."));
  if (box->n_merged > 0)
    return describe_filler (self, box);

  FgPaintState state = get_state_of_results (self);
  FgFlame flame = get_flame (self);
  const FgCallTreeNode *node = &flame.tree->nodes[box->node];
  FgFigures figures = fg_call_tree_get_figures (flame.tree, node);
  g_autofree char *step_name = fg_flame_dup_step_name (&state, &flame, box->node);
  g_autofree char *width = fg_flame_format_width (&flame, node->width);
  GString *out = g_string_new (NULL);
  fg_describe_symbol (out, flame.tree->profile, node->symbol, step_name, NULL);
  g_string_append_c (out, '\n');
  /* Translators: such as "12.5 ms, 40.2% of the selection" */
  g_string_append_printf (out, _ ("%s, %.1f%% of the selection"), width,
                          100 * node->width / flame.tree->width);
  if (flame.base != NULL)
    fg_describe_duration (out, state.baseline != NULL ? _ ("In the baseline") : _ ("In usual frames"),
                          flame.base[box->node] / flame.frame_divisor);
  fg_describe_duration (out, _ ("Self"), figures.self_ns / flame.frame_divisor);
  if (figures.total_ns != node->width)
    fg_describe_duration (out, _ ("Total"), figures.total_ns / flame.frame_divisor);
  fg_describe_duration (out, _ ("Longest call"), figures.max_ns);
  if (figures.calls > 0)
    describe_calls (out, figures.calls, &flame);
  return g_string_free (out, FALSE);
}

static char *
fg_flame_graph_describe_point (FgPlot *plot, double x, double y)
{
  const FgFlameBox *box = find_box_at_point (FG_FLAME_GRAPH (plot), x, y);

  return box != NULL && box->node != FG_NONE ? describe_box (FG_FLAME_GRAPH (plot), box) : NULL;
}

static void
move_cursor (FgFlameGraph *self, const FgFlameBox *box)
{
  double row_height = fg_plot_get_row_height (FG_PLOT (self));
  g_autofree char *description = describe_box (self, box);
  g_autoptr (FgCallTreeItem) item = fg_call_tree_dup_item (get_tree (self), box->node);

  self->cursor_id = get_id (self, box);
  fg_plot_tell (FG_PLOT (self), description);
  fg_plot_scroll_to (FG_PLOT (self), box->row * row_height, (box->row + 1) * row_height);
  fg_document_set_current_item (fg_plot_get_document (FG_PLOT (self)), item);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
zoom_to (FgFlameGraph *self, guint64 id)
{
  self->zoomed_id = id;
  g_clear_pointer (&self->boxes, g_array_unref);
  fg_plot_repaint (FG_PLOT (self));
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
on_pressed (FgFlameGraph *self, int n_presses, double x, double y)
{
  const FgFlameBox *box = find_box_at_point (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (box == NULL)
    return;
  move_cursor (self, box);
  zoom_to (self, self->cursor_id);
}

static void
fg_flame_graph_point_at (FgPlot *plot, double x, double y)
{
  const FgFlameBox *box = find_box_at_point (FG_FLAME_GRAPH (plot), x, y);

  if (box != NULL)
    move_cursor (FG_FLAME_GRAPH (plot), box);
}

static const FgFlameBox *
find_neighbour (FgFlameGraph *self, const FgFlameBox *from, int step)
{
  const GArray *boxes = get_boxes (self);
  const FgFlameBox *first = &g_array_index (boxes, FgFlameBox, 0);

  for (gssize i = from - first + step; i >= 0 && i < boxes->len; i += step)
    if (first[i].row == from->row)
      return &first[i];
  return NULL;
}

/* Boxes come depth first, the widest callee first. Returns: (transfer none) (nullable) */
static const FgFlameBox *
find_widest_callee (FgFlameGraph *self, const FgFlameBox *from)
{
  const GArray *boxes = get_boxes (self);
  const FgFlameBox *last = &g_array_index (boxes, FgFlameBox, boxes->len - 1);

  return from < last && from[1].row > from->row ? from + 1 : NULL;
}

static gboolean
fg_flame_graph_press_key (FgPlot *plot, guint keyval, GdkModifierType state)
{
  FgFlameGraph *self = FG_FLAME_GRAPH (plot);
  const FgFlameBox *box = find_cursor (self);

  if (box == NULL)
    return FALSE;
  if (keyval == GDK_KEY_Return || keyval == GDK_KEY_space || keyval == GDK_KEY_0
      || keyval == GDK_KEY_BackSpace)
    {
      zoom_to (self, keyval == GDK_KEY_Return || keyval == GDK_KEY_space ? get_id (self, box) : 0);
      return TRUE;
    }
  if (keyval == GDK_KEY_Up)
    box = find_box (self, box->x, (gint64) box->row - 1);
  else if (keyval == GDK_KEY_Down)
    box = find_widest_callee (self, box);
  else if (keyval == GDK_KEY_Left || keyval == GDK_KEY_Right)
    box = find_neighbour (self, box, keyval == GDK_KEY_Left ? -1 : 1);
  else
    return FALSE;
  if (box != NULL)
    move_cursor (self, box);
  return TRUE;
}

static void
fg_flame_graph_paint (FgPlot *plot, FgCanvas *canvas, const FgPaintState *state)
{
  FgFlameGraph *self = FG_FLAME_GRAPH (plot);

  if (get_tree (self) == NULL)
    return;

  FgPaintState of_results = get_state_of_results (self);
  FgFlame flame = get_flame (self);
  fg_paint_flame (canvas, &of_results, &flame);
}

static void
fg_flame_graph_overlay (FgPlot *plot, GtkSnapshot *snapshot)
{
  const FgFlameBox *box =
      gtk_widget_has_visible_focus (GTK_WIDGET (plot)) ? find_cursor (FG_FLAME_GRAPH (plot)) : NULL;
  double row_height = fg_plot_get_row_height (plot);

  if (box != NULL)
    fg_snapshot_outline (snapshot,
                         (FgBox){ box->x, box->row * row_height - fg_plot_get_paint_state (plot).scroll_y,
                                  MAX (box->width, 4), row_height - 1 },
                         fg_plot_get_palette ()->text);
}

static double
fg_flame_graph_measure_content (FgPlot *plot)
{
  const GArray *boxes = get_boxes (FG_FLAME_GRAPH (plot));
  guint32 n_rows = 0;

  for (guint i = 0; i < boxes->len; i++)
    n_rows = MAX (n_rows, g_array_index (boxes, FgFlameBox, i).row + 1);
  return n_rows * fg_plot_get_row_height (plot);
}

/* Puts the keyboard's cursor on the call path that was chosen in the tree view. */
static void
follow_current_item (FgFlameGraph *self)
{
  FgCallTreeItem *current = fg_document_get_current_item (fg_plot_get_document (FG_PLOT (self)));

  if (current == NULL || get_tree (self) == NULL)
    return;

  g_autoptr (FgCallTreeItem) item = fg_call_tree_dup_same_path (get_tree (self), current);
  if (item != NULL)
    self->cursor_id = fg_call_tree_item_get_node (item)->id;
}

static void
fg_flame_graph_changed (FgPlot *plot, guint changes)
{
  if ((changes & FG_CHANGE_FOCUS) != 0)
    follow_current_item (FG_FLAME_GRAPH (plot));
  if ((changes & (FG_CHANGE_RESULTS | FG_CHANGE_OVERVIEW)) != 0)
    {
      g_clear_pointer (&FG_FLAME_GRAPH (plot)->boxes, g_array_unref);
      FG_FLAME_GRAPH (plot)->seeks_cause = TRUE;
      gtk_widget_queue_allocate (GTK_WIDGET (plot));
    }
}

static void
scroll_to_cause (FgFlameGraph *self)
{
  FgPaintState state = get_state_of_results (self);
  guint32 cause = fg_flame_find_cause (&state, get_tree (self));
  const GArray *boxes = get_boxes (self);
  double row_height = fg_plot_get_row_height (FG_PLOT (self));

  for (guint i = 0; cause != FG_NONE && i < boxes->len; i++)
    {
      const FgFlameBox *box = &g_array_index (boxes, FgFlameBox, i);

      if (box->node == cause)
        fg_plot_scroll_to (FG_PLOT (self), (box->row - 1) * row_height, (box->row + 2) * row_height);
    }
}

static void
fg_flame_graph_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  FgFlameGraph *self = FG_FLAME_GRAPH (widget);

  GTK_WIDGET_CLASS (fg_flame_graph_parent_class)->size_allocate (widget, width, height, baseline);
  if (self->seeks_cause && fg_plot_get_document (FG_PLOT (self)) != NULL && get_tree (self) != NULL)
    scroll_to_cause (self);
  self->seeks_cause = FALSE;
}

static void
fg_flame_graph_finalize (GObject *object)
{
  g_clear_pointer (&FG_FLAME_GRAPH (object)->boxes, g_array_unref);
  G_OBJECT_CLASS (fg_flame_graph_parent_class)->finalize (object);
}

static void
fg_flame_graph_class_init (FgFlameGraphClass *klass)
{
  FgPlotClass *plot_class = FG_PLOT_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fg_flame_graph_finalize;
  plot_class->repaint_on = FG_CHANGE_RESULTS | FG_CHANGE_OVERVIEW | FG_CHANGE_FOCUS | FG_CHANGE_SEARCH;
  GTK_WIDGET_CLASS (klass)->size_allocate = fg_flame_graph_size_allocate;
  plot_class->paint = fg_flame_graph_paint;
  plot_class->overlay = fg_flame_graph_overlay;
  plot_class->changed = fg_flame_graph_changed;
  plot_class->measure_content = fg_flame_graph_measure_content;
  plot_class->describe_point = fg_flame_graph_describe_point;
  plot_class->point_at = fg_flame_graph_point_at;
  plot_class->press_key = fg_flame_graph_press_key;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
fg_flame_graph_init (FgFlameGraph *self)
{
  GtkGesture *clicks = gtk_gesture_click_new ();

  g_signal_connect_swapped (clicks, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (clicks));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Flame graph"),
                                  -1);
}
