#include "fg-cell-view.h"

#include <string.h>

#include "fg-cell-text.h"
#include "fg-format.h"
#include "fg-keywords.h"
#include "fg-label-text.h"
#include "fg-plot.h"
#include "fg-signature.h"
#include "fg-verdict-colors.h"

#define ROW_HEIGHT 21
#define INDENT 12
#define MAX_INDENTS 16
#define EXPANDER_WIDTH 16
#define SWATCH_SIZE 10
#define SWATCH_GAP 6
#define FIGURE_SPACE 0x2007
#define PUNCTUATION_SPACE 0x2008

struct _FgCellView
{
  GtkWidget parent_instance;

  FgDocument *document;
  FgRowList *list;
  guint column;
  guint position;
  PangoLayout *layout;
  char *text; /* (nullable): whole, as it was last drawn */
  gboolean is_shortened;
};

G_DEFINE_FINAL_TYPE (FgCellView, fg_cell_view, GTK_TYPE_WIDGET)

/* Returns: (transfer full) */
char *
fg_dup_cell_text (FgRowList *list, guint row, guint index)
{
  g_autofree char *text =
      fg_format_table_cell (fg_row_list_get_table (list), row, index, fg_row_list_get_format (list, index));

  return fg_dup_cut_text (text);
}

static gboolean
holds_names (FgCellView *self)
{
  const FgColumn *column = fg_table_get_column (fg_row_list_get_table (self->list), self->column);

  return (column->flags & (FG_HOLDS_NAMES | FG_HOLDS_CAUSES)) != 0;
}

static double
get_indent (FgCellView *self, guint row)
{
  guint32 depth = fg_table_get_row (fg_row_list_get_table (self->list), row)->depth;

  return INDENT * MIN (depth, MAX_INDENTS) + 2 * MIN (depth - MIN (depth, MAX_INDENTS), MAX_INDENTS);
}

static void
draw_expander (FgCellView *self, GtkSnapshot *snapshot, double x, const GdkRGBA *color)
{
  float middle = (float) gtk_widget_get_height (GTK_WIDGET (self)) / 2;
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT ((float) x, middle - 8, EXPANDER_WIDTH, 16));

  cairo_translate (cr, x + 6, middle);
  cairo_rotate (cr, fg_row_list_is_expanded (self->list, self->position) ? G_PI_2 : 0);
  cairo_move_to (cr, -2, -4);
  cairo_line_to (cr, 3, 0);
  cairo_line_to (cr, -2, 4);
  cairo_set_source_rgba (cr, color->red, color->green, color->blue, 0.7 * color->alpha);
  cairo_fill (cr);
  cairo_destroy (cr);
}

/* Returns: where the name starts. */
static double
draw_before_name (FgCellView *self, GtkSnapshot *snapshot, guint row, const GdkRGBA *color)
{
  const FgProfile *profile = fg_document_get_scope (self->document)->profile;
  guint32 symbol = fg_table_get_row (fg_row_list_get_table (self->list), row)->symbol;
  double x = get_indent (self, row);

  if (fg_row_list_has_children (self->list, self->position))
    draw_expander (self, snapshot, x, color);
  x += fg_row_list_is_tree (self->list) ? EXPANDER_WIDTH : 0;
  /* A function that only the baseline has gets no swatch, but lines up with the others. */
  if (symbol >= profile->n_symbols)
    return fg_row_list_has_symbols (self->list) && !fg_row_list_is_tree (self->list)
               ? x + SWATCH_SIZE + SWATCH_GAP
               : x;
  if (fg_document_get_matches (self->document) != NULL && fg_document_get_matches (self->document)[symbol])
    fg_snapshot_fill (snapshot,
                      (FgBox){ x - 3, 1, gtk_widget_get_width (GTK_WIDGET (self)) - x + 3,
                               gtk_widget_get_height (GTK_WIDGET (self)) - 2 },
                      0xf6d32d, 0.35);
  fg_snapshot_fill (snapshot,
                    (FgBox){ x, floor ((gtk_widget_get_height (GTK_WIDGET (self)) - SWATCH_SIZE) / 2.0),
                             SWATCH_SIZE, SWATCH_SIZE },
                    fg_color_for_symbol (&profile->symbols[symbol]), 1);
  return x + SWATCH_SIZE + SWATCH_GAP;
}

static guint
get_row (FgCellView *self)
{
  guint row = fg_row_list_get_row (self->list, self->position);

  return row != FG_NONE && self->column < fg_table_get_n_columns (fg_row_list_get_table (self->list))
             ? row
             : FG_NONE;
}

