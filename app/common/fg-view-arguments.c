#include "fg-view-arguments.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-format.h"
#include "fg-load.h"

struct _FgViewArguments
{
  char **load_values; /* one for each of fg_registry_list_options() */
  char *max_memory;
  char *profile;
  char *frame_by;
  char *frames;
  char *time;
  GStrv between;
  char *cost;
  char *budget;
  char *layer;
  GStrv tracks;
  char *track_numbers;
  GStrv hidden;
  GStrv collapsed;
  gboolean inverted;
  char *callers;
  char *callees;
  char *calls;
  gboolean folds_recursion;
  char *sort;
  gboolean ascending;
  char *filter;
  char *extra_name;
};

static gsize
count_load_options (void)
{
  gsize count = 0;

  while (fg_registry_list_options ()[count] != NULL)
    count++;
  return count;
}

/* Returns: (transfer full) */
FgViewArguments *
fg_view_arguments_new (void)
{
  FgViewArguments *self = g_new0 (FgViewArguments, 1);

  self->load_values = g_new0 (char *, count_load_options () + 1);
  return self;
}

void
fg_view_arguments_free (FgViewArguments *self)
{
  char *texts[] = { self->max_memory, self->profile, self->frame_by,      self->frames,     self->time,
                    self->budget,     self->layer,   self->track_numbers, self->callers,    self->callees,
                    self->calls,      self->sort,    self->filter,        self->extra_name, self->cost };
  GStrv lists[] = { self->between, self->tracks, self->hidden, self->collapsed };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    g_strfreev (lists[i]);
  for (gsize i = 0; i < count_load_options (); i++)
    g_free (self->load_values[i]);
  g_free (self->load_values);
  g_free (self);
}

/* Values are declared as file names, so that GLib passes them on unchanged: as strings, it would refuse a
 * name with an accent in the C locale. Returns: (transfer full): options that fill in @self. */
GOptionGroup *
fg_view_arguments_new_option_group (FgViewArguments *self)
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
    { "track-numbers", 0, 0, G_OPTION_ARG_FILENAME, &self->track_numbers,
      N_ ("Only these rows of the tracks table, from 1"), "1,2,…|none" },
    { "layer", 0, 0, G_OPTION_ARG_FILENAME, &self->layer, N_ ("Aggregate this layer alone"),
      "samples|slices|async" },
    { "frame-by", 0, 0, G_OPTION_ARG_FILENAME, &self->frame_by,
      N_ ("Let this slice, marker or sampled function define the frames"), N_ ("NAME") },
    { "cost", 0, 0, G_OPTION_ARG_FILENAME, &self->cost,
      N_ ("Which time of a frame-time log is a frame’s cost"), "presented|displayed|cpu|gpu" },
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
    { "max-memory", 0, 0, G_OPTION_ARG_FILENAME, &self->max_memory,
      N_ ("The memory that reading a file may take, in MiB"), "MIB" },
    G_OPTION_ENTRY_NULL,
  };
  const FgLoadOption *const *options = fg_registry_list_options ();
  GOptionGroup *group = g_option_group_new ("range", "", "", NULL, NULL);

  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_group_add_entries (group, entries);
  for (gsize i = 0; options[i] != NULL; i++)
    {
      const GOptionEntry entry[] = {
        { options[i]->id, 0, 0, G_OPTION_ARG_FILENAME, &self->load_values[i], options[i]->help,
          options[i]->placeholder },
        G_OPTION_ENTRY_NULL,
      };

      g_option_group_add_entries (group, entry);
    }
  return group;
}

/* Adds the options that only the command line takes. */
void
fg_view_arguments_add_table_options (FgViewArguments *self, GOptionGroup *group)
{
  const GOptionEntry entries[] = {
    { "sort", 0, 0, G_OPTION_ARG_FILENAME, &self->sort, N_ ("Order by this column, largest first"), "ID" },
    { "ascending", 0, 0, G_OPTION_ARG_NONE, &self->ascending, N_ ("With --sort: smallest first"), NULL },
    { "filter", 0, 0, G_OPTION_ARG_FILENAME, &self->filter,
      N_ ("Only rows whose name, file or group contains this"), N_ ("TEXT") },
    { "name", 0, 0, G_OPTION_ARG_FILENAME, &self->extra_name, N_ ("With extra: the table to print"),
      N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
}

/* GOption gives an option one value, so "--between A B" becomes "--between A --between B".
 * Returns: (transfer full) */
GStrv
fg_view_arguments_split_pairs (const char *const *arguments)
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

/* @kind: (out) */
gboolean
fg_parse_cost (const char *text, FgCostKind *kind, GError **error)
{
  *kind = fg_cost_kind_from_option (text);
  if (*kind == FG_COST_NONE)
    g_set_error (error, FG_USAGE_ERROR, 0, _ ("--cost takes presented, displayed, cpu or gpu, not “%s”"),
                 text);
  return *kind != FG_COST_NONE;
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

static gboolean
parse_load_options (const FgViewArguments *arguments, FgViewSpec *spec, GError **error)
{
  const FgLoadOption *const *options = fg_registry_list_options ();

  for (gsize i = 0; options[i] != NULL; i++)
    {
      const char *value = arguments->load_values[i];

      if (value == NULL)
        continue;
      if (!fg_load_option_check (options[i], value, error))
        return FALSE;
      g_hash_table_insert (spec->load_options, g_strdup (options[i]->id), g_strdup (value));
    }
  return arguments->max_memory == NULL
         || fg_parse_positive ("--max-memory", arguments->max_memory, &spec->max_memory_mib, error);
}

static gboolean
parse_run (const char *text, FgViewSpec *spec, GError **error)
{
  guint64 run = 0;

  if (text != NULL && !g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT, &run, NULL))
    {
      g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no profile %s; --profile takes a number from 1"),
                   text);
      return FALSE;
    }
  spec->run = (guint) run;
  return TRUE;
}

static gboolean
parse_range (const FgViewArguments *arguments, FgViewSpec *spec, GError **error)
{
  if ((arguments->frames != NULL) + (arguments->time != NULL) + (arguments->between != NULL) > 1)
    {
      g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("Give only one of --frames, --time and --between"));
      return FALSE;
    }
  if (arguments->between != NULL && g_strv_length (arguments->between) != 2)
    {
      g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("--between takes the names of two markers"));
      return FALSE;
    }
  if (arguments->frames != NULL)
    fg_view_spec_set_range (spec, FG_RANGE_FRAMES, arguments->frames, NULL);
  else if (arguments->time != NULL)
    fg_view_spec_set_range (spec, FG_RANGE_TIME, arguments->time, NULL);
  else if (arguments->between != NULL)
    fg_view_spec_set_range (spec, FG_RANGE_BETWEEN_MARKERS, arguments->between[0], arguments->between[1]);
  return TRUE;
}

