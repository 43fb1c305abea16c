/* Linked with the window's own objects, this moves each divider and scroll bar to both ends and turns each
 * page, in the very frame in which a widget further up is laid out. Real input meets such a frame only by
 * chance, as when the window gains the focus. It prints a line for each thing that it moves. */
#include "fg-action-host.h"
#include "fg-window.h"
#include "script.h"

/* A pane of no size is not laid out. */
#define SMALLEST_PANE 40
#define WIDE 1200
#define TALL 860
#define SHORT 620

static void
move (GtkWidget *widget, gpointer object, const char *property, int start, int end)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (widget));
  const int stops[] = { start, end, (start + end) / 2 };
  GValue value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_INT);
  for (GtkWidget *above = widget; above != NULL; above = gtk_widget_get_parent (above))
    for (gsize i = 0; i < G_N_ELEMENTS (stops); i++)
      {
        gtk_widget_queue_allocate (above);
        g_value_set_int (&value, stops[i]);
        g_object_set_property (object, property, &value);
        wait_for_paint (window);
      }
  g_print ("%s %d\n", G_OBJECT_TYPE_NAME (widget), end - start);
}

static void
move_divider (GtkWidget *paned)
{
  int start = 0;
  int end = 0;

  g_object_get (paned, "min-position", &start, "max-position", &end, NULL);
  move (paned, paned, "position", start + SMALLEST_PANE, end);
}

static void
scroll (GtkWidget *scroller, GtkAdjustment *adjustment)
{
  int end = (int) (gtk_adjustment_get_upper (adjustment) - gtk_adjustment_get_page_size (adjustment));

  if (end > 0)
    move (scroller, adjustment, "value", 0, end);
}

static void
move_everything (GtkWidget *window)
{
  g_autoptr (GPtrArray) widgets = list_widgets (window);

  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (widgets, i);

      if (GTK_IS_PANED (widget))
        move_divider (widget);
      else if (GTK_IS_SCROLLED_WINDOW (widget) && gtk_widget_get_mapped (widget))
        {
          scroll (widget, gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (widget)));
          scroll (widget, gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (widget)));
        }
    }
}

/* A page that has not been shown at this size may gain or lose a scroll bar when it is. */
static void
turn_pages (GtkWidget *window, GtkWidget *book, GtkSelectionModel *pages)
{
  guint n_pages = g_list_model_get_n_items (G_LIST_MODEL (pages));
  g_autoptr (GtkBitset) shown = gtk_selection_model_get_selection (pages);
  guint home = gtk_bitset_get_minimum (shown);
  int height = TALL;

  for (GtkWidget *above = book; above != NULL; above = gtk_widget_get_parent (above))
    {
      gtk_selection_model_select_item (pages, (home + 1) % n_pages, TRUE);
      height = height == TALL ? SHORT : TALL;
      gtk_window_set_default_size (GTK_WINDOW (window), WIDE, height);
      for (int i = 0; i < 3; i++)
        wait_for_paint (window);
      gtk_widget_queue_allocate (above);
      gtk_selection_model_select_item (pages, home, TRUE);
      wait_for_paint (window);
    }
  g_print ("%s %u\n", G_OBJECT_TYPE_NAME (book), n_pages - 1);
  g_object_unref (pages);
}

static void
turn_every_page (GtkWidget *window)
{
  g_autoptr (GPtrArray) widgets = list_widgets (window);

  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (widgets, i);

      if (ADW_IS_TAB_VIEW (widget))
        turn_pages (window, widget, adw_tab_view_get_pages (ADW_TAB_VIEW (widget)));
      else if (GTK_IS_STACK (widget) && gtk_widget_get_mapped (widget)
               && !ADW_IS_TAB_VIEW (gtk_widget_get_parent (widget)))
        turn_pages (window, widget, gtk_stack_get_pages (GTK_STACK (widget)));
    }
}

static void
open_demo (GtkWidget *window)
{
  g_assert_true (gtk_widget_activate_action (window, "win.open-demo", NULL));
  while (fg_action_host_get_document (FG_ACTION_HOST (window)) == NULL
         || fg_document_get_results (fg_action_host_get_document (FG_ACTION_HOST (window))) == NULL
         || fg_document_get_overview (fg_action_host_get_document (FG_ACTION_HOST (window))) == NULL)
    g_main_context_iteration (NULL, TRUE);
  for (int i = 0; i < 3; i++)
    wait_for_paint (window);
}

static void
run_script (gpointer unused)
{
  GApplication *application = g_application_get_default ();
  GtkWidget *window = GTK_WIDGET (gtk_application_get_active_window (GTK_APPLICATION (application)));

  open_demo (window);
  move_everything (window);
  open_demo (window);
  turn_every_page (window);
  g_action_group_activate_action (G_ACTION_GROUP (application), "quit", NULL);
}

__attribute__ ((constructor)) static void
schedule_script (void)
{
  g_idle_add_once (run_script, NULL);
}
