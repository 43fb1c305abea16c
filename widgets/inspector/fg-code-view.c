#include "fg-code-view.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "fg-format.h"
#include "fg-line-times.h"
#include "fg-tooltips.h"

#define TIME_COLUMN_CHARS 9
#define TIME_COLUMN_PADDING 4

enum
{
  COLUMN_SELF,
  COLUMN_TOTAL,
  N_COLUMNS,
};

struct _FgCodeView
{
  GtkBox parent_instance;

  GtkTextView *view;
  GtkSourceBuffer *buffer;
  GtkWidget *columns[N_COLUMNS]; /* GtkSourceGutterRendererText */
  GtkWidget *headings[N_COLUMNS];
  GtkLabel *unit_label;
  GtkAdjustment *adjustments[2]; /* the text view's, by GtkOrientation */
  GtkScrollbar *bars[2];

  GHashTable *times; /* (nullable): as in FgSourceListing */
  double divisor;
  char *text;   /* (nullable) */
  guint32 line; /* the line that was last gone to */
  guint scroll_tick;
  guint copy_source;
  gboolean is_copying;
};

G_DEFINE_FINAL_TYPE (FgCodeView, fg_code_view, GTK_TYPE_BOX)

static void
on_query_data (GtkSourceGutterRendererText *column, GObject *lines, guint index, FgCodeView *self)
{
  const FgLineTime *time =
      self->times != NULL ? g_hash_table_lookup (self->times, GUINT_TO_POINTER (index + 1)) : NULL;
  double time_ns = 0;

  if (time != NULL)
    time_ns = GTK_WIDGET (column) == self->columns[COLUMN_SELF] ? time->self_ns : time->total_ns;

  g_autofree char *text = time_ns > 0 ? fg_format_duration (time_ns / self->divisor) : g_strdup ("");
  /* The style scheme would make the times as faint as line numbers. */
  const char *colour = adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "#78aeed" : "#1a5fb4";
  g_autofree char *markup = g_markup_printf_escaped ("<span foreground='%s'>%s</span>", colour, text);
  gtk_source_gutter_renderer_text_set_markup (column, markup, -1);
}

static void
follow_style (FgCodeView *self)
{
  const char *id = adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "Adwaita-dark" : "Adwaita";

  gtk_source_buffer_set_style_scheme (self->buffer, gtk_source_style_scheme_manager_get_scheme (
                                                        gtk_source_style_scheme_manager_get_default (), id));
}

static void
scroll_to_cursor (gpointer data)
{
  g_autoptr (GtkTextView) view = data;

  if (gtk_widget_get_mapped (GTK_WIDGET (view)))
    gtk_text_view_scroll_to_mark (view, gtk_text_buffer_get_insert (gtk_text_view_get_buffer (view)), 0, TRUE,
                                  1, 0.5);
}

/* A view that has just been shown has no height to centre the line in until it is allocated. The scroll comes
 * between two frames, since within one it would move the scrollbar after that was laid out. */
static gboolean
scroll_when_allocated (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  FgCodeView *self = FG_CODE_VIEW (widget);

  if (gtk_widget_get_height (GTK_WIDGET (self->view)) == 0)
    return G_SOURCE_CONTINUE;
  g_idle_add_once (scroll_to_cursor, g_object_ref (self->view));
  self->scroll_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
go_to_line (FgCodeView *self, guint32 line)
{
  GtkTextIter start;

  self->line = line;
  gtk_text_buffer_get_iter_at_line (GTK_TEXT_BUFFER (self->buffer), &start, (int) MAX (line, 1) - 1);
  gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (self->buffer), &start);
  if (self->scroll_tick == 0)
    self->scroll_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_when_allocated, NULL, NULL);
}

/* Screen readers cannot see the gutter, so the view's description has the times of the cursor's line. */
static void
describe_cursor_line (FgCodeView *self)
{
  const FgLineTime *time = NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (self->times != NULL)
    time = g_hash_table_lookup (self->times, GUINT_TO_POINTER (fg_code_view_get_line (self)));
  if (time != NULL)
    {
      fg_describe_duration (text, _ ("Self"), time->self_ns / self->divisor);
      fg_describe_duration (text, _ ("Total"), time->total_ns / self->divisor);
    }
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text->str,
                                  -1);
}

