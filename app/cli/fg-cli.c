#include "fg-cli.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-file-write.h"
#include "fg-format.h"
#include "fg-frame-guess.h"
#include "fg-paths.h"
#include "fg-view-command.h"
#include "fg-view-load.h"

static char *
dup_file_name (const char *file)
{
  return strcmp (file, "-") == 0 ? g_strdup (_ ("standard input")) : g_filename_display_name (file);
}

/* Returns: (transfer full): the name of @file without its folder, for what is to be posted. */
char *
fg_cli_dup_bare_name (const char *file)
{
  if (strcmp (file, "-") == 0)
    return dup_file_name (file);

  g_autoptr (GFile) location = fg_file_new_for_argument (file);
  g_autofree char *name = g_file_get_basename (location);
  return g_filename_display_name (name);
}

void
fg_cli_name_file (GError **error, const char *file)
{
  g_autofree char *name = dup_file_name (file);

  g_prefix_error (error, "%s: ", name);
}

/* Returns: (transfer full) (element-type FgProfile) (nullable) */
GPtrArray *
fg_cli_load (FgCli *self, const char *file, GError **error)
{
  g_autoptr (GFile) location = strcmp (file, "-") != 0 ? fg_file_new_for_argument (file) : NULL;
  g_autoptr (FgSource) source = fg_source_new_for_file_or_input (location);
  GPtrArray *profiles = fg_view_spec_load (self->spec, source, (FgLoadOptions){ 0 }, error);

  if (profiles == NULL)
    fg_cli_name_file (error, file);
  g_ptr_array_extend_and_steal (self->inputs, fg_view_spec_dup_inputs (self->spec, source));
  if (location == NULL)
    fg_inputs_add_standard_input (self->inputs);
  return profiles;
}

static void
add_warnings (FgCli *self, const FgProfile *profile, const char *name)
{
  guint first = self->warnings->len;

  fg_profile_list_warnings (profile, name, self->warnings);
  for (guint32 i = 0; i < profile->n_warnings; i++)
    if (profile->warnings[i].is_note)
      g_hash_table_add (self->notes, g_strdup (g_ptr_array_index (self->warnings, first + i)));
}

/* Returns: (transfer full) (nullable): how to get frames, if @profile has none and something repeats like
 * one. */
static char *
dup_frames_advice (const FgViewSpec *spec, const FgProfile *profile)
{
  if (spec->frame_by != NULL || profile->frames->n_frames > 0)
    return NULL;

  g_auto (FgFrameGuess) guess = fg_frame_guess_find (profile);
  if (guess.name == NULL)
    return NULL;

  g_autofree char *period = fg_format_duration ((double) guess.period_ns);
  g_autofree char *option = fg_command_dup_line ((const char *const[]){ "--frame-by", guess.name, NULL });
  /* Translators: a function's name; a time, such as "16.7 ms"; an option with its value */
  return g_strdup_printf (
      _ ("No frames are marked, but “%s” repeats every %s. To take it as the frame, add %s"), guess.name,
      period, option);
}

static void
advise_on_frames (FgCli *self, const FgViewSpec *spec, const FgProfile *profile, const char *name)
{
  static const char *const about_frames[] = { "causes", "frames", "hitches", "stats", NULL };
  g_autofree char *advice =
      g_strv_contains (about_frames, self->command) ? dup_frames_advice (spec, profile) : NULL;

  if (advice == NULL)
    return;

  char *note = g_strdup_printf ("%s: %s", name, advice);
  g_hash_table_add (self->notes, g_strdup (note));
  g_ptr_array_add (self->warnings, note);
}

/* A command that fails prints no warnings, so this advice is printed at once. */
static void
advise_on_refused_range (const FgViewSpec *spec, const GPtrArray *profiles, const char *name)
{
  if (spec->range_kind != FG_RANGE_FRAMES || spec->run > profiles->len)
    return;

  g_autofree char *advice = dup_frames_advice (spec, g_ptr_array_index (profiles, MAX (spec->run, 1) - 1));
  if (advice == NULL)
    return;

  g_autofree char *note = g_strdup_printf ("%s: %s", name, advice);
  fg_terminal_say (_ ("note"), note);
}