/* In the column that orders the rows, a bar behind each figure shows its size beside the largest. */
static void
draw_bar (FgCellView *self, GtkSnapshot *snapshot, double number)
{
  const FgColumnFormat *format = fg_row_list_get_format (self->list, self->column);
  double width = gtk_widget_get_width (GTK_WIDGET (self));
  guint order_column = 0;
  gboolean ascending = FALSE;

  if (!fg_table_get_order (fg_row_list_get_table (self->list), &order_column, &ascending)
      || order_column != self->column || !(number > 0) || format->column->kind == FG_COLUMN_ID
      || format->column->kind == FG_COLUMN_MIXED || (format->column->flags & FG_HOLDS_INSTANTS) != 0)
    return;

  double length = round (width * MIN (number / format->largest, 1));
  fg_snapshot_fill (snapshot,
                    (FgBox){ width - length, 2, length, gtk_widget_get_height (GTK_WIDGET (self)) - 4 },
                    fg_plot_get_palette ()->accent, 0.25);
}

/* Returns: whether all of @text fits. */
static gboolean
lay_out (FgCellView *self, const char *text)
{
  if (strcmp (text, pango_layout_get_text (self->layout)) != 0)
    pango_layout_set_text (self->layout, text, -1);
  return !pango_layout_is_ellipsized (self->layout);
}

/* A function's name that is too long loses its types, then its packages, and only then its end. */
static void
lay_out_short_name (FgCellView *self)
{
  g_autofree char *bare = fg_signature_shorten (self->text);
  gboolean fits = lay_out (self, bare);

  for (const char *rest = fg_name_drop_package (bare); !fits && rest != NULL;
       rest = fg_name_drop_package (rest))
    {
      g_autofree char *text = g_strconcat ("…", rest, NULL);

      fits = lay_out (self, text);
    }
}

/* Returns: (transfer full): @figure, with spaces as wide as the decimals that it lacks, so that the decimal
 * points of a column line up. */
char *
fg_dup_aligned_figure (const FgColumnFormat *format, const char *figure, double number)
{
  GString *text = g_string_new (figure);
  int decimals = fg_column_format_count_decimals (format, number);

  if (isnan (number) || format->column->kind == FG_COLUMN_MIXED || !g_ascii_isdigit (figure[text->len - 1]))
    return g_string_free (text, FALSE);
  if (decimals == 0 && format->decimals > 0)
    g_string_append_unichar (text, PUNCTUATION_SPACE);
  for (; decimals < format->decimals; decimals++)
    g_string_append_unichar (text, FIGURE_SPACE);
  return g_string_free (text, FALSE);
}

static void
update_layout (FgCellView *self, guint row, int width)
{
  const FgTable *table = fg_row_list_get_table (self->list);
  const FgColumnFormat *format = fg_row_list_get_format (self->list, self->column);
  char *text = fg_dup_cell_text (self->list, row, self->column);
  double number = text[0] != '\0' ? fg_table_get_cell (table, row, self->column).number : (double) NAN;
  g_autofree char *aligned = fg_dup_aligned_figure (format, text, number);

  if (g_strcmp0 (text, self->text) != 0)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  g_free (self->text);
  self->text = text;
  if (self->layout == NULL)
    self->layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  pango_layout_set_width (self->layout, MAX (width, 1) * PANGO_SCALE);
  pango_layout_set_auto_dir (self->layout, FALSE);
  pango_layout_set_alignment (self->layout,
                              format->column->kind == FG_COLUMN_TEXT ? PANGO_ALIGN_LEFT : PANGO_ALIGN_RIGHT);
  pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
  /* A figure that has outgrown its column gives up its alignment before its digits. */
  self->is_shortened = !lay_out (self, aligned) && !lay_out (self, text);
  if (self->is_shortened && holds_names (self) && fg_table_get_row (table, row)->symbol != FG_NONE)
    lay_out_short_name (self);
}

