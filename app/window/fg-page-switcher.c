#include "fg-page-switcher.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-label-text.h"
#include "fg-menus.h"

#define N_BUTTONS 7
#define FEWEST_BUTTONS 3
/* In pixels: what one tab takes, and what the menus and the filter beside the tabs do. */
#define TAB_WIDTH 125
#define NEIGHBOURS_WIDTH 380

struct _FgPageSwitcher
{
  GtkBox parent_instance;

  FgDocument *document;
  GtkWidget *buttons[N_BUTTONS];
  GtkMenuButton *more;
  guint most_tabs;         /* while there is a comparison, whose tabs would crowd a narrow window */
  GHashTable *menu_titles; /* by page */
  gboolean had_function;   /* when the pages were listed; some pages need a chosen function */
};

G_DEFINE_FINAL_TYPE (FgPageSwitcher, fg_page_switcher, GTK_TYPE_BOX)

/* Gives @page a tab, or else an item in @section of the menu. @count is of the tabs so far. */
static void
offer (FgPageSwitcher *self, GMenu *section, const FgPage *page, guint *count)
{
  const char *id = page->id;
  const char *title = page->title;
  guint most = fg_document_get_sides (self->document)->base != NULL ? self->most_tabs : N_BUTTONS;

  if (page->place != FG_PAGE_IN_TAB || *count >= most)
    {
      g_hash_table_insert (self->menu_titles, g_strdup (id), fg_dup_label_text (title));
      fg_menu_add (section, title, "win.page", g_variant_new_string (id));
      return;
    }

  GtkWidget *button = self->buttons[(*count)++];
  g_autofree char *escaped = fg_dup_label_text (title);
  gtk_button_set_label (GTK_BUTTON (button), escaped);
  /* A long translation must not widen the window. */
  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), PANGO_ELLIPSIZE_END);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.page");
}

static void
offer_pages (FgPageSwitcher *self)
{
  g_auto (FgTableRequest) request = fg_document_dup_table_request (self->document);
  g_autoptr (GArray) pages = fg_list_pages (&request);
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenu *tables = fg_menu_add_section (menu, NULL);
  g_autoptr (GMenu) raw_files = g_menu_new ();
  guint count = 0;

  self->had_function = request.options.function != NULL;
  g_hash_table_remove_all (self->menu_titles);
  for (guint i = 0; i < pages->len; i++)
    {
      const FgPage *page = &g_array_index (pages, FgPage, i);

      offer (self, page->place == FG_PAGE_IN_RAW_FILES ? raw_files : tables, page, &count);
    }
  if (g_menu_model_get_n_items (G_MENU_MODEL (raw_files)) > 0)
    g_menu_append_submenu (fg_menu_add_section (menu, NULL), _ ("Raw Files"), G_MENU_MODEL (raw_files));
  for (guint i = 0; i < N_BUTTONS; i++)
    gtk_widget_set_visible (self->buttons[i], i < count);
  fg_menu_offer (self->more, G_MENU_MODEL (menu));
  gtk_widget_set_visible (GTK_WIDGET (self->more), g_hash_table_size (self->menu_titles) > 0);
}

static void
on_document_changed (FgPageSwitcher *self, guint changes)
{
  gboolean has_function = fg_document_get_table_options (self->document)->function != NULL;

  if ((changes & (FG_CHANGE_PROFILE | FG_CHANGE_FRAMES | FG_CHANGE_BASELINE)) != 0
      || has_function != self->had_function)
    offer_pages (self);
  else if ((changes & FG_CHANGE_TABLE) == 0)
    return;

  const char *title = g_hash_table_lookup (self->menu_titles, fg_document_get_page (self->document));
  gtk_menu_button_set_label (self->more, title != NULL ? title : _ ("More"));
  if (title != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (self->more), "current");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self->more), "current");
}

/* Call it once. @document must outlive the switcher. */
void
fg_page_switcher_set_document (FgPageSwitcher *self, FgDocument *document)
{
  g_return_if_fail (FG_IS_PAGE_SWITCHER (self));

  self->document = document;
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, G_MAXUINT);
}

void
fg_page_switcher_set_window_width (FgPageSwitcher *self, int width)
{
  g_return_if_fail (FG_IS_PAGE_SWITCHER (self));

  guint most_tabs = (guint) CLAMP ((width - NEIGHBOURS_WIDTH) / TAB_WIDTH, FEWEST_BUTTONS, N_BUTTONS);

  if (most_tabs == self->most_tabs)
    return;
  self->most_tabs = most_tabs;
  on_document_changed (self, FG_CHANGE_BASELINE);
}

static void
fg_page_switcher_finalize (GObject *object)
{
  g_hash_table_unref (FG_PAGE_SWITCHER (object)->menu_titles);
  G_OBJECT_CLASS (fg_page_switcher_parent_class)->finalize (object);
}

static void
fg_page_switcher_class_init (FgPageSwitcherClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fg_page_switcher_finalize;
}

static void
fg_page_switcher_init (FgPageSwitcher *self)
{
  self->menu_titles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->most_tabs = N_BUTTONS;
  gtk_box_set_spacing (GTK_BOX (self), 2);
  for (gsize i = 0; i < N_BUTTONS; i++)
    {
      self->buttons[i] = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "has-frame", FALSE, NULL);
      gtk_box_append (GTK_BOX (self), self->buttons[i]);
    }
  self->more = g_object_new (GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->more));
}
