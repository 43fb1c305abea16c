#include "fg-status-bar.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-label-text.h"
#include "fg-load.h"
#include "fg-ranges-menu.h"
#include "fg-selection-text.h"
#include "fg-stale-marks.h"

struct _FgStatusBar
{
  GtkBox parent_instance;

  GtkEditable *range_entry;
  GtkMenuButton *ranges_button;
  GtkLabel *status;
  GtkMenuButton *warnings_button;
  GtkLabel *warnings_label;
  GtkBox *warnings_box;

  FgDocument *document;
  GPtrArray
      *option_rows; /* (element-type GtkWidget): the buttons of each load option, in the registry's order */
};

G_DEFINE_FINAL_TYPE (FgStatusBar, fg_status_bar, GTK_TYPE_BOX)

static void
show_status (FgStatusBar *self, const char *text, gboolean is_error)
{
  g_autofree char *escaped = fg_dup_label_text (text);

  gtk_label_set_text (self->status, escaped);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), escaped);
  if (is_error)
    gtk_widget_add_css_class (GTK_WIDGET (self->status), "error");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self->status), "error");
}

/* Returns: whether any load option applies to @profile. */
static gboolean
show_option_rows (FgStatusBar *self, const FgProfile *profile)
{
  const FgLoadOption *const *options = fg_registry_list_options ();

  for (guint i = 0; options[i] != NULL; i++)
    gtk_widget_set_visible (g_ptr_array_index (self->option_rows, i),
                            g_strv_contains (profile->option_ids, options[i]->id));
  return profile->option_ids[0] != NULL;
}

/* Returns: (transfer full) */
static char *
dup_warnings_label (gulong n_warnings, gulong n_notes)
{
  if (n_warnings > 0)
    return g_strdup_printf (ngettext ("%lu Warning", "%lu Warnings", n_warnings), n_warnings);
  if (n_notes > 0)
    return g_strdup_printf (ngettext ("%lu Note", "%lu Notes", n_notes), n_notes);
  return g_strdup (_ ("Options"));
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

  g_autofree char *label = dup_warnings_label (n_warnings, profile->n_warnings - n_warnings);
  gboolean has_options = show_option_rows (self, profile);

  gtk_label_set_text (self->warnings_label, lines->str);
  gtk_widget_set_visible (
      gtk_widget_get_ancestor (GTK_WIDGET (self->warnings_label), GTK_TYPE_SCROLLED_WINDOW),
      profile->n_warnings > 0);
  gtk_menu_button_set_label (self->warnings_button, label);
  gtk_widget_set_visible (GTK_WIDGET (self->warnings_button), profile->n_warnings > 0 || has_options);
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
      g_autofree char *text = fg_selection_dup_typed_text (scope->selection);

      gtk_editable_set_text (self->range_entry, text);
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

/* Discards what was typed, and its error. Returning FALSE passes Escape on to the window. */
static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  on_document_changed (FG_STATUS_BAR (widget), FG_CHANGE_SELECTION | FG_CHANGE_RESULTS);
  return FALSE;
}

/* Call it once. The session's present document must outlive the bar. */
void
fg_status_bar_set_session (FgStatusBar *self, FgSession *session)
{
  g_return_if_fail (FG_IS_STATUS_BAR (self) && FG_IS_SESSION (session));

  FgDocument *document = fg_session_get_document (session);

  self->document = document;
  fg_dim_while_stale (GTK_WIDGET (self->status), document, FG_STALE_ANSWER);
  fg_ranges_menu_attach (self->ranges_button, session);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, G_MAXUINT);
}

void
fg_status_bar_focus_range (FgStatusBar *self)
{
  g_return_if_fail (FG_IS_STATUS_BAR (self));

  gtk_widget_grab_focus (GTK_WIDGET (self->range_entry));
}

void
fg_status_bar_show_warnings (FgStatusBar *self)
{
  g_return_if_fail (FG_IS_STATUS_BAR (self));

  gtk_menu_button_popup (self->warnings_button);
}

static void
close_warnings (FgStatusBar *self)
{
  gtk_menu_button_popdown (self->warnings_button);
}

/* @label is marked with N_(), and @action lacks "win.". */
static void
add_option_button (FgStatusBar *self, GtkBox *row, const char *label, const char *action)
{
  g_autofree char *action_name = g_strconcat ("win.", action, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ (label), "action-name", action_name, NULL);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (close_warnings), self);
  gtk_box_append (row, button);
}

static void
add_option_row (FgStatusBar *self, const FgLoadOption *option)
{
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL);

  add_option_button (self, row, option->label, option->action);
  if (option->forget_action != NULL)
    add_option_button (self, row, option->forget_label, option->forget_action);
  gtk_box_append (self->warnings_box, GTK_WIDGET (row));
  g_ptr_array_add (self->option_rows, row);
}

static void
fg_status_bar_finalize (GObject *object)
{
  g_ptr_array_unref (FG_STATUS_BAR (object)->option_rows);
  G_OBJECT_CLASS (fg_status_bar_parent_class)->finalize (object);
}

static void
fg_status_bar_class_init (FgStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fg_status_bar_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/frameglass/Frameglass/fg-status-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, range_entry);
  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, ranges_button);
  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, status);
  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, warnings_button);
  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, warnings_label);
  gtk_widget_class_bind_template_child (widget_class, FgStatusBar, warnings_box);
  gtk_widget_class_bind_template_callback (widget_class, on_range_entered);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
fg_status_bar_init (FgStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->option_rows = g_ptr_array_new ();
  for (const FgLoadOption *const *option = fg_registry_list_options (); *option != NULL; option++)
    add_option_row (self, *option);
}
