/* Which runs of the captures count. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-same-recording.h"
#include "fg-study-private.h"

/* Returns: (transfer full) */
FgStudyOptions
fg_study_options_copy (const FgStudyOptions *self)
{
  FgStudyOptions copy = *self;

  copy.baseline = g_strdup (self->baseline);
  copy.labels = g_strdupv (self->labels);
  copy.excluded = g_strdupv (self->excluded);
  return copy;
}

void
fg_study_options_clear (FgStudyOptions *self)
{
  g_clear_pointer (&self->baseline, g_free);
  g_clear_pointer (&self->labels, g_strfreev);
  g_clear_pointer (&self->excluded, g_strfreev);
}

static void
run_free (gpointer data)
{
  FgStudyRun *run = data;

  g_free (run->name);
  g_clear_pointer (&run->scope, fg_scope_unref);
  g_clear_pointer (&run->stats, g_array_unref);
  fg_distribution_clear (&run->costs);
  g_free (run);
}

static FgProfile *
get_profile (const FgStudyRun *run)
{
  return g_ptr_array_index (run->capture->profiles, run->profile);
}

/* Returns: (transfer full): the file's name, with as few of its folders as tell it from the other files. */
static char *
dup_short_name (const GArray *captures, const char *file)
{
  g_autofree char *base = g_path_get_basename (file);
  const char *start = g_strrstr (file, base);

  if (start == NULL)
    return g_strdup (file);
  for (guint i = 0; i < captures->len; i++)
    {
      const char *other = g_array_index (captures, FgCapture, i).file;

      while (start > file && strcmp (other, file) != 0 && g_str_has_suffix (other, start - 1))
        do
          start--;
        while (start > file && !G_IS_DIR_SEPARATOR (start[-1]));
    }
  return g_strdup (start);
}

/* Returns: (transfer full) (element-type FgStudyRun): every run of the captures, not yet measured. */
static GPtrArray *
list_runs (const FgStudy *self)
{
  GPtrArray *runs = g_ptr_array_new_with_free_func (run_free);
  const GArray *captures = self->captures->captures;

  for (guint i = 0; i < captures->len; i++)
    {
      const FgCapture *capture = &g_array_index (captures, FgCapture, i);
      const FgProfile *first = g_ptr_array_index (capture->profiles, 0);
      guint n_runs = self->spec->run == 0 && first->is_repeat_run ? capture->profiles->len : 1;
      g_autofree char *name = dup_short_name (captures, capture->file);

      for (guint k = 0; k < n_runs; k++)
        {
          FgStudyRun *run = g_new0 (FgStudyRun, 1);

          run->capture = capture;
          run->profile = self->spec->run > 0 ? MIN (self->spec->run, capture->profiles->len) - 1 : k;
          run->name = n_runs > 1 ? g_strdup_printf ("%s#%u", name, k + 1) : g_strdup (name);
          g_ptr_array_add (runs, run);
        }
    }
  return runs;
}

/* Returns: (transfer none) (nullable): where @end is in @text, if all before it names @run. */
const char *
fg_study_run_match (const FgStudyRun *run, const char *text, char end)
{
  g_autofree char *number = g_strdup_printf ("#%u", run->profile + 1);
  const char *file = run->capture->file;

  for (const char *name = file; *name != '\0'; name++)
    {
      if ((name > file && !G_IS_DIR_SEPARATOR (name[-1])) || !g_str_has_prefix (text, name))
        continue;

      const char *rest = text + strlen (name);
      if (g_str_has_prefix (rest, number))
        rest += strlen (number);
      if (*rest == end)
        return rest;
    }
  return NULL;
}

/* A misspelt name would silently change nothing. @names: (nullable) */
static gboolean
check_names (const GPtrArray *runs, GStrv names, char end, GError **error)
{
  for (gsize i = 0; names != NULL && names[i] != NULL; i++)
    {
      guint k = 0;

      while (k < runs->len && fg_study_run_match (g_ptr_array_index (runs, k), names[i], end) == NULL)
        k++;
      if (k < runs->len)
        continue;
      if (end == '=')
        g_set_error (error, FG_USAGE_ERROR, 0, _ ("--label takes a run’s file, “=” and a label, not “%s”"),
                     names[i]);
      else
        g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no run named “%s”"), names[i]);
      return FALSE;
    }
  return TRUE;
}

