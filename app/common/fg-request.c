#include "fg-request.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-paths.h"
#include "fg-selection-text.h"

/* Returns: (transfer full): options that fill in @self. Values are taken as file names, which is to
 * say as they are: GLib would refuse a name with an accent in the C locale. */
GOptionGroup *
fg_request_new_option_group (FgRequest *self)
{
  const GOptionEntry entries[] = {
    { "frames", 0, 0, G_OPTION_ARG_FILENAME, &self->frames, N_ ("Only these frames, from 1, both included"),
      "A-B" },
    { "time", 0, 0, G_OPTION_ARG_FILENAME, &self->time, N_ ("Only this time, in ms or with s, ms or us"),
      "T0-T1" },
    { "between", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->between, N_ ("Only from one marker to another"),
      N_ ("MARK1 MARK2") },
    { "track", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->tracks,
      N_ ("Only the tracks of this name; repeatable"), N_ ("NAME") },
    { "layer", 0, 0, G_OPTION_ARG_FILENAME, &self->layer, N_ ("Aggregate this layer alone"),
      "samples|slices|async" },
    { "frame-by", 0, 0, G_OPTION_ARG_FILENAME, &self->frame_by,
      N_ ("Let this slice or marker define the frames"), N_ ("NAME") },
    { "budget", 0, 0, G_OPTION_ARG_FILENAME, &self->budget, N_ ("The frame budget, in ms"), "MS" },
    { "profile", 0, 0, G_OPTION_ARG_FILENAME, &self->profile,
      N_ ("Which run of a file that has several, from 1"), "N" },
    { "hide", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->hidden,
      N_ ("Leave out a function or group; repeatable"), N_ ("NAME") },
    { "collapse", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->collapsed,
      N_ ("Show Vanilla, RedScript or CET as one row; repeatable"), N_ ("NAME") },
    { "inverted", 0, 0, G_OPTION_ARG_NONE, &self->inverted, N_ ("Trees and flame graphs bottom-up"), NULL },
    { "callers", 0, 0, G_OPTION_ARG_FILENAME, &self->callers, N_ ("The tree of what calls this function"),
      N_ ("NAME") },
    { "callees", 0, 0, G_OPTION_ARG_FILENAME, &self->callees, N_ ("The tree of what this function calls"),
      N_ ("NAME") },
    { "calls", 0, 0, G_OPTION_ARG_FILENAME, &self->calls, N_ ("The function of the calls table"),
      N_ ("NAME") },
    { "fold-recursion", 0, 0, G_OPTION_ARG_NONE, &self->folds_recursion,
      N_ ("Make one row of a function that calls itself"), NULL },
    { "tick-ns", 0, 0, G_OPTION_ARG_FILENAME, &self->tick,
      N_ ("Nanoseconds in a tick of a Cantabile profile"), "N" },
    { "columns", 0, 0, G_OPTION_ARG_FILENAME, &self->columns,
      N_ ("A key file that names RedProfiler’s columns"), N_ ("FILE") },
    { "max-memory", 0, 0, G_OPTION_ARG_FILENAME, &self->max_memory,
      N_ ("The memory that reading a file may take, in MiB"), "MIB" },
    G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = g_option_group_new ("range", "", "", NULL, NULL);

  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_group_add_entries (group, entries);
  return group;
}

/* GOption gives an option one value, so "--between A B" becomes "--between A --between B".
 * Returns: (transfer full) */
GStrv
fg_request_spread_arguments (const char *const *arguments)
{
  g_autoptr (GStrvBuilder) spread = g_strv_builder_new ();

  for (gsize i = 0; arguments[i] != NULL; i++)
    {
      gboolean follows_first_mark = (i >= 1 && g_str_has_prefix (arguments[i - 1], "--between="))
                                    || (i >= 2 && strcmp (arguments[i - 2], "--between") == 0);

      if (follows_first_mark && !g_str_has_prefix (arguments[i], "--"))
        g_strv_builder_add (spread, "--between");
      g_strv_builder_add (spread, arguments[i]);
    }
  return g_strv_builder_end (spread);
}

/* @number: (out). The decimal point is "." in every locale. */
gboolean
fg_parse_positive (const char *option, const char *text, double *number, GError **error)
{
  char *end = NULL;

  *number = g_ascii_strtod (text, &end);
  if (end != text && *end == '\0' && *number > 0 && *number < 1e12)
    return TRUE;
  g_set_error (error, FG_USAGE_ERROR, 0, _ ("%s takes a number above 0, not “%s”"), option, text);
  return FALSE;
}

static gboolean
parse_layer (const char *text, FgLayer *layer, GError **error)
{
  for (*layer = FG_LAYER_SLICES; *layer < FG_LAYER_DEFAULT; (*layer)++)
    if (g_strcmp0 (text, fg_layer_to_string (*layer)) == 0)
      return TRUE;
  if (text != NULL)
    g_set_error (error, FG_USAGE_ERROR, 0, _ ("--layer takes samples, slices or async, not “%s”"), text);
  return text == NULL;
}

/* Finds what is wrong whatever the file, so that a long load is not wasted on it. */
gboolean
fg_request_check (const FgRequest *self, GError **error)
{
  FgLayer layer = FG_LAYER_DEFAULT;
  double number = 0;

  if ((self->frames != NULL) + (self->time != NULL) + (self->between != NULL) > 1)
    g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("Give only one of --frames, --time and --between"));
  else if (self->inverted + (self->callers != NULL) + (self->callees != NULL) + (self->calls != NULL) > 1)
    g_set_error_literal (error, FG_USAGE_ERROR, 0,
                         _ ("Give only one of --inverted, --callers, --callees and --calls"));
  else if (self->between != NULL && g_strv_length (self->between) != 2)
    g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("--between takes the names of two markers"));
  else
    return parse_layer (self->layer, &layer, error)
           && (self->budget == NULL || fg_parse_positive ("--budget", self->budget, &number, error))
           && (self->tick == NULL || fg_parse_positive ("--tick-ns", self->tick, &number, error))
           && (self->max_memory == NULL
               || fg_parse_positive ("--max-memory", self->max_memory, &number, error));
  return FALSE;
}

