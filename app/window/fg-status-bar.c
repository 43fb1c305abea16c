#include "fg-status-bar.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-saved-range-actions.h"
#include "fg-selection-text.h"

struct _FgStatusBar
{
  GtkBox parent_instance;

  GtkEditable *range_entry;

  GtkMenuButton *ranges_button;
  GtkLabel *status;
  GtkMenuButton *warnings_button;
  GtkLabel *warnings_label;
  GtkWidget *tick_button;
  GtkWidget *columns_buttons;

  FgDocument *document;
};

G_DEFINE_FINAL_TYPE (FgStatusBar, fg_status_bar, GTK_TYPE_BOX)

static void
show_status (FgStatusBar *self, const char *text, gboolean is_error)
{
  g_autofree char *inert = fg_escape_controls (text);

  gtk_label_set_text (self->status, inert);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), inert);
  if (is_error)
    gtk_widget_add_css_class (GTK_WIDGET (self->status), "error");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self->status), "error");
}

static void
show_warnings (FgStatusBar *self, const FgProfile *profile)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  gulong n_warnings = 0;

  for (guint32 i = 0; i < profile->n_warnings; i++)
    {
      g_autofree char *text = fg_warning_dup_text (&profile->warnings[i]);

      g_string_append (lines, i > 0 ? "\n\n" : "");
      fg_append_escaped (lines, text);
      n_warnings += !profile->warnings[i].is_note;
    }

  gulong n_notes = profile->n_warnings;
  g_autofree char *label =
      n_warnings > 0 ? g_strdup_printf (ngettext ("%lu Warning", "%lu Warnings", n_warnings), n_warnings)
                     : g_strdup_printf (ngettext ("%lu Note", "%lu Notes", n_notes), n_notes);
  gtk_label_set_text (self->warnings_label, lines->str);
  gtk_menu_button_set_label (self->warnings_button, label);
  gtk_widget_set_visible (GTK_WIDGET (self->warnings_button),
                          profile->n_warnings > 0 || profile->overrides != 0);
  gtk_widget_set_visible (self->tick_button, (profile->overrides & FG_OVERRIDE_TICK) != 0);
  gtk_widget_set_visible (self->columns_buttons, (profile->overrides & FG_OVERRIDE_COLUMNS) != 0);
}

static void
on_document_changed (FgStatusBar *self, guint changes)
{
  const FgScope *scope = fg_document_get_scope (self->document);
  const FgResults *results = fg_document_get_results (self->document);

  if ((changes & FG_CHANGE_PROFILE) != 0)
    show_warnings (self, scope->profile);
  if ((changes & FG_CHANGE_SELECTION) != 0)
    {
      g_autofree char *text = fg_selection_dup_text (scope->selection);

      gtk_editable_set_text (self->range_entry, text);
      gtk_entry_set_placeholder_text (GTK_ENTRY (self->range_entry), scope->frames->n_frames > 0
                                                                         ? _ ("Such as 120-180")
                                                                         : _ ("Such as 1.5s-2s"));
    }
  if ((changes & FG_CHANGE_RESULTS) != 0 && results != NULL)
    {
      g_autofree char *status = fg_results_dup_status (results);

      show_status (self, status, FALSE);
    }
}

static void
on_range_entered (FgStatusBar *self)
{
  const FgScope *scope = fg_document_get_scope (self->document);
  g_autoptr (GError) error = NULL;
  FgSelection *selection =
      fg_selection_parse (scope->profile, scope->frames, gtk_editable_get_text (self->range_entry), &error);

  if (selection == NULL)
    {
      show_status (self, error->message, TRUE);
      return;
    }
  fg_document_take_selection (self->document, selection);
  fg_document_reveal_selection (self->document);
  gtk_widget_grab_focus (gtk_widget_get_parent (gtk_widget_get_parent (GTK_WIDGET (self))));
  on_document_changed (self, FG_CHANGE_RESULTS);
}

/* Drops what was typed, and its error. The window then has the key too. */
static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  on_document_changed (FG_STATUS_BAR (widget), FG_CHANGE_SELECTION | FG_CHANGE_RESULTS);
  return FALSE;
}

/* It can be set once, and must outlive the bar. */
void
fg_status_bar_set_document (FgStatusBar *self, FgDocument *document)
{
  self->document = document;
  fg_saved_ranges_menu_attach (self->ranges_button, document);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, G_MAXUINT);
}

void
fg_status_bar_focus_range (FgStatusBar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->range_entry));
}

void
fg_status_bar_show_warnings (FgStatusBar *self)
{
  gtk_menu_button_popup (self->warnings_button);
}

static void
close_warnings (FgStatusBar *self)
{
  gtk_menu_button_popdown (self->warnings_button);
}

static void
fg_status_bar_class_init (FgStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/frameglass/Frameglass/fg-status-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, range_entry);

  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, ranges_button);
  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, status);
  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, warnings_button);
  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, warnings_label);
  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, tick_button);
  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, columns_buttons);
  gtk_widget_class_bind_template_callback (widget_class, close_warnings);
  gtk_widget_class_bind_template_callback (widget_class, on_range_entered);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
fg_status_bar_init (FgStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
