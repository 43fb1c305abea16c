#include "fg-search-bar.h"

#include <glib/gi18n.h>

#include "fg-stale-marks.h"

struct _FgSearchBar
{
  GtkBox parent_instance;

  GtkEditable *entry;
  GtkToggleButton *pattern_toggle;
  GtkLabel *result_label;

  FgDocument *document;
};

G_DEFINE_FINAL_TYPE (FgSearchBar, fg_search_bar, GTK_TYPE_BOX)

static void
on_search_changed (FgSearchBar *self)
{
  g_autoptr (GError) error = NULL;
  const char *text = gtk_widget_get_visible (GTK_WIDGET (self)) ? gtk_editable_get_text (self->entry) : "";

  if (fg_document_set_search (self->document, text, gtk_toggle_button_get_active (self->pattern_toggle),
                              &error))
    {
      gtk_widget_remove_css_class (GTK_WIDGET (self->entry), "error");
      return;
    }
  gtk_widget_add_css_class (GTK_WIDGET (self->entry), "error");
  gtk_label_set_text (self->result_label, error->message);
}

static void
step (FgSearchBar *self, int direction)
{
  on_search_changed (self); /* the entry emits "search-changed" only after a pause */
  if (!fg_document_step_search (self->document, direction))
    gtk_widget_error_bell (GTK_WIDGET (self));
}

static void
on_next (FgSearchBar *self)
{
  step (self, 1);
}

static void
on_previous (FgSearchBar *self)
{
  step (self, -1);
}

static gboolean
on_shift_enter (GtkWidget *widget, GVariant *arguments, gpointer self)
{
  step (self, -1);
  return TRUE;
}

static void
on_close (FgSearchBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  on_search_changed (self);
  gtk_widget_grab_focus (gtk_widget_get_parent (gtk_widget_get_parent (GTK_WIDGET (self))));
}

static void
on_document_changed (FgSearchBar *self, guint changes)
{
  const FgResults *results = fg_document_get_results (self->document);

  if ((changes & FG_CHANGE_RESULTS) == 0 || gtk_widget_has_css_class (GTK_WIDGET (self->entry), "error"))
    return;

  g_autofree char *matches =
      g_strdup_printf (ngettext ("%u function, %.1f%% of the selection",
                                 "%u functions, %.1f%% of the selection", results->n_matches),
                       results->n_matches, 100 * fg_add_known (results->match_share, 0));
  if (!results->has_search)
    gtk_label_set_text (self->result_label, "");
  else
    gtk_label_set_text (self->result_label,
                        results->n_matches > 0 ? matches : _ ("No match in the selection"));
}

/* Call it once. @document must outlive the bar. */
void
fg_search_bar_set_document (FgSearchBar *self, FgDocument *document)
{
  g_return_if_fail (FG_IS_SEARCH_BAR (self));

  self->document = document;
  fg_dim_while_stale (GTK_WIDGET (self->result_label), document, FG_STALE_SEARCH);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
}

void
fg_search_bar_open (FgSearchBar *self)
{
  g_return_if_fail (FG_IS_SEARCH_BAR (self));

  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
  on_search_changed (self);
}

static void
fg_search_bar_class_init (FgSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/frameglass/Frameglass/fg-search-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FgSearchBar, entry);
  gtk_widget_class_bind_template_child (widget_class, FgSearchBar, pattern_toggle);
  gtk_widget_class_bind_template_child (widget_class, FgSearchBar, result_label);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_next);
  gtk_widget_class_bind_template_callback (widget_class, on_previous);
  gtk_widget_class_bind_template_callback (widget_class, on_close);
}

static void
fg_search_bar_init (FgSearchBar *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Return, GDK_SHIFT_MASK),
                        gtk_callback_action_new (on_shift_enter, self, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