/* Loads with @options, less what the request overrules.
 * Returns: (transfer full) (element-type FgProfile) (nullable) */
GPtrArray *
fg_request_load (const FgRequest *self, FgSource *source, FgLoadOptions options, GError **error)
{
  g_autoptr (GFile) columns = self->columns != NULL ? fg_file_new_for_argument (self->columns) : NULL;

  if (self->tick != NULL)
    options.tick_ns = g_ascii_strtod (self->tick, NULL);
  if (self->max_memory != NULL)
    options.max_memory_bytes = (guint64) ceil (g_ascii_strtod (self->max_memory, NULL)) << 20;
  if (columns != NULL)
    options.columns = columns;
  return fg_load_profiles (source, &options, error);
}

/* In a comparison, a source's profiles are either runs of one thing, which all count, or different things,
 * such as the processes of one log, of which only the likeliest does. */
gboolean
fg_request_counts_every_run (const FgRequest *self, const GPtrArray *profiles)
{
  return self->profile == NULL && fg_profile_find_fact (g_ptr_array_index (profiles, 0), "run") != NULL;
}

/* Returns: (transfer full) (element-type GFile): what a load read, which an export must not write over. */
GPtrArray *
fg_request_dup_inputs (const FgRequest *self, FgSource *source)
{
  GPtrArray *inputs = fg_source_dup_inputs (source);

  if (self->columns != NULL)
    g_ptr_array_add (inputs, fg_file_new_for_argument (self->columns));
  return inputs;
}