void
fg_cli_warn_of_scope (FgCli *self, const FgViewSpec *spec, const char *file, const FgScope *scope)
{
  g_autofree char *name = dup_file_name (file);

  add_warnings (self, scope->profile, name);
  advise_on_frames (self, spec, scope->profile, name);
  if (spec->layer != FG_LAYER_DEFAULT && memchr (scope->tracks, TRUE, scope->profile->n_tracks) == NULL)
    g_ptr_array_add (self->warnings,
                     /* Translators: a file's name; samples, slices or async */
                     g_strdup_printf (_ ("%s: No chosen track has the layer “%s”"), name,
                                      fg_layer_to_string (spec->layer)));
}

/* Also takes note of the profile's warnings. Returns: (transfer full) (nullable) */
FgScope *
fg_cli_make_scope (FgCli *self, const FgViewSpec *spec, const char *file, const GPtrArray *profiles,
                   FgNameCheck check, GError **error)
{
  FgScope *scope = fg_view_spec_apply (spec, profiles, check, error);
  g_autofree char *name = dup_file_name (file);

  if (scope == NULL)
    {
      advise_on_refused_range (spec, profiles, name);
      fg_cli_name_file (error, file);
      return NULL;
    }
  fg_cli_warn_of_scope (self, spec, file, scope);
  return scope;
}

/* @request: (out): what the options ask of one file */
gboolean
fg_cli_open (FgCli *self, const char *file, FgTableRequest *request, GError **error)
{
  g_autoptr (GPtrArray) profiles = fg_cli_load (self, file, error);

  if (profiles == NULL)
    return FALSE;
  request->scope = fg_cli_make_scope (self, self->spec, file, profiles, FG_NAMES_MUST_EXIST, error);
  request->options = fg_table_options_copy (&self->spec->table);
  return request->scope != NULL;
}

void
fg_cli_print_warnings (FgCli *self)
{
  for (guint i = 0; i < self->warnings->len; i++)
    {
      const char *text = g_ptr_array_index (self->warnings, i);

      fg_terminal_say (g_hash_table_contains (self->notes, text) ? _ ("note") : _ ("warning"), text);
    }
}

static gboolean
write_to_terminal (GBytes *piece, gpointer unused, GError **error)
{
  return fg_terminal_write (piece, error);
}

/* Prints the warnings, and sends what @produce writes to the output file or else to standard output. */
static gboolean
write_output (FgCli *self, FgProducer produce, gconstpointer data, GError **error)
{
  fg_cli_print_warnings (self);
  if (self->output != NULL && strcmp (self->output, "-") != 0)
    {
      g_autoptr (GFile) target = fg_file_new_for_argument (self->output);
      g_autofree char *name = g_filename_display_name (self->output);

      if (fg_file_write_streamed (target, produce, data, self->inputs, error))
        return TRUE;
      g_prefix_error (error, _ ("%s was not written: "), name);
      return FALSE;
    }
  return produce ((FgSink){ write_to_terminal }, data, error);
}

static gboolean
produce_bytes (FgSink sink, gconstpointer bytes, GError **error)
{
  return sink.write ((GBytes *) bytes, sink.data, error);
}

/* Prints the warnings, and writes @bytes to the output file or else to standard output. */
gboolean
fg_cli_write_bytes (FgCli *self, GBytes *bytes, GError **error)
{
  return write_output (self, produce_bytes, bytes, error);
}

static void
warn_of_remarks (FgCli *self, const FgTable *table)
{
  const GPtrArray *remarks = fg_table_get_remarks (table);

  for (guint i = 0; i < remarks->len; i++)
    g_ptr_array_add (self->warnings, g_strdup (g_ptr_array_index (remarks, i)));
}

typedef struct
{
  const FgCli *cli;
  const FgTable *table;
} TableOutput;

static gboolean
produce_table (FgSink sink, gconstpointer data, GError **error)
{
  const TableOutput *output = data;

  return fg_table_stream (output->table, output->cli->style, output->cli->warnings, sink, error);
}

gboolean
fg_cli_write_table (FgCli *self, const FgTable *table, GError **error)
{
  warn_of_remarks (self, table);
  return write_output (self, produce_table, &(TableOutput){ self, table }, error);
}
