/* Opens a menu on the secondary button, the Menu key or Shift+F10. The widget itself sees the press
 * first, and makes what is under the pointer current. */
#include "fg-context-menu.h"

typedef struct
{
  GtkWidget *widget;
  GtkWidget *host;
  GMenuModel *menu;
  GtkWidget *popover; /* (nullable): made on first use */
} ContextMenu;

/* Some items act on the view that has the focus. A menu closes before its item is activated, and GTK leaves
 * the focus in it until the next frame. */
static void
return_focus (GtkWidget *widget)
{
  if (!gtk_widget_grab_focus (widget))
    gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
}

static void
pop_up (ContextMenu *self, double x, double y)
{
  graphene_point_t point;

  if (!gtk_widget_compute_point (self->widget, self->host, &GRAPHENE_POINT_INIT ((float) x, (float) y),
                                 &point))
    return;
  if (self->popover == NULL)
    {
      self->popover = g_object_new (GTK_TYPE_POPOVER_MENU, "menu-model", self->menu, "has-arrow", FALSE,
                                    "halign", GTK_ALIGN_START, NULL);
      gtk_widget_set_parent (self->popover, self->host);
      g_signal_connect_object (self->popover, "closed", G_CALLBACK (return_focus), self->widget,
                               G_CONNECT_SWAPPED);
      /* A tooltip would come up over the menu. */
      if (gtk_widget_get_has_tooltip (self->widget))
        g_object_bind_property (self->popover, "visible", self->widget, "has-tooltip",
                                G_BINDING_INVERT_BOOLEAN);
    }
  gtk_popover_set_pointing_to (GTK_POPOVER (self->popover),
                               &(GdkRectangle){ (int) point.x, (int) point.y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

static void
on_released (ContextMenu *self, int n_presses, double x, double y)
{
  if (gtk_widget_get_focusable (self->widget))
    gtk_widget_grab_focus (self->widget);
  pop_up (self, x, y);
}

static gboolean
on_menu_key (GtkWidget *widget, GVariant *arguments, gpointer self)
{
  pop_up (self, gtk_widget_get_width (widget) / 3.0, gtk_widget_get_height (widget) / 3.0);
  return TRUE;
}

/* @host holds the popover, so it must be a GtkBox around @widget: a box allocates and unparents such a child.
 */
void
fg_context_menu_attach (GtkWidget *widget, GtkWidget *host, GMenuModel *menu)
{
  ContextMenu *self = g_memdup2 (&(ContextMenu){ widget, host, menu, NULL }, sizeof *self);
  GtkGesture *clicks = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  g_object_set_data_full (G_OBJECT (widget), "fg-context-menu", self, g_free);
  g_object_set_data_full (G_OBJECT (widget), "fg-context-model", g_object_ref (menu), g_object_unref);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (clicks), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (clicks, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (clicks));
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Menu|<Shift>F10"),
                                                        gtk_callback_action_new (on_menu_key, self, NULL)));
  gtk_widget_add_controller (widget, keys);
}