static gboolean
has_name (const FgProfile *profile, const char *name, gboolean families_only)
{
  for (guint32 i = 0; i < profile->n_symbols; i++)
    {
      const FgSymbol *symbol = &profile->symbols[i];

      if (g_strcmp0 (symbol->family, name) == 0
          || (!families_only && (strcmp (symbol->name, name) == 0 || g_strcmp0 (symbol->group, name) == 0)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
check_names (const GPtrArray *scopes, GStrv names, gboolean families_only, GError **error)
{
  for (gsize i = 0; names != NULL && names[i] != NULL; i++)
    {
      gboolean is_known = FALSE;

      for (guint k = 0; k < scopes->len && !is_known; k++)
        is_known =
            has_name (((const FgScope *) g_ptr_array_index (scopes, k))->profile, names[i], families_only);
      if (!is_known)
        {
          g_set_error (error, FG_USAGE_ERROR, 0,
                       families_only ? _ ("There is no family of mods named “%s”")
                                     : _ ("There is no function or group named “%s”"),
                       names[i]);
          return FALSE;
        }
    }
  return TRUE;
}

/* Refuses to hide or collapse what none of @scopes: (element-type FgScope) has. A misspelt name would
 * otherwise change nothing, and say nothing. */
gboolean
fg_request_check_names (const FgRequest *self, const GPtrArray *scopes, GError **error)
{
  return check_names (scopes, self->hidden, FALSE, error)
         && check_names (scopes, self->collapsed, TRUE, error);
}

static gboolean
orient (const FgRequest *self, FgScope *scope, GError **error)
{
  const char *function = self->callers != NULL ? self->callers : self->callees;

  if (function != NULL)
    scope->direction = self->callers != NULL ? FG_CALLERS : FG_CALLEES;
  else if (self->inverted)
    scope->direction = FG_BOTTOM_UP;
  scope->function = g_strdup (function != NULL ? function : self->calls);
  scope->folds_recursion = self->folds_recursion;
  for (guint32 i = 0; scope->function != NULL && i < scope->profile->n_symbols; i++)
    if (strcmp (scope->profile->symbols[i].name, scope->function) == 0)
      return TRUE;
  if (scope->function != NULL)
    g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no function named “%s”"), scope->function);
  return scope->function == NULL;
}

static FgSelection *
make_selection (const FgRequest *self, const FgScope *scope, GError **error)
{
  if (self->frames != NULL)
    return fg_selection_parse_frames (scope->frames, self->frames, error);
  if (self->time != NULL)
    return fg_selection_parse_time (scope->profile, scope->frames, self->time, error);
  if (self->between != NULL)
    return fg_selection_new_between (scope->profile, scope->frames, self->between[0], self->between[1],
                                     error);
  return fg_selection_new_all (scope->frames);
}

/**
 * fg_request_make_scope:
 * @self: one that has passed fg_request_check()
 * @profiles: (element-type FgProfile): those of one source
 *
 * Returns: (transfer full) (nullable)
 */
FgScope *
fg_request_make_scope (const FgRequest *self, const GPtrArray *profiles, GError **error)
{
  guint64 number = 1;
  FgLayer layer = FG_LAYER_DEFAULT;

  if (self->profile != NULL
      && !g_ascii_string_to_unsigned (self->profile, 10, 1, profiles->len, &number, NULL))
    {
      g_set_error (error, FG_USAGE_ERROR, 0,
                   ngettext ("There is no profile %s; the file holds %u profile",
                             "There is no profile %s; the file holds %u profiles", profiles->len),
                   self->profile, profiles->len);
      return NULL;
    }

  g_autoptr (FgScope) scope = fg_scope_new (g_ptr_array_index (profiles, number - 1));
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();
  g_ptr_array_add (alone, scope);
  scope->n_profiles = profiles->len;
  scope->run = (guint) number - 1;
  scope->hidden = g_strdupv (self->hidden);
  scope->collapsed = g_strdupv (self->collapsed);
  scope->budget_ns = self->budget != NULL ? fmax (1, round (g_ascii_strtod (self->budget, NULL) * 1e6)) : 0;
  if (!parse_layer (self->layer, &layer, error)
      || !fg_scope_choose_tracks (scope, layer, (const char *const *) self->tracks, error)
      || (!self->is_of_many_runs && !fg_request_check_names (self, alone, error))
      || !orient (self, scope, error) || !fg_scope_set_frame_by (scope, self->frame_by, error))
    return NULL;

  FgSelection *selection = make_selection (self, scope, error);
  if (selection == NULL)
    return NULL;
  fg_scope_take_selection (scope, selection);
  return g_steal_pointer (&scope);
}

/* Returns: (transfer full) */
FgRequest
fg_request_copy (const FgRequest *self)
{
  return (FgRequest){
    .frames = g_strdup (self->frames),
    .time = g_strdup (self->time),
    .between = g_strdupv (self->between),
    .frame_by = g_strdup (self->frame_by),
    .budget = g_strdup (self->budget),
    .layer = g_strdup (self->layer),
    .tracks = g_strdupv (self->tracks),
    .profile = g_strdup (self->profile),
    .hidden = g_strdupv (self->hidden),
    .collapsed = g_strdupv (self->collapsed),
    .tick = g_strdup (self->tick),
    .columns = g_strdup (self->columns),
    .max_memory = g_strdup (self->max_memory),
    .inverted = self->inverted,
    .folds_recursion = self->folds_recursion,
    .callers = g_strdup (self->callers),
    .callees = g_strdup (self->callees),
    .calls = g_strdup (self->calls),
    .is_of_many_runs = self->is_of_many_runs,
  };
}

void
fg_request_clear (FgRequest *self)
{
  g_free (self->frames);
  g_free (self->time);
  g_strfreev (self->between);
  g_free (self->frame_by);
  g_free (self->budget);
  g_free (self->layer);
  g_strfreev (self->tracks);
  g_free (self->profile);
  g_strfreev (self->hidden);
  g_strfreev (self->collapsed);
  g_free (self->tick);
  g_free (self->columns);
  g_free (self->max_memory);
  g_free (self->callers);
  g_free (self->callees);
  g_free (self->calls);
  *self = (FgRequest){ 0 };
}
