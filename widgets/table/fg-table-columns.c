#include "fg-table-columns.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-format.h"

#define PADDING 14
#define SORT_ARROW_WIDTH 14
#define NARROWEST 56
#define WIDEST_TEXT 260
#define NARROWEST_NAMES 225
#define ROWS_MEASURED 40

typedef struct
{
  FgDocument *document;
  FgRowList *list;
  guint index;
  int rank;
  gboolean holds_names;
  char *id;
} Binding;

static void
free_binding (gpointer data)
{
  g_free (((Binding *) data)->id);
  g_free (data);
}

static const Binding *
get_binding (GtkColumnView *view, guint position, GtkColumnViewColumn **column)
{
  g_autoptr (GtkColumnViewColumn) item = g_list_model_get_item (gtk_column_view_get_columns (view), position);

  if (column != NULL)
    *column = item;
  return item != NULL ? g_object_get_data (G_OBJECT (item), "fg-binding") : NULL;
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, const Binding *binding)
{
  gtk_list_item_set_child (item, fg_cell_view_new (binding->document, binding->list, binding->index));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  fg_cell_view_set_position (FG_CELL_VIEW (gtk_list_item_get_child (item)),
                             fg_row_item_get_position (gtk_list_item_get_item (item)));
}

/* The sorting is done on the worker. GTK 4.8 cannot be asked which column was clicked, so each has a
 * sorter that only records the column's id on a probe object. */
static gint
record_id (gconstpointer probe, gconstpointer other, gpointer id)
{
  g_object_set_data ((GObject *) probe, "fg-sort-id", id);
  return -1;
}

/* Returns: (transfer none) (nullable): the id of the column whose heading shows an arrow. */
const char *
fg_table_columns_get_order (GtkColumnView *view, gboolean *ascending)
{
  g_autoptr (GObject) probe = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (GObject) other = g_object_new (G_TYPE_OBJECT, NULL);

  *ascending = gtk_sorter_compare (gtk_column_view_get_sorter (view), probe, other) == GTK_ORDERING_SMALLER;
  return g_object_get_data (probe, "fg-sort-id");
}

/* @column_id: (nullable) */
void
fg_table_columns_show_order (GtkColumnView *view, const char *column_id, gboolean ascending)
{
  GtkColumnViewColumn *column = NULL;
  gboolean was_ascending = FALSE;
  guint position = 0;

  if (g_strcmp0 (fg_table_columns_get_order (view, &was_ascending), column_id) == 0
      && (column_id == NULL || was_ascending == ascending))
    return;

  const Binding *binding = get_binding (view, 0, &column);

  while (binding != NULL && g_strcmp0 (binding->id, column_id) != 0)
    binding = get_binding (view, ++position, &column);
  gtk_column_view_sort_by_column (view, NULL, GTK_SORT_ASCENDING);
  if (column != NULL)
    gtk_column_view_sort_by_column (view, column, ascending ? GTK_SORT_ASCENDING : GTK_SORT_DESCENDING);
}

static int
measure_text (GtkColumnView *view, const char *text, PangoWeight weight)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (view), text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int width = 0;

  pango_attr_list_insert (attributes, pango_attr_weight_new (weight));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_pixel_size (layout, &width, NULL);
  g_object_unref (layout);
  return width;
}

static int
choose_width (GtkColumnView *view, const FgTable *table, guint index, const char *heading)
{
  int width = NARROWEST;
  const FgColumn *column = fg_table_get_column (table, index);
  /* A cause has a swatch before it, and figures grow as the selection does. */
  int spare = column->kind != FG_COLUMN_TEXT || (column->flags & FG_HOLDS_CAUSES) != 0 ? 12 : 0;

  for (guint row = 0; row < MIN (fg_table_get_n_rows (table), ROWS_MEASURED); row++)
    {
      g_autofree char *text = fg_dup_cell_text (table, row, index);
      int text_width = measure_text (view, text, PANGO_WEIGHT_NORMAL) + spare;

      width = MAX (width, MIN (text_width, WIDEST_TEXT));
    }

  int heading_width = measure_text (view, heading, PANGO_WEIGHT_BOLD) + SORT_ARROW_WIDTH;
  return MAX (width, heading_width) + PADDING;
}

