/* Linked with the window's own objects, this opens and closes a tab 100 times, taking the files that
 * FG_TEST_FILES lists in turn. It runs inside the program so that it can see each object die.
 * After each closing it prints a line with the type of every object that is alive. */
#include "fg-window.h"
#include "script.h"

#define N_OPENINGS 100
#define PATIENCE_S 60

typedef enum
{
  WHILE_LOADING,
  WHILE_AGGREGATING,
  AFTER_DRAWING,
  N_MOMENTS,
} Moment;

static GHashTable *objects; /* all that are alive → the name of their type */
static GHashTable *watched; /* those of the tab, likewise */
static GMutex lock;
static void (*chain_constructed) (GObject *object);

static void
note_death (gpointer object)
{
  g_mutex_lock (&lock);
  g_hash_table_remove (objects, object);

  gboolean was_watched = g_hash_table_remove (watched, object);
  g_mutex_unlock (&lock);
  if (was_watched)
    g_main_context_wakeup (NULL);
}

static void
add_to (GHashTable *table, gpointer object)
{
  g_mutex_lock (&lock);
  g_hash_table_insert (table, object, (gpointer) G_OBJECT_TYPE_NAME (object));
  g_mutex_unlock (&lock);
}

/* A weak reference would tell of disposal, which an object can outlive. */
static void
count_in (GObject *object)
{
  add_to (objects, object);
  g_object_set_data_full (object, "closing-script", object, note_death);
}

static void
note_birth (GObject *object)
{
  chain_constructed (object);
  count_in (object);
}

/* A class that does not chain up has not been counted yet. */
static void
watch (gpointer object)
{
  if (g_object_get_data (object, "closing-script") == NULL)
    count_in (object);
  add_to (watched, object);
}

static guint
count_watched (void)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);

  return g_hash_table_size (watched);
}

static char *
dup_type_names (GHashTable *table)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);
  g_autoptr (GList) names = g_hash_table_get_values (table);
  GString *text = g_string_new (NULL);

  for (const GList *name = names; name != NULL; name = name->next)
    g_string_append_printf (text, " %s", (const char *) name->data);
  return g_string_free (text, FALSE);
}

static void
watch_widgets (GtkWidget *top)
{
  g_autoptr (GPtrArray) widgets = list_widgets (top);

  for (guint i = 0; i < widgets->len; i++)
    watch (g_ptr_array_index (widgets, i));
}

static void
give_up (gpointer file)
{
  g_error ("Gave up on %s; still alive:%s", (const char *) file, dup_type_names (watched));
}

static void
wait_for_moment (FgWindow *window, FgTab *tab, Moment moment)
{
  if (moment == WHILE_LOADING)
    {
      g_assert_null (fg_session_get_document (fg_tab_get_session (tab)));
      return;
    }
  while (fg_session_get_document (fg_tab_get_session (tab)) == NULL)
    g_main_context_iteration (NULL, TRUE);

  FgDocument *document = fg_session_get_document (fg_tab_get_session (tab));
  watch (document);
  watch (fg_document_get_scope (document)->profile);
  if (moment == WHILE_AGGREGATING)
    {
      fg_document_set_page (document, "tree");
      return;
    }
  while (fg_document_get_results (document) == NULL || fg_document_get_overview (document) == NULL)
    g_main_context_iteration (NULL, TRUE);
  wait_for_paint (GTK_WIDGET (window));
}

static void
open_and_close (FgWindow *window, const char *path, Moment moment)
{
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  guint deadline = g_timeout_add_once (PATIENCE_S * 1000, give_up, (gpointer) path);

  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (window), "win.open-uri", "s", uri));

  FgTab *tab = fg_window_get_tab (window);
  watch (fg_tab_get_session (tab));
  wait_for_moment (window, tab, moment);
  watch_widgets (GTK_WIDGET (tab));
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (window), "win.close-tab", NULL));
  while (count_watched () > 0)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (deadline);
}

static void
run_script (gpointer unused)
{
  GApplication *application = g_application_get_default ();
  FgWindow *window = FG_WINDOW (gtk_application_get_active_window (GTK_APPLICATION (application)));
  g_auto (GStrv) paths = g_strsplit (g_getenv ("FG_TEST_FILES"), "\n", -1);

  wait_for_paint (GTK_WIDGET (window));
  for (guint round = 0; round < N_OPENINGS; round++)
    {
      open_and_close (window, paths[round / N_MOMENTS % g_strv_length (paths)], round % N_MOMENTS);

      g_autofree char *names = dup_type_names (objects);
      g_print ("%s\n", names);
    }
  g_action_group_activate_action (G_ACTION_GROUP (application), "quit", NULL);
}

__attribute__ ((constructor)) static void
schedule_script (void)
{
  GObjectClass *object_class = g_type_class_ref (G_TYPE_OBJECT);

  objects = g_hash_table_new (NULL, NULL);
  watched = g_hash_table_new (NULL, NULL);
  chain_constructed = object_class->constructed;
  object_class->constructed = note_birth;
  g_idle_add_once (run_script, NULL);
}
