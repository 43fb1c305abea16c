#include "fg-column-chooser.h"

#include <glib/gi18n.h>

struct _FgColumnChooser
{
  GSimpleActionGroup parent_instance;

  GStrv choices; /* (nullable) */
  char *page;
  GMenu *menu;
  GMenu *columns; /* the menu's first section */
};

G_DEFINE_FINAL_TYPE (FgColumnChooser, fg_column_chooser, G_TYPE_SIMPLE_ACTION_GROUP)

#define PROP_CHOICES 1

/* Forgets the choice for @column on this page, or for all its columns if that is NULL.
 * @choice: (nullable): what takes its place */
static void
replace_choice (FgColumnChooser *self, const char *column, const char *choice)
{
  g_autofree char *key = g_strconcat (self->page, "/", column, NULL);
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();

  for (gsize i = 0; self->choices != NULL && self->choices[i] != NULL; i++)
    {
      const char *old_key = self->choices[i][0] != '\0' ? self->choices[i] + 1 : "";

      if (column != NULL ? !g_str_equal (old_key, key) : !g_str_has_prefix (old_key, key))
        g_strv_builder_add (kept, self->choices[i]);
    }
  if (choice != NULL)
    g_strv_builder_add (kept, choice);

  g_auto (GStrv) choices = g_strv_builder_end (kept);
  g_object_set (self, "choices", choices, NULL);
}

static char *
dup_choice (FgColumnChooser *self, const char *column, gboolean is_shown)
{
  return g_strconcat (is_shown ? "+" : "-", self->page, "/", column, NULL);
}

static void
change_column (GSimpleAction *action, GVariant *is_shown, FgColumnChooser *self)
{
  const char *column = g_object_get_data (G_OBJECT (action), "fg-column");
  g_autofree char *choice = dup_choice (self, column, g_variant_get_boolean (is_shown));

  replace_choice (self, column, choice);
}

static void
activate_reset (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  replace_choice (self, NULL, NULL);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boxed (value, FG_COLUMN_CHOOSER (object)->choices);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  FgColumnChooser *self = FG_COLUMN_CHOOSER (object);

  g_strfreev (self->choices);
  self->choices = g_value_dup_boxed (value);
}

static void
fg_column_chooser_finalize (GObject *object)
{
  FgColumnChooser *self = FG_COLUMN_CHOOSER (object);

  g_strfreev (self->choices);
  g_free (self->page);
  g_object_unref (self->columns);
  g_object_unref (self->menu);
  G_OBJECT_CLASS (fg_column_chooser_parent_class)->finalize (object);
}

static void
fg_column_chooser_class_init (FgColumnChooserClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = fg_column_chooser_finalize;
  g_object_class_install_property (
      object_class, PROP_CHOICES,
      g_param_spec_boxed ("choices", NULL, NULL, G_TYPE_STRV, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
}

static void
fg_column_chooser_init (FgColumnChooser *self)
{
  static const GActionEntry reset = { .name = "reset", .activate = activate_reset };
  g_autoptr (GMenu) last_section = g_menu_new ();

  self->page = g_strdup ("");
  self->menu = g_menu_new ();
  self->columns = g_menu_new ();
  g_menu_append (last_section, _ ("_Reset Columns"), "columns.reset");
  g_menu_append_section (self->menu, NULL, G_MENU_MODEL (self->columns));
  g_menu_append_section (self->menu, NULL, G_MENU_MODEL (last_section));
  g_action_map_add_action_entries (G_ACTION_MAP (self), &reset, 1, self);
}

/* Returns: (transfer none) */
GMenuModel *
fg_column_chooser_get_menu (FgColumnChooser *self)
{
  return G_MENU_MODEL (self->menu);
}

/* Empties the menu, for the columns of another table. */
void
fg_column_chooser_start_page (FgColumnChooser *self, const char *page)
{
  g_auto (GStrv) actions = g_action_group_list_actions (G_ACTION_GROUP (self));

  g_menu_remove_all (self->columns);
  for (gsize i = 0; actions[i] != NULL; i++)
    if (!g_str_equal (actions[i], "reset"))
      g_action_map_remove_action (G_ACTION_MAP (self), actions[i]);
  g_free (self->page);
  self->page = g_strdup (page);
}

static void
add_item (FgColumnChooser *self, const char *name, const FgColumn *column, const char *title)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (name, NULL, g_variant_new_boolean (FALSE));
  g_autofree char *full_name = g_strconcat ("columns.", name, NULL);
  g_autoptr (GString) label = g_string_new (title);

  g_object_set_data_full (G_OBJECT (action), "fg-column", g_strdup (column->id), g_free);
  g_signal_connect (action, "change-state", G_CALLBACK (change_column), self);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
  g_string_replace (label, "_", "__", 0);
  g_menu_append (self->columns, label->str, full_name);
}

/* Puts @column in the menu, unless it is there. Returns: whether it is to be shown. */
gboolean
fg_column_chooser_offer (FgColumnChooser *self, const FgColumn *column, const char *title,
                         gboolean is_default)
{
  /* An id may come from a file's own heading, and hold what an action's name cannot. */
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_MD5, column->id, -1);
  g_autofree char *overruling = dup_choice (self, column->id, !is_default);
  gboolean is_overruled =
      self->choices != NULL && g_strv_contains ((const char *const *) self->choices, overruling);
  gboolean is_shown = is_default != is_overruled;

  if (!g_action_group_has_action (G_ACTION_GROUP (self), name))
    add_item (self, name, column, title);
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)),
                             g_variant_new_boolean (is_shown));
  return is_shown;
}