static void
fg_cell_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FgCellView *self = FG_CELL_VIEW (widget);
  guint row = get_row (self);
  GdkRGBA color;
  int text_height = 0;

  if (row == FG_NONE)
    return;
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  fg_color_by_verdict (fg_row_list_get_table (self->list), row, self->column, &color);
  draw_bar (self, snapshot, fg_table_get_cell (fg_row_list_get_table (self->list), row, self->column).number);

  double x = holds_names (self) ? draw_before_name (self, snapshot, row, &color) : 0;
  update_layout (self, row, gtk_widget_get_width (widget) - (int) x);
  pango_layout_get_pixel_size (self->layout, NULL, &text_height);
  gtk_snapshot_translate (
      snapshot,
      &GRAPHENE_POINT_INIT ((float) x, floorf ((float) (gtk_widget_get_height (widget) - text_height) / 2)));
  gtk_snapshot_append_layout (snapshot, self->layout, &color);
}

static gboolean
fg_cell_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  FgCellView *self = FG_CELL_VIEW (widget);

  if (!self->is_shortened)
    return FALSE;
  gtk_tooltip_set_text (tooltip, self->text);
  return TRUE;
}

/* Returns: whether @x is on the cell's expander, which is then turned. */
static gboolean
press_expander (FgCellView *self, double x)
{
  guint row = get_row (self);

  if (row == FG_NONE || !holds_names (self) || !fg_row_list_has_children (self->list, self->position)
      || x > get_indent (self, row) + EXPANDER_WIDTH)
    return FALSE;
  fg_row_list_set_expanded (self->list, self->position,
                            !fg_row_list_is_expanded (self->list, self->position));
  return TRUE;
}

/* A context menu is about the row under the pointer. */
static void
select_for_menu (GtkWidget *self)
{
  GtkWidget *row = gtk_widget_get_parent (gtk_widget_get_parent (self));

  if ((gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED) == 0)
    gtk_widget_activate_action (row, "listitem.select", "(bb)", FALSE, FALSE);
}

static void
on_pressed (GtkGestureSingle *gesture, int n_presses, double x, double y, GtkWidget *view)
{
  GtkWidget *cell = gtk_widget_pick (view, x, y, GTK_PICK_DEFAULT);
  guint button = gtk_gesture_single_get_current_button (gesture);
  graphene_point_t point;

  if (!FG_IS_CELL_VIEW (cell)
      || !gtk_widget_compute_point (view, cell, &GRAPHENE_POINT_INIT ((float) x, (float) y), &point))
    return;
  if (button == GDK_BUTTON_SECONDARY)
    select_for_menu (cell);
  else if (button == GDK_BUTTON_PRIMARY && press_expander (FG_CELL_VIEW (cell), point.x))
    gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
}

/* One gesture on @view serves all the cells within it. One for each would double the time to build them. */
void
fg_cell_view_take_clicks (GtkWidget *view)
{
  GtkGesture *clicks = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (clicks), 0);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (clicks), GTK_PHASE_CAPTURE);
  g_signal_connect (clicks, "pressed", G_CALLBACK (on_pressed), view);
  gtk_widget_add_controller (view, GTK_EVENT_CONTROLLER (clicks));
}

static void
fg_cell_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                      int *minimum_baseline, int *natural_baseline)
{
  int dpi = 0;

  g_object_get (gtk_widget_get_settings (widget), "gtk-xft-dpi", &dpi, NULL);
  *minimum = *natural =
      orientation == GTK_ORIENTATION_VERTICAL ? MAX (ROW_HEIGHT, ROW_HEIGHT * dpi / (96 * 1024)) : 0;
}

static void
fg_cell_view_finalize (GObject *object)
{
  FgCellView *self = FG_CELL_VIEW (object);

  g_clear_object (&self->layout);
  g_free (self->text);
  g_object_unref (self->list);
  g_object_unref (self->document);
  G_OBJECT_CLASS (fg_cell_view_parent_class)->finalize (object);
}

static void
fg_cell_view_class_init (FgCellViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fg_cell_view_finalize;
  widget_class->snapshot = fg_cell_view_snapshot;
  widget_class->measure = fg_cell_view_measure;
  widget_class->query_tooltip = fg_cell_view_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
fg_cell_view_init (FgCellView *self)
{
  self->position = FG_NONE;
}

/* Returns: (transfer floating): a cell of @column; @list must have a table. */
GtkWidget *
fg_cell_view_new (FgDocument *document, FgRowList *list, guint column)
{
  FgCellView *self = g_object_new (FG_TYPE_CELL_VIEW, NULL);

  self->document = g_object_ref (document);
  self->list = g_object_ref (list);
  self->column = column;
  g_signal_connect_object (list, "refreshed", G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  return GTK_WIDGET (self);
}

void
fg_cell_view_set_position (FgCellView *self, guint position)
{
  self->position = position;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
