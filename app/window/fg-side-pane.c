#include "fg-side-pane.h"

#include <glib/gi18n.h>

#include "fg-details-pane.h"
#include "fg-gtk-compat.h"
#include "fg-settings.h"
#include "fg-source-pane.h"

#define DEMO_SOURCES_URI "resource:///org/frameglass/Frameglass/demo-sources"

struct _FgSidePane
{
  GtkBox parent_instance;

  GtkWidget *switcher;
  GtkStack *stack;
  AdwBin *picture_bin;
  FgDetailsPane *details;
  FgSourcePane *source;
};

G_DEFINE_FINAL_TYPE (FgSidePane, fg_side_pane, GTK_TYPE_BOX)

enum
{
  PROP_PICTURE = 1,
};

static void
update_visibility (FgSidePane *self)
{
  GtkWidget *picture = adw_bin_get_child (self->picture_bin);

  gtk_widget_set_visible (GTK_WIDGET (self),
                          gtk_stack_get_visible_child (self->stack) != GTK_WIDGET (self->picture_bin)
                              || (picture != NULL && gtk_widget_get_visible (picture)));
}

static void
on_document_changed (FgSidePane *self, guint changes, FgDocument *document)
{
  const FgResults *results = fg_document_get_results (document);

  gtk_widget_set_visible (self->switcher, fg_profile_has_calls (fg_document_get_scope (document)->profile));
  if ((changes & FG_CHANGE_RESULTS) != 0 && results != NULL)
    gtk_stack_page_set_title (gtk_stack_get_page (self->stack, GTK_WIDGET (self->picture_bin)),
                              results->shows_lengths ? _ ("Histogram") : _ ("Flame Graph"));
}

static void
use_chosen_folders (FgSidePane *self)
{
  g_auto (GStrv) uris = g_settings_get_strv (fg_settings_get (), FG_SOURCE_FOLDERS_KEY);

  fg_source_pane_set_folders (self->source, (const char *const *) uris);
}

void
fg_side_pane_set_session (FgSidePane *self, FgSession *session)
{
  g_return_if_fail (FG_IS_SIDE_PANE (self));

  FgDocument *document = fg_session_get_document (session);
  const GPtrArray *inputs = fg_session_get_inputs (session);
  gboolean has_file = fg_session_can_reload (session);

  fg_details_pane_set_document (self->details, document);
  fg_source_pane_set_document (self->source, document,
                               has_file && inputs->len > 0 ? g_ptr_array_index (inputs, 0) : NULL);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, G_MAXUINT, document);

  /* What is neither a file nor a pipe is built in, and so are its sources. */
  if (!has_file && !fg_session_is_stream (session))
    {
      fg_source_pane_set_folders (self->source, (const char *[]){ DEMO_SOURCES_URI, NULL });
      return;
    }
  g_signal_connect_object (fg_settings_get (), "changed::" FG_SOURCE_FOLDERS_KEY,
                           G_CALLBACK (use_chosen_folders), self, G_CONNECT_SWAPPED);
  use_chosen_folders (self);
}

void
fg_side_pane_set_call (FgSidePane *self, const FgTimelineHit *call)
{
  g_return_if_fail (FG_IS_SIDE_PANE (self));

  fg_details_pane_set_call (self->details, call);
}

/* The keyboard stays where it is, so that the user can go on from slice to slice. */
void
fg_side_pane_show_details (FgSidePane *self)
{
  g_return_if_fail (FG_IS_SIDE_PANE (self));

  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->details));
}

/* @source_line: as for fg_source_pane_present() */
void
fg_side_pane_show_source (FgSidePane *self, guint32 source_line)
{
  g_return_if_fail (FG_IS_SIDE_PANE (self));

  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->source));
  fg_source_pane_present (self->source, source_line);
}

static void
fg_side_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  FgSidePane *self = FG_SIDE_PANE (object);
  GtkWidget *picture = g_value_get_object (value);

  adw_bin_set_child (self->picture_bin, picture);
  g_signal_connect_object (picture, "notify::visible", G_CALLBACK (update_visibility), self,
                           G_CONNECT_SWAPPED);
  update_visibility (self);
}

static void
fg_side_pane_dispose (GObject *object)
{
  FgSidePane *self = FG_SIDE_PANE (object);

  if (self->stack != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->stack), self);
  G_OBJECT_CLASS (fg_side_pane_parent_class)->dispose (object);
}

static void
fg_side_pane_class_init (FgSidePaneClass *klass)
{
  G_OBJECT_CLASS (klass)->set_property = fg_side_pane_set_property;
  G_OBJECT_CLASS (klass)->dispose = fg_side_pane_dispose;
  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_PICTURE,
                                   g_param_spec_object ("picture", NULL, NULL, GTK_TYPE_WIDGET,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
}

static void
fg_side_pane_init (FgSidePane *self)
{
  self->stack =
      g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  self->picture_bin = ADW_BIN (adw_bin_new ());
  self->details = g_object_new (FG_TYPE_DETAILS_PANE, NULL);
  self->source = g_object_new (FG_TYPE_SOURCE_PANE, NULL);
  gtk_stack_add_titled (self->stack, GTK_WIDGET (self->picture_bin), "picture", _ ("Flame Graph"));
  gtk_stack_add_titled (self->stack, GTK_WIDGET (self->details), "details", _ ("Details"));
  gtk_stack_add_titled (self->stack, GTK_WIDGET (self->source), "source", C_ ("source code", "Source"));
  self->switcher = g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", self->stack, NULL);
  gtk_widget_remove_css_class (self->switcher, "linked");
  gtk_widget_add_css_class (self->switcher, "side-pages");
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), self->switcher);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->stack));
  g_signal_connect_swapped (self->stack, "notify::visible-child", G_CALLBACK (update_visibility), self);
  g_signal_connect (self->stack, "notify::visible-child", G_CALLBACK (fg_gtk_queue_root_resize), NULL);
}