static void
show_columns (FgCodeView *self, const FgProfile *profile)
{
  g_autoptr (PangoLayout) digit = gtk_widget_create_pango_layout (GTK_WIDGET (self->view), "0");
  const gboolean is_shown[N_COLUMNS] = { profile->n_source_lines > 0, profile->has_callers_lines };
  int digit_width = 0;

  pango_layout_get_pixel_size (digit, &digit_width, NULL);
  for (gsize i = 0; i < N_COLUMNS; i++)
    {
      int width = is_shown[i] ? TIME_COLUMN_CHARS * digit_width : 0;

      gtk_widget_set_size_request (self->columns[i], width, -1);
      gtk_widget_set_size_request (self->headings[i], MAX (0, width - TIME_COLUMN_PADDING), -1);
      gtk_widget_set_visible (self->headings[i], is_shown[i]);
      gtk_widget_queue_draw (self->columns[i]);
    }
  gtk_label_set_text (self->unit_label, self->divisor != 1 ? _ ("Per Frame") : "");
  gtk_widget_set_visible (gtk_widget_get_parent (self->headings[COLUMN_SELF]), is_shown[COLUMN_SELF]);
}

/* @listing must have a source. Its times are divided by @divisor. The reader's place is kept unless the file
 * or the line is another. */
void
fg_code_view_show (FgCodeView *self, const FgSourceListing *listing, double divisor)
{
  g_return_if_fail (FG_IS_CODE_VIEW (self) && listing->source != NULL);

  guint32 line = g_array_index (listing->places, FgSourcePlace, listing->shown).line;
  gboolean is_new_text = g_strcmp0 (self->text, listing->source->text) != 0;

  g_clear_pointer (&self->times, g_hash_table_unref);
  self->times = g_hash_table_ref (listing->times);
  self->divisor = divisor;
  if (is_new_text)
    {
      g_autofree char *name = g_file_get_basename (listing->source->file);

      g_free (self->text);
      self->text = g_strdup (listing->source->text);
      follow_style (self);
      gtk_text_buffer_set_text (GTK_TEXT_BUFFER (self->buffer), self->text, -1);
      gtk_source_buffer_set_language (self->buffer,
                                      gtk_source_language_manager_guess_language (
                                          gtk_source_language_manager_get_default (), name, NULL));
    }
  if (is_new_text || line != self->line)
    go_to_line (self, line);
  show_columns (self, listing->scope->profile);
  describe_cursor_line (self);
}

/* The next listing moves the cursor to its line, even if that is the same as before. */
void
fg_code_view_forget_line (FgCodeView *self)
{
  self->line = FG_NONE;
}

/* Returns: the cursor's line, from 1. */
guint32
fg_code_view_get_line (FgCodeView *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  return (guint32) gtk_text_iter_get_line (&cursor) + 1;
}

guint32
fg_code_view_count_lines (FgCodeView *self)
{
  return (guint32) gtk_text_buffer_get_line_count (GTK_TEXT_BUFFER (self->buffer));
}

static gboolean
fg_code_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (FG_CODE_VIEW (widget)->view));
}

/* In GtkSourceView 5.6 each of the gutter's renderers holds the view, which would never be freed. */
static void
empty_gutter (GtkSourceView *view)
{
  GtkSourceGutter *gutter = gtk_source_view_get_gutter (view, GTK_TEXT_WINDOW_LEFT);
  GtkWidget *next = NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (gutter)); child != NULL; child = next)
    {
      next = gtk_widget_get_next_sibling (child);
      if (GTK_SOURCE_IS_GUTTER_RENDERER (child))
        gtk_source_gutter_remove (gutter, GTK_SOURCE_GUTTER_RENDERER (child));
    }
}

static void
fg_code_view_dispose (GObject *object)
{
  FgCodeView *self = FG_CODE_VIEW (object);
  g_autoptr (GObject) view = self->view != NULL ? G_OBJECT (g_object_ref (self->view)) : NULL;

  g_clear_handle_id (&self->copy_source, g_source_remove);
  G_OBJECT_CLASS (fg_code_view_parent_class)->dispose (object);
  self->view = NULL;
  if (view != NULL)
    empty_gutter (GTK_SOURCE_VIEW (view));
}

static void
fg_code_view_finalize (GObject *object)
{
  FgCodeView *self = FG_CODE_VIEW (object);

  g_clear_pointer (&self->times, g_hash_table_unref);
  g_object_unref (self->buffer);
  g_free (self->text);
  G_OBJECT_CLASS (fg_code_view_parent_class)->finalize (object);
}

static void
fg_code_view_class_init (FgCodeViewClass *klass)
{
  gtk_source_init ();
  G_OBJECT_CLASS (klass)->dispose = fg_code_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = fg_code_view_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = fg_code_view_grab_focus;
}

