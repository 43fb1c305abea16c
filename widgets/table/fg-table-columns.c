#include "fg-table-columns.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-column-help.h"
#include "fg-format.h"
#include "fg-label-text.h"

#define PADDING 14
#define SORT_ARROW_WIDTH 14
#define NARROWEST 48
#define WIDEST_TEXT 260
#define NARROWEST_NAMES 225
#define WIDEST_SHORT_NAMES 640
/* Long names take up to this share of the view, but no room from the first few figures. */
#define N_MAIN_FIGURES 4
#define NAMES_SHARE 0.42
/* A name's expander and swatch, and the indents of a tree. */
#define BEFORE_NAME 32
#define INDENT 12
#define ROWS_MEASURED 40

typedef struct
{
  FgDocument *document;
  FgRowList *list;
  guint index;
  int rank;
  gboolean holds_names;
  char *id;
  GtkLabel *heading; /* (nullable): GTK's own, if it was found */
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
measure_cells (GtkColumnView *view, const Binding *binding)
{
  const FgTable *table = fg_row_list_get_table (binding->list);
  const FgColumnFormat *format = fg_row_list_get_format (binding->list, binding->index);
  int width = NARROWEST;

  /* Verdicts change with the selection, and the column does not. */
  if (g_str_equal (format->column->id, "verdict"))
    width = MAX (width, measure_text (view, C_ ("keyword", "cannot tell"), PANGO_WEIGHT_NORMAL));
  for (guint i = 0; i < ROWS_MEASURED && fg_row_list_get_row (binding->list, i) != FG_NONE; i++)
    {
      guint row = fg_row_list_get_row (binding->list, i);
      g_autofree char *text = fg_dup_cell_text (binding->list, row, binding->index);
      g_autofree char *aligned =
          fg_dup_aligned_figure (format, text, fg_table_get_cell (table, row, binding->index).number);
      int before =
          binding->holds_names ? BEFORE_NAME + INDENT * (int) fg_table_get_row (table, row)->depth : 0;

      width = MAX (width, before + measure_text (view, aligned, PANGO_WEIGHT_NORMAL));
    }
  /* A cause has a swatch before it, and figures grow as the selection does. */
  return width
         + (format->column->kind != FG_COLUMN_TEXT || (format->column->flags & FG_HOLDS_CAUSES) != 0 ? 12
                                                                                                     : 0);
}

static char *
dup_title (FgDocument *document, const FgColumn *column)
{
  const char *group_title = fg_document_get_scope (document)->profile->group_title;

  if ((column->flags & FG_HOLDS_GROUPS) != 0 && group_title != NULL)
    return g_strdup (group_title);
  return fg_dup_label_text (column->title[0] != '\0' ? _ (column->title) : "");
}

/* The unit has a line of its own, which keeps the column narrow. Returns: whether the column had to grow. */
static gboolean
update_heading (GtkColumnView *view, GtkColumnViewColumn *column, const Binding *binding)
{
  const FgColumnFormat *format = fg_row_list_get_format (binding->list, binding->index);
  g_autofree char *title = dup_title (binding->document, format->column);
  g_autofree char *unit = fg_column_format_dup_unit (format);
  g_autofree char *heading = g_strconcat (title, unit[0] != '\0' ? "\n" : "", unit, NULL);

  if (g_strcmp0 (heading, gtk_column_view_column_get_title (column)) == 0)
    return FALSE;
  gtk_column_view_column_set_title (column, heading);
  if (binding->heading != NULL)
    {
      g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
      PangoAttribute *light = pango_attr_weight_new (PANGO_WEIGHT_NORMAL);

      light->start_index = (guint) strlen (title);
      pango_attr_list_insert (attributes, light);
      gtk_label_set_attributes (binding->heading, attributes);
    }

  int heading_width =
      MAX (measure_text (view, title, PANGO_WEIGHT_BOLD), measure_text (view, unit, PANGO_WEIGHT_NORMAL));
  int cells_width = MIN (measure_cells (view, binding), WIDEST_TEXT);
  int width = MAX (cells_width, heading_width + SORT_ARROW_WIDTH) + PADDING;
  if (width <= gtk_column_view_column_get_fixed_width (column))
    return FALSE;
  gtk_column_view_column_set_fixed_width (column, width);
  return TRUE;
}

/* GTK has no setting for a heading's alignment or tooltip, so its label is looked up by its text.
 * Returns: (transfer none) (nullable) */
static GtkLabel *
find_heading (GtkColumnView *view, const char *text)
{
  GtkWidget *header = gtk_widget_get_first_child (GTK_WIDGET (view));

  for (GtkWidget *title = gtk_widget_get_first_child (header); title != NULL;
       title = gtk_widget_get_next_sibling (title))
    {
      GtkWidget *box = gtk_widget_get_first_child (title);
      GtkWidget *label = GTK_IS_BOX (box) ? gtk_widget_get_first_child (box) : NULL;

      if (GTK_IS_LABEL (label) && strcmp (gtk_label_get_text (GTK_LABEL (label)), text) == 0)
        return GTK_LABEL (label);
    }
  return NULL;
}

static void
set_up_heading (GtkLabel *label, const FgColumn *column)
{
  GtkWidget *box = gtk_widget_get_parent (GTK_WIDGET (label));
  const char *help = fg_column_get_help (column);
  const char *hint = _ ("Click to sort. Right-click to choose columns.");
  g_autofree char *tooltip = help != NULL ? g_strconcat (help, "\n", hint, NULL) : g_strdup (hint);

  gtk_widget_set_tooltip_text (gtk_widget_get_parent (box), tooltip);
  gtk_label_set_yalign (label, 0);
  if (column->kind == FG_COLUMN_TEXT)
    return;
  gtk_widget_set_halign (box, GTK_ALIGN_END);
  gtk_label_set_justify (label, GTK_JUSTIFY_RIGHT);
}

static gboolean
comes_before (const Binding *a, const Binding *b)
{
  return a->rank != b->rank ? a->rank < b->rank : a->index < b->index;
}

static void
add_column (GtkColumnView *view, Binding *binding, GMenuModel *menu)
{
  /* A stand-in that no other heading has, until the label has been found. */
  const char *heading = "\t";
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (heading, factory);
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (record_id, binding->id, NULL);
  guint position = 0;

  g_object_set_data_full (G_OBJECT (column), "fg-binding", binding, free_binding);
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), binding);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
  gtk_column_view_column_set_resizable (column, TRUE);
  gtk_column_view_column_set_header_menu (column, menu);
  while (get_binding (view, position, NULL) != NULL
         && comes_before (get_binding (view, position, NULL), binding))
    position++;
  gtk_column_view_insert_column (view, position, column);
  binding->heading = find_heading (view, heading);
  if (binding->heading != NULL)
    set_up_heading (binding->heading, fg_row_list_get_format (binding->list, binding->index)->column);
  update_heading (view, column, binding);
}