/* Right-aligns a heading over its figures. GTK has no setting for this. */
static void
align_heading_right (GtkColumnView *view, const char *heading)
{
  GtkWidget *header = gtk_widget_get_first_child (GTK_WIDGET (view));

  for (GtkWidget *title = gtk_widget_get_first_child (header); title != NULL;
       title = gtk_widget_get_next_sibling (title))
    {
      GtkWidget *box = gtk_widget_get_first_child (title);
      GtkWidget *label = GTK_IS_BOX (box) ? gtk_widget_get_first_child (box) : NULL;

      if (GTK_IS_LABEL (label) && strcmp (gtk_label_get_text (GTK_LABEL (label)), heading) == 0)
        {
          gtk_widget_set_halign (box, GTK_ALIGN_END);
          gtk_box_reorder_child_after (GTK_BOX (box), label, gtk_widget_get_last_child (box));
          return;
        }
    }
}

static gboolean
comes_before (const Binding *a, const Binding *b)
{
  return a->rank != b->rank ? a->rank < b->rank : a->index < b->index;
}

static void
add_column (GtkColumnView *view, const FgTable *table, Binding *binding)
{
  const FgColumn *source = fg_table_get_column (table, binding->index);
  const char *group_title = fg_document_get_scope (binding->document)->profile->group_title;
  g_autofree char *heading = (source->flags & FG_HOLDS_GROUPS) != 0 && group_title != NULL
                                 ? g_strdup (group_title)
                                 : fg_format_heading (source);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (heading, factory);
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (record_id, binding->id, NULL);
  guint position = 0;

  g_object_set_data_full (G_OBJECT (column), "fg-binding", binding, free_binding);
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), binding);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
  gtk_column_view_column_set_resizable (column, TRUE);
  gtk_column_view_column_set_fixed_width (column, choose_width (view, table, binding->index, heading));
  while (get_binding (view, position, NULL) != NULL
         && comes_before (get_binding (view, position, NULL), binding))
    position++;
  gtk_column_view_insert_column (view, position, column);
  if (source->kind != FG_COLUMN_TEXT)
    align_heading_right (view, heading);
}

static gboolean
has_column (GtkColumnView *view, guint index)
{
  for (guint i = 0; get_binding (view, i, NULL) != NULL; i++)
    if (get_binding (view, i, NULL)->index == index)
      return TRUE;
  return FALSE;
}

/* Adds the columns that are now needed. None is taken away, so that nothing shifts during a drag.
 * @document and @list must outlive them. Returns: whether it added any. */
gboolean
fg_table_columns_update (GtkColumnView *view, FgDocument *document, FgRowList *list, const FgTable *table)
{
  gboolean has_added = FALSE;

  for (guint i = 0; i < fg_table_get_n_columns (table); i++)
    {
      const FgColumn *column = fg_table_get_column (table, i);
      gboolean is_redundant = (column->flags & FG_COLUMN_OFF_SCREEN) != 0
                              || ((column->flags & FG_HOLDS_THREADS) != 0
                                  && fg_document_get_scope (document)->profile->n_threads < 2);

      if (!is_redundant && !has_column (view, i) && !fg_table_column_is_empty (table, i))
        {
          Binding binding = {
            document, list, i, column->rank, (column->flags & FG_HOLDS_NAMES) != 0, g_strdup (column->id)
          };

          add_column (view, table, g_memdup2 (&binding, sizeof binding));
          has_added = TRUE;
        }
    }
  return has_added;
}

void
fg_table_columns_clear (GtkColumnView *view)
{
  GtkColumnViewColumn *column = NULL;

  gtk_column_view_sort_by_column (view, NULL, GTK_SORT_ASCENDING);
  while (get_binding (view, 0, &column) != NULL)
    gtk_column_view_remove_column (view, column);
}

/* Sizes the name column so that the last column in view ends at the edge: half a figure would be misread. */
void
fg_table_columns_fit (GtkColumnView *view, int width)
{
  GtkColumnViewColumn *names = NULL;
  GtkColumnViewColumn *column = NULL;
  const Binding *first = get_binding (view, 0, &names);

  if (first == NULL || !first->holds_names || width <= 0)
    return;
  for (guint i = 1; get_binding (view, i, &column) != NULL; i++)
    {
      if (width - gtk_column_view_column_get_fixed_width (column) < NARROWEST_NAMES)
        break;
      width -= gtk_column_view_column_get_fixed_width (column);
    }
  gtk_column_view_column_set_fixed_width (names, MIN (width, 2 * WIDEST_TEXT));
}
