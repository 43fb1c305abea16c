#include "fg-timeline-pane.h"

#include <glib/gi18n.h>

#include "fg-gtk-compat.h"

struct _FgTimelinePane
{
  GtkBox parent_instance;

  GtkWidget *bar;
  GtkWidget *entry;
  GtkLabel *count;
  GtkToggleButton *toggle;
  GtkScrolledWindow *window;

  FgDocument *document;
};

G_DEFINE_FINAL_TYPE (FgTimelinePane, fg_timeline_pane, GTK_TYPE_BOX)

enum
{
  PROP_TIMELINE = 1,
};

static void
on_document_changed (FgTimelinePane *self, guint changes)
{
  const FgProfile *profile = fg_document_get_scope (self->document)->profile;
  const guint8 *states = fg_document_get_track_states (self->document);
  guint n_tracks = 0;
  guint n_matching = 0;

  if ((changes & (FG_CHANGE_TRACKS | FG_CHANGE_PROFILE)) == 0)
    return;
  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (profile->tracks[i].kind == FG_TRACK_TIMED)
      {
        n_tracks++;
        n_matching += (states[i] & FG_TRACK_FILTERED_OUT) == 0;
      }

  /* Translators: how many of the timeline's threads match a filter */
  g_autofree char *text = g_strdup_printf (_ ("Matching: %u of %u"), n_matching, n_tracks);
  gtk_label_set_text (self->count, text);
  gtk_widget_set_visible (GTK_WIDGET (self->toggle), n_tracks > 1);
}

static void
apply_filter (FgTimelinePane *self)
{
  fg_document_filter_threads (self->document, gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->window), 0);
}

static void
focus_timeline (FgTimelinePane *self)
{
  gtk_widget_grab_focus (gtk_scrolled_window_get_child (self->window));
}

/* Closing the bar ends the filter, so that no thread is missing with nothing to say why. */
static void
on_toggled (FgTimelinePane *self)
{
  gboolean is_open = gtk_toggle_button_get_active (self->toggle);

  if (!is_open)
    {
      focus_timeline (self);
      gtk_editable_set_text (GTK_EDITABLE (self->entry), "");
    }
  gtk_widget_set_visible (self->bar, is_open);
  if (is_open)
    gtk_widget_grab_focus (self->entry);
  fg_gtk_queue_root_resize (GTK_WIDGET (self));
}

static void
close_filter (FgTimelinePane *self)
{
  gtk_toggle_button_set_active (self->toggle, FALSE);
}

static gboolean
open_filter (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  FgTimelinePane *self = FG_TIMELINE_PANE (widget);

  if (!gtk_widget_get_visible (GTK_WIDGET (self->toggle)))
    return FALSE;
  gtk_toggle_button_set_active (self->toggle, TRUE);
  return gtk_widget_grab_focus (self->entry);
}

/* Call it once. @document must outlive the pane. */
void
fg_timeline_pane_set_document (FgTimelinePane *self, FgDocument *document)
{
  g_return_if_fail (FG_IS_TIMELINE_PANE (self) && FG_IS_DOCUMENT (document));

  self->document = document;
  g_signal_connect_object (self->entry, "changed", G_CALLBACK (apply_filter), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, G_MAXUINT);
}

static void
fg_timeline_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  gtk_scrolled_window_set_child (FG_TIMELINE_PANE (object)->window, g_value_get_object (value));
}

static void
fg_timeline_pane_class_init (FgTimelinePaneClass *klass)
{
  G_OBJECT_CLASS (klass)->set_property = fg_timeline_pane_set_property;
  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_TIMELINE,
                                   g_param_spec_object ("timeline", NULL, NULL, GTK_TYPE_WIDGET,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_t, 0, open_filter, NULL);
}

static void
add_bar (FgTimelinePane *self)
{
  self->bar = g_object_new (GTK_TYPE_BOX, "spacing", 12, "visible", FALSE, NULL);
  self->entry = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Thread or process"), NULL);
  self->count = GTK_LABEL (gtk_label_new (NULL));
  gtk_widget_add_css_class (self->bar, "strip");
  gtk_widget_add_css_class (GTK_WIDGET (self->count), "dim-label");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Thread or process"), -1);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (focus_timeline), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (close_filter), self);
  gtk_box_append (GTK_BOX (self->bar), self->entry);
  gtk_box_append (GTK_BOX (self->bar), GTK_WIDGET (self->count));
  gtk_box_append (GTK_BOX (self), self->bar);
}

/* The toggle lies in the corner left of the ruler, so a closed filter takes no room. */
static void
fg_timeline_pane_init (FgTimelinePane *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  add_bar (self);
  self->window = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  self->toggle =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ ("Filter"), "tooltip-text", _ ("Filter Threads (T)"),
                    "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->toggle), "corner");
  g_signal_connect_swapped (self->toggle, "toggled", G_CALLBACK (on_toggled), self);

  GtkOverlay *overlay = g_object_new (GTK_TYPE_OVERLAY, "child", self->window, "vexpand", TRUE, NULL);
  gtk_overlay_add_overlay (overlay, GTK_WIDGET (self->toggle));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (overlay));
}