/* Returns: (transfer none) (nullable) */
static GtkColumnViewColumn *
find_column (GtkColumnView *view, guint index)
{
  GtkColumnViewColumn *column = NULL;

  for (guint i = 0; get_binding (view, i, &column) != NULL; i++)
    if (get_binding (view, i, NULL)->index == index)
      break;
  return column;
}

/* Offers a column to the user, unless it names the rows. Returns: whether it is to be shown. */
static gboolean
offer_column (FgColumnChooser *chooser, FgDocument *document, const FgTable *table, guint index)
{
  const FgColumn *column = fg_table_get_column (table, index);
  gboolean is_sorted = g_strcmp0 (fg_document_get_table_options (document)->sort_id, column->id) == 0;
  g_autofree char *title = dup_title (document, column);
  gboolean is_share = strcmp (column->unit, "%") == 0;
  g_autofree char *label = is_share ? fg_format_heading (column) : g_strdup (title);

  if ((column->flags & FG_HOLDS_NAMES) != 0 || (index == 0 && (column->flags & FG_HOLDS_THREADS) == 0))
    return TRUE;
  return fg_column_chooser_offer (chooser, column, label,
                                  is_sorted || (column->flags & FG_COLUMN_OPTIONAL) == 0);
}

/* Adds the columns that are now needed. One that has become empty stays, so that nothing shifts during a
 * drag. @document and @list must outlive them. Returns: whether any came, went or grew. */
gboolean
fg_table_columns_update (GtkColumnView *view, FgDocument *document, FgRowList *list, FgColumnChooser *chooser)
{
  const FgTable *table = fg_row_list_get_table (list);
  gboolean has_one_thread = fg_document_get_scope (document)->profile->n_threads < 2;
  gboolean has_changed = FALSE;

  for (guint i = 0; i < fg_table_get_n_columns (table); i++)
    {
      const FgColumn *source = fg_table_get_column (table, i);
      GtkColumnViewColumn *column = find_column (view, i);

      if ((source->flags & FG_COLUMN_OFF_SCREEN) != 0
          || ((source->flags & FG_HOLDS_THREADS) != 0 && has_one_thread)
          || (column == NULL && fg_table_column_is_empty (table, i)))
        continue;

      gboolean is_shown = offer_column (chooser, document, table, i);
      has_changed |= is_shown != (column != NULL);
      if (is_shown && column == NULL)
        {
          Binding binding = {
            document, list, i, source->rank, (source->flags & FG_HOLDS_NAMES) != 0, g_strdup (source->id)
          };

          add_column (view, g_memdup2 (&binding, sizeof binding), fg_column_chooser_get_menu (chooser));
        }
      else if (!is_shown && column != NULL)
        {
          gtk_column_view_sort_by_column (view, NULL, GTK_SORT_ASCENDING);
          gtk_column_view_remove_column (view, column);
        }
    }

  GtkColumnViewColumn *column = NULL;
  for (guint i = 0; get_binding (view, i, &column) != NULL; i++)
    has_changed |= update_heading (view, column, get_binding (view, i, NULL));
  return has_changed;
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

  int wanted = measure_cells (view, first) + PADDING;
  int least = MAX (NARROWEST_NAMES, MIN (wanted, (int) (NAMES_SHARE * width)));
  for (guint i = 1; get_binding (view, i, &column) != NULL; i++)
    {
      if (!gtk_column_view_column_get_visible (column))
        continue;
      if (width - gtk_column_view_column_get_fixed_width (column)
          < (i <= N_MAIN_FIGURES ? NARROWEST_NAMES : least))
        break;
      width -= gtk_column_view_column_get_fixed_width (column);
    }
  gtk_column_view_column_set_fixed_width (names, MIN (width, MAX (wanted, WIDEST_SHORT_NAMES)));
}