static void
add_columns (FgCodeView *self)
{
  GtkSourceGutter *gutter = gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self->view), GTK_TEXT_WINDOW_LEFT);
  GtkBox *headings = g_object_new (GTK_TYPE_BOX, "spacing", TIME_COLUMN_PADDING, NULL);
  const char *titles[N_COLUMNS] = { _ ("Self"), _ ("Total") };

  for (int i = 0; i < N_COLUMNS; i++)
    {
      self->columns[i] = g_object_new (GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT, "xalign", 1.0, "xpad",
                                       TIME_COLUMN_PADDING, NULL);
      g_signal_connect_object (self->columns[i], "query-data", G_CALLBACK (on_query_data), self, 0);
      gtk_source_gutter_insert (gutter, GTK_SOURCE_GUTTER_RENDERER (self->columns[i]),
                                GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - N_COLUMNS + i);
      self->headings[i] = g_object_new (GTK_TYPE_LABEL, "label", titles[i], "xalign", 1.0, NULL);
      gtk_box_append (headings, self->headings[i]);
    }
  self->unit_label = g_object_new (GTK_TYPE_LABEL, "margin-start", 12, NULL);
  gtk_box_append (headings, GTK_WIDGET (self->unit_label));
  gtk_widget_add_css_class (GTK_WIDGET (headings), "caption");
  gtk_widget_add_css_class (GTK_WIDGET (headings), "dim-label");
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (headings));
}

/* The text view changes its adjustments as it draws. A scroll bar that shared one would then lose its layout
 * in the middle of a frame, and GTK 4.8 would not draw it. So each bar has a copy, which follows when idle.
 */
static void
copy_adjustments (FgCodeView *self)
{
  self->is_copying = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (self->bars); i++)
    {
      GtkAdjustment *from = self->adjustments[i];

      gtk_adjustment_configure (gtk_scrollbar_get_adjustment (self->bars[i]), gtk_adjustment_get_value (from),
                                0, gtk_adjustment_get_upper (from), gtk_adjustment_get_step_increment (from),
                                gtk_adjustment_get_page_increment (from),
                                gtk_adjustment_get_page_size (from));
      gtk_widget_set_visible (GTK_WIDGET (self->bars[i]),
                              gtk_adjustment_get_upper (from) > gtk_adjustment_get_page_size (from));
    }
  self->is_copying = FALSE;
}

static gboolean
copy_when_idle (gpointer data)
{
  FG_CODE_VIEW (data)->copy_source = 0;
  copy_adjustments (data);
  return G_SOURCE_REMOVE;
}

static void
queue_copy (FgCodeView *self)
{
  if (self->copy_source == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->copy_source = g_idle_add (copy_when_idle, self);
}

static void
on_bar_moved (FgCodeView *self, GtkAdjustment *moved)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->bars) && !self->is_copying; i++)
    if (moved == gtk_scrollbar_get_adjustment (self->bars[i]))
      gtk_adjustment_set_value (self->adjustments[i], gtk_adjustment_get_value (moved));
}

static void
add_text_with_bars (FgCodeView *self)
{
  GtkScrolledWindow *window =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hexpand", TRUE, "vexpand", TRUE,
                    "hscrollbar-policy", GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_EXTERNAL, NULL);
  GtkGrid *grid = GTK_GRID (gtk_grid_new ());

  self->adjustments[GTK_ORIENTATION_HORIZONTAL] = gtk_scrolled_window_get_hadjustment (window);
  self->adjustments[GTK_ORIENTATION_VERTICAL] = gtk_scrolled_window_get_vadjustment (window);
  for (GtkOrientation i = 0; i < G_N_ELEMENTS (self->bars); i++)
    {
      self->bars[i] = GTK_SCROLLBAR (gtk_scrollbar_new (i, NULL));
      g_signal_connect_object (self->adjustments[i], "changed", G_CALLBACK (queue_copy), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (self->adjustments[i], "value-changed", G_CALLBACK (queue_copy), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (gtk_scrollbar_get_adjustment (self->bars[i]), "value-changed",
                               G_CALLBACK (on_bar_moved), self, G_CONNECT_SWAPPED);
    }
  gtk_grid_attach (grid, GTK_WIDGET (window), 0, 0, 1, 1);
  gtk_grid_attach (grid, GTK_WIDGET (self->bars[GTK_ORIENTATION_VERTICAL]), 1, 0, 1, 1);
  gtk_grid_attach (grid, GTK_WIDGET (self->bars[GTK_ORIENTATION_HORIZONTAL]), 0, 1, 1, 1);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (grid));
}

static void
fg_code_view_init (FgCodeView *self)
{
  self->divisor = 1;
  self->buffer =
      g_object_new (GTK_SOURCE_TYPE_BUFFER, "highlight-matching-brackets", FALSE, "enable-undo", FALSE, NULL);
  self->view = g_object_new (GTK_SOURCE_TYPE_VIEW, "buffer", self->buffer, "editable", FALSE, "monospace",
                             TRUE, "show-line-numbers", TRUE, "highlight-current-line", TRUE, "tab-width", 4U,
                             "accepts-tab", FALSE, "left-margin", 4, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "code");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Source code"), -1);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  add_columns (self);
  add_text_with_bars (self);
  g_signal_connect_object (self->buffer, "notify::cursor-position", G_CALLBACK (describe_cursor_line), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (follow_style), self,
                           G_CONNECT_SWAPPED);
}