static gboolean
parse_cost (const char *text, FgViewSpec *spec, GError **error)
{
  return text == NULL || fg_parse_cost (text, &spec->cost, error);
}

static gboolean
parse_budget (const char *text, FgViewSpec *spec, GError **error)
{
  double budget_ms = 0;

  if (text == NULL)
    return TRUE;
  if (!fg_parse_positive ("--budget", text, &budget_ms, error))
    return FALSE;
  spec->budget_ns = fmax (1, round (budget_ms * 1e6));
  return TRUE;
}

static gboolean
parse_track_numbers (const FgViewArguments *arguments, FgViewSpec *spec, GError **error)
{
  const char *text = arguments->track_numbers;

  if (text == NULL)
    return TRUE;
  if (arguments->tracks != NULL || arguments->layer != NULL)
    {
      g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("--track-numbers cannot go with --track or --layer"));
      return FALSE;
    }
  fg_view_spec_add_track_ref (spec, FG_NONE, NULL, FG_LAYER_DEFAULT);
  if (g_str_equal (text, "none"))
    return TRUE;

  g_auto (GStrv) pieces = g_strsplit (text[0] != '\0' ? text : ",", ",", -1);
  for (gsize i = 0; pieces[i] != NULL; i++)
    {
      guint64 number = 0;

      if (!g_ascii_string_to_unsigned (pieces[i], 10, 1, G_MAXINT32, &number, NULL))
        {
          g_set_error (error, FG_USAGE_ERROR, 0, _ ("--track-numbers takes numbers such as 1,4,5, not “%s”"),
                       text);
          return FALSE;
        }
      fg_view_spec_add_track_ref (spec, (guint32) number - 1, NULL, FG_LAYER_DEFAULT);
    }
  return TRUE;
}

static gboolean
parse_table_options (const FgViewArguments *arguments, FgTableOptions *table, GError **error)
{
  const char *function = arguments->calls;

  if (arguments->inverted + (arguments->callers != NULL) + (arguments->callees != NULL) + (function != NULL)
      > 1)
    {
      g_set_error_literal (error, FG_USAGE_ERROR, 0,
                           _ ("Give only one of --inverted, --callers, --callees and --calls"));
      return FALSE;
    }
  if (arguments->inverted)
    table->direction = FG_BOTTOM_UP;
  else if (arguments->callers != NULL)
    {
      table->direction = FG_CALLERS;
      function = arguments->callers;
    }
  else if (arguments->callees != NULL)
    {
      table->direction = FG_CALLEES;
      function = arguments->callees;
    }
  table->function = g_strdup (function);
  table->folds_recursion = arguments->folds_recursion;
  table->filter = arguments->filter != NULL ? g_utf8_make_valid (arguments->filter, -1) : NULL;
  table->sort_id = g_strdup (arguments->sort);
  table->sort_ascending = arguments->ascending;
  table->extra_name = g_strdup (arguments->extra_name);
  return TRUE;
}

/* Finds all that is wrong whatever the file, so that a long load is not wasted on it.
 * Returns: (transfer full) (nullable) */
FgViewSpec *
fg_view_spec_from_arguments (const FgViewArguments *arguments, GError **error)
{
  g_autoptr (FgViewSpec) spec = fg_view_spec_new ();

  spec->frame_by = g_strdup (arguments->frame_by);
  spec->track_names = g_strdupv (arguments->tracks);
  spec->hidden = g_strdupv (arguments->hidden);
  spec->collapsed = g_strdupv (arguments->collapsed);
  if (parse_range (arguments, spec, error) && parse_table_options (arguments, &spec->table, error)
      && parse_layer (arguments->layer, &spec->layer, error) && parse_track_numbers (arguments, spec, error)
      && parse_budget (arguments->budget, spec, error) && parse_run (arguments->profile, spec, error)
      && parse_cost (arguments->cost, spec, error) && parse_load_options (arguments, spec, error))
    return g_steal_pointer (&spec);
  return NULL;
}
