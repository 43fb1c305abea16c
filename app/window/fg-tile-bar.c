#include "fg-tile-bar.h"

#include "fg-escape.h"
#include "fg-label-text.h"
#include "fg-tiles.h"

struct _FgTileBar
{
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (FgTileBar, fg_tile_bar, GTK_TYPE_BOX)

/* Returns: (transfer floating): a box of two labels, the title and the value. */
static GtkWidget *
new_tile (void)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  gtk_widget_add_css_class (box, "tile");
  for (int i = 0; i < 2; i++)
    gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "vexpand", i == 1, NULL));
  gtk_widget_add_css_class (gtk_widget_get_first_child (box), "caption");
  return box;
}

/* A narrow window shortens the facts and the titles, and never a figure. */
static void
fill_tile (GtkWidget *box, const FgTile *tile)
{
  GtkLabel *title = GTK_LABEL (gtk_widget_get_first_child (box));
  GtkLabel *value = GTK_LABEL (gtk_widget_get_last_child (box));
  g_autofree char *escaped = fg_dup_label_text (tile->value);

  gtk_label_set_text (title, tile->title);
  gtk_label_set_ellipsize (title, PANGO_ELLIPSIZE_END);
  gtk_label_set_text (value, escaped);
  gtk_label_set_ellipsize (value, tile->is_fact ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
  gtk_widget_set_css_classes (GTK_WIDGET (value),
                              (const char *[]){ tile->is_fact ? "body" : "title-3", "numeric", NULL });
  gtk_widget_set_tooltip_text (box, tile->explanation != NULL ? tile->explanation : escaped);
}

/* The widgets are kept from one selection to the next, since a drag brings many. */
static void
on_document_changed (FgTileBar *self, guint changes, FgDocument *document)
{
  const FgResults *results = fg_document_get_results (document);

  if ((changes & FG_CHANGE_RESULTS) == 0 || results == NULL)
    return;

  guint n_tiles = results->tiles != NULL ? results->tiles->len : 0;
  GtkWidget *box = gtk_widget_get_first_child (GTK_WIDGET (self));
  for (guint i = 0; i < n_tiles || box != NULL; i++, box = gtk_widget_get_next_sibling (box))
    {
      if (box == NULL)
        {
          box = new_tile ();
          gtk_box_append (GTK_BOX (self), box);
        }
      gtk_widget_set_visible (box, i < n_tiles);
      if (i < n_tiles)
        fill_tile (box, &g_array_index (results->tiles, FgTile, i));
    }
  gtk_widget_set_visible (GTK_WIDGET (self), n_tiles > 0);
}

static void
fg_tile_bar_class_init (FgTileBarClass *klass)
{
}

static void
fg_tile_bar_init (FgTileBar *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "tiles");
}

/* Returns: (transfer floating) */
GtkWidget *
fg_tile_bar_new (FgDocument *document)
{
  FgTileBar *self = g_object_new (FG_TYPE_TILE_BAR, "spacing", 6, "vexpand", FALSE, "visible", FALSE, NULL);

  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, FG_CHANGE_RESULTS, document);
  return GTK_WIDGET (self);
}
