/* GTK cannot pin a column. So the view itself never moves: the scrollbar counts columns, and those that it
 * has passed are hidden. */
#include "fg-column-scroll.h"

#include <math.h>

/* Returns: (transfer none) */
static GtkColumnViewColumn *
get_column (GtkColumnView *view, guint position)
{
  g_autoptr (GtkColumnViewColumn) column =
      g_list_model_get_item (gtk_column_view_get_columns (view), position);

  return column;
}

static void
hide_passed_columns (GtkColumnView *view, GtkAdjustment *scrollbar)
{
  guint n_columns = g_list_model_get_n_items (gtk_column_view_get_columns (view));
  double n_passed = round (gtk_adjustment_get_value (scrollbar));

  for (guint i = 0; i < n_columns; i++)
    gtk_column_view_column_set_visible (get_column (view, i), i == 0 || i > n_passed);
}

/* Returns: how many of the last columns fit beside the first, and at least one. */
static guint
count_last_that_fit (GtkColumnView *view, guint n_columns)
{
  int room = gtk_widget_get_width (GTK_WIDGET (view))
             - gtk_column_view_column_get_fixed_width (get_column (view, 0));
  guint count = 0;

  for (; count < n_columns - 1; count++)
    {
      room -= gtk_column_view_column_get_fixed_width (get_column (view, n_columns - 1 - count));
      if (room < 0)
        break;
    }
  return MAX (count, 1);
}

/* Call this when the view's width or its columns have changed. */
void
fg_column_scroll_update (GtkColumnView *view, GtkScrolledWindow *scroller)
{
  GtkAdjustment *scrollbar = gtk_scrolled_window_get_hadjustment (scroller);
  guint n_columns = g_list_model_get_n_items (gtk_column_view_get_columns (view));
  guint n_moving = MAX (n_columns, 2) - 1;
  guint n_shown = n_columns > 1 && gtk_widget_get_width (GTK_WIDGET (view)) > 0
                      ? count_last_that_fit (view, n_columns)
                      : n_moving;

  gtk_adjustment_configure (scrollbar, MIN (gtk_adjustment_get_value (scrollbar), n_moving - n_shown), 0,
                            n_moving, 1, n_shown, n_shown);
  gtk_scrolled_window_set_policy (scroller, n_shown < n_moving ? GTK_POLICY_ALWAYS : GTK_POLICY_EXTERNAL,
                                  GTK_POLICY_AUTOMATIC);
  hide_passed_columns (view, scrollbar);
}

/* @view must be the child of @scroller already. */
void
fg_column_scroll_attach (GtkColumnView *view, GtkScrolledWindow *scroller)
{
  gtk_scrollable_set_hadjustment (GTK_SCROLLABLE (view), gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (scroller), "value-changed",
                           G_CALLBACK (hide_passed_columns), view, G_CONNECT_SWAPPED);
  fg_column_scroll_update (view, scroller);
}