static gboolean
is_excluded (const FgStudy *self, const FgStudyRun *run)
{
  for (gsize i = 0; self->options.excluded != NULL && self->options.excluded[i] != NULL; i++)
    if (fg_study_run_match (run, self->options.excluded[i], '\0') != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
are_of_one_kind (const FgProfile *first, const FgProfile *second)
{
  return strcmp (fg_profile_get_study_kind (first), fg_profile_get_study_kind (second)) == 0;
}

/* Returns: (transfer none): the first profile of the kind that most runs have. */
static const FgProfile *
find_usual_profile (const GPtrArray *runs)
{
  const FgProfile *usual = NULL;
  guint most = 0;

  for (guint i = 0; i < runs->len && most <= runs->len / 2; i++)
    {
      const FgProfile *profile = get_profile (g_ptr_array_index (runs, i));
      guint count = 0;

      for (guint k = 0; k < runs->len; k++)
        if (are_of_one_kind (profile, get_profile (g_ptr_array_index (runs, k))))
          count++;
      if (count > most)
        {
          usual = profile;
          most = count;
        }
    }
  return usual;
}

/* @earlier: (element-type FgStudyRun). Returns: (transfer full) (nullable): why @run cannot count. */
static char *
dup_objection (const FgStudyRun *run, const FgProfile *usual, const GPtrArray *earlier)
{
  const FgProfile *profile = get_profile (run);

  if (!are_of_one_kind (profile, usual))
    /* Translators: each %s is a format's name */
    return g_strdup_printf (_ ("It is of another kind (%s) than the study’s runs (%s)"),
                            profile->format_title, usual->format_title);
  for (guint i = 0; i < earlier->len; i++)
    {
      const FgStudyRun *other = g_ptr_array_index (earlier, i);

      if (fg_profiles_are_one_recording (profile, get_profile (other)))
        return g_strdup_printf (_ ("It is the same recording as %s"), other->name);
    }
  return NULL;
}

static gboolean
measure_run (const FgStudy *self, FgStudyRun *run, GError **error)
{
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();

  g_ptr_array_add (alone, get_profile (run));
  run->scope = fg_view_spec_apply (self->spec, self->spec->run == 0 ? alone : run->capture->profiles,
                                   FG_HIDDEN_MAY_LACK, error);
  if (run->scope == NULL)
    return FALSE;
  run->stats = fg_stat_list_measure (run->scope);
  run->costs = fg_distribution_of_frames (run->scope);
  return TRUE;
}

/* Moves those of @candidates that count into the study. */
static gboolean
admit_runs (FgStudy *self, GPtrArray *candidates, GError **error)
{
  const FgProfile *usual = find_usual_profile (candidates);
  g_autoptr (GPtrArray) recordings = g_ptr_array_new ();
  g_autoptr (GError) first_refusal = NULL;

  for (guint i = 0; i < candidates->len;)
    {
      FgStudyRun *run = g_ptr_array_index (candidates, i++);
      g_autofree char *objection = dup_objection (run, usual, recordings);
      g_autoptr (GError) refusal = NULL;

      if (objection != NULL)
        {
          fg_left_out_list_add (self->left_out, run->name, objection);
          continue;
        }
      /* An excluded run is noted too, or its copy would take its place. */
      g_ptr_array_add (recordings, run);
      if (is_excluded (self, run))
        {
          fg_names_set (&self->omitted, run->name, TRUE);
          self->n_excluded++;
          continue;
        }
      if (measure_run (self, run, &refusal))
        {
          g_ptr_array_add (self->runs, g_ptr_array_steal_index (candidates, --i));
          fg_stat_list_add_missing (self->stats, run->stats);
          continue;
        }
      fg_left_out_list_add (self->left_out, run->name, refusal->message);
      fg_names_set (&self->omitted, run->name, TRUE);
      if (first_refusal == NULL)
        g_propagate_prefixed_error (&first_refusal, g_steal_pointer (&refusal), "%s: ", run->capture->file);
    }
  if (first_refusal != NULL && (self->runs->len == 0 || !self->options.is_forgiving))
    g_propagate_error (error, g_steal_pointer (&first_refusal));
  else if (self->runs->len == 0)
    g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("A study needs at least one run"));
  else
    return TRUE;
  return FALSE;
}

/* @spec: the range, cost and budget of every run. Returns: (transfer full) (nullable) */
FgStudy *
fg_study_new (const FgCaptures *captures, const FgViewSpec *spec, const FgStudyOptions *options,
              GError **error)
{
  g_autoptr (FgStudy) self = g_atomic_rc_box_new0 (FgStudy);

  self->captures = fg_captures_ref (captures);
  self->spec = fg_view_spec_copy (spec);
  self->options = fg_study_options_copy (options);
  self->runs = g_ptr_array_new_with_free_func (run_free);
  self->stats = g_array_new (FALSE, FALSE, sizeof (FgStat));
  self->left_out = fg_left_out_list_new ();
  for (guint i = 0; i < captures->left_out->len; i++)
    {
      const FgLeftOut *unread = &g_array_index (captures->left_out, FgLeftOut, i);

      fg_left_out_list_add (self->left_out, unread->file, unread->reason);
    }

  g_autoptr (GPtrArray) candidates = list_runs (self);
  if (!options->is_forgiving
      && (!check_names (candidates, options->labels, '=', error)
          || !check_names (candidates, options->excluded, '\0', error)))
    return NULL;
  if (!admit_runs (self, candidates, error) || !fg_study_group_runs (self, error))
    return NULL;
  fg_study_choose_figures (self);
  return g_steal_pointer (&self);
}

FgStudy *
fg_study_ref (const FgStudy *self)
{
  return g_atomic_rc_box_acquire ((gpointer) self);
}

static void
study_clear (gpointer data)
{
  FgStudy *self = data;

  g_clear_pointer (&self->groups, g_ptr_array_unref);
  g_ptr_array_unref (self->runs);
  g_array_unref (self->stats);
  g_array_unref (self->left_out);
  g_strfreev (self->omitted);
  fg_study_options_clear (&self->options);
  fg_view_spec_free (self->spec);
  fg_captures_unref (self->captures);
}

void
fg_study_unref (FgStudy *self)
{
  g_atomic_rc_box_release_full (self, study_clear);
}
