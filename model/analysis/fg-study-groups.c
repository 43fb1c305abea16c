/* Labels, the groups that they make, and the baseline. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-study-private.h"

/* Digits that end a word, as in "dx12", are part of the name. A label that is only a number keeps it. */
#define RUN_NUMBER_PATTERN "(?<=[^ _#,-])[ _#,-]+(?:run[ _#-]*)?(?|([0-9]+)|\\(([0-9]+)\\))$"

/* Returns: (transfer full): @text trimmed and in lower case. */
static char *
tidy_label (const char *text, gboolean drops_run_number)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *label = g_strstrip (g_utf8_strdown (valid, -1));

  if (!drops_run_number)
    return g_steal_pointer (&label);

  g_autoptr (GRegex) number = g_regex_new (RUN_NUMBER_PATTERN, 0, 0, NULL);
  return g_regex_replace_literal (number, label, -1, 0, "", 0, NULL);
}

/* A run with no comment goes by its file's name, less the endings. */
static char *
dup_own_label (const FgStudyRun *run, gboolean drops_run_number)
{
  const char *comment = run->scope->profile->comment;
  g_autofree char *own = tidy_label (comment != NULL ? comment : "", drops_run_number);

  if (own[0] != '\0')
    return g_steal_pointer (&own);

  g_autofree char *name = g_path_get_basename (run->capture->file);
  g_autoptr (GRegex) endings = g_regex_new ("(?<=.)\\.[A-Za-z]+(\\.gz)?$", 0, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (endings, name, -1, 0, "", 0, NULL);
  return tidy_label (stem, drops_run_number);
}

static char *
dup_folder_label (const FgStudyRun *run, gboolean drops_run_number)
{
  g_autofree char *file = g_canonicalize_filename (run->capture->file, NULL);
  g_autofree char *folder = g_path_get_dirname (file);
  g_autofree char *name = g_path_get_basename (folder);

  return tidy_label (name, drops_run_number);
}

typedef char *(*LabelFunc) (const FgStudyRun *run, gboolean drops_run_number);

static guint
count_labels (const FgStudy *self, LabelFunc dup, gboolean drops_run_number)
{
  g_autoptr (GHashTable) labels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->runs->len; i++)
    g_hash_table_add (labels, dup (fg_study_get_run (self, i), drops_run_number));
  return g_hash_table_size (labels);
}

/* Folders of the same name count as one. */
guint
fg_study_count_folders (const FgStudy *self)
{
  return count_labels (self, dup_folder_label, FALSE);
}

/* "1", "run2" and "bench 3" lose their digit, and "dx12" does not. */
static char *
dup_label_less_digit (const FgStudyRun *run, gboolean drops_run_number)
{
  g_autofree char *label = dup_own_label (run, drops_run_number);
  g_autoptr (GRegex) digit = g_regex_new ("(?<![0-9])0?[0-9]$", 0, 0, NULL);

  return g_regex_replace_literal (digit, label, -1, 0, "", 0, NULL);
}

/* Many recorders name a file by the time, and most runs have no comment. Such labels make one group, or a
 * group for each run. */
static gboolean
only_folders_group_runs (const FgStudy *self)
{
  guint n_folders = fg_study_count_folders (self);
  guint n_labels = count_labels (self, dup_own_label, self->options.drops_run_number);
  gboolean are_alike = count_labels (self, dup_label_less_digit, self->options.drops_run_number) == 1;

  return n_folders > 1 && (are_alike || (n_labels == self->runs->len && n_folders < n_labels));
}

/* A label that the user gave keeps its capitals and its number. An empty one restores the run's own. */
static char *
dup_label (FgStudyRun *run, const FgStudyOptions *options)
{
  const char *given = "";

  for (gsize i = 0; options->labels != NULL && options->labels[i] != NULL; i++)
    {
      const char *sign = fg_study_run_match (run, options->labels[i], '=');

      if (sign != NULL)
        given = sign + 1;
    }

  g_autofree char *label = g_strstrip (g_utf8_make_valid (given, -1));
  run->has_given_label = label[0] != '\0';
  if (run->has_given_label)
    return g_steal_pointer (&label);
  return options->labels_by_folder ? dup_folder_label (run, options->drops_run_number)
                                   : dup_own_label (run, options->drops_run_number);
}

/* "vbs off 1" and "vbs off 2" count runs. "cap 60" and "cap 144" are settings, and so is a numbered label
 * that several files share. */
static gboolean
labels_count_runs (const FgStudy *self)
{
  g_autoptr (GRegex) pattern = g_regex_new (RUN_NUMBER_PATTERN, 0, 0, NULL);
  g_autoptr (GHashTable) owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean has_first = FALSE;

  for (guint i = 0; i < self->runs->len; i++)
    {
      const FgStudyRun *run = fg_study_get_run (self, i);
      g_autofree char *label = dup_own_label (run, FALSE);
      g_autoptr (GMatchInfo) match = NULL;

      if (!g_regex_match (pattern, label, 0, &match))
        continue;

      g_autofree char *digits = g_match_info_fetch (match, 1);
      guint64 number = g_ascii_strtoull (digits, NULL, 10);
      const FgCapture *owner = g_hash_table_lookup (owners, label);
      if (number > MAX (self->runs->len, 5) || (owner != NULL && owner != run->capture))
        return FALSE;
      has_first = has_first || number <= 2;
      g_hash_table_insert (owners, g_strdup (label), (gpointer) run->capture);
    }
  return has_first;
}

static void
group_free (gpointer data)
{
  FgStudyGroup *group = data;

  g_ptr_array_unref (group->runs);
  g_free (group->label);
  g_free (group);
}

/* Letter case does not tell groups apart. Returns: the group's index, or the number of groups. */
static guint
find_group (const FgStudy *self, const char *label, gboolean drops_run_number)
{
  g_autofree char *wanted = tidy_label (label, drops_run_number);

  for (guint i = 0; i < self->groups->len; i++)
    {
      g_autofree char *own = tidy_label (fg_study_get_group (self, i)->label, FALSE);

      if (strcmp (own, wanted) == 0)
        return i;
    }
  return self->groups->len;
}

static void
refuse_baseline (const FgStudy *self, GError **error)
{
  g_autofree char *label = tidy_label (self->options.baseline, FALSE);
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < self->groups->len; i++)
    g_string_append_printf (known, "%s“%s”", i > 0 ? ", " : "", fg_study_get_group (self, i)->label);
  g_set_error (error, FG_USAGE_ERROR, 0, _ ("No run has the label “%s”; the labels are %s"), label,
               known->str);
}

/* Returns: the first group whose label says that it is the baseline, or else the first of all. */
static guint
guess_baseline (const FgStudy *self)
{
  static const char *const labels[] = { "baseline", "before", "stock", "default" };

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      guint index = find_group (self, labels[i], FALSE);

      if (index < self->groups->len)
        return index;
    }
  return 0;
}

static gboolean
choose_baseline (FgStudy *self, GError **error)
{
  FgStudyOptions *options = &self->options;
  guint index = guess_baseline (self);

  if (options->baseline == NULL && !options->picks_baseline)
    return TRUE;
  if (options->baseline != NULL)
    index = find_group (self, options->baseline, FALSE);
  if (index == self->groups->len)
    index = find_group (self, options->baseline, options->drops_run_number);
  if (index == self->groups->len && !options->is_forgiving)
    {
      refuse_baseline (self, error);
      return FALSE;
    }
  self->baseline = fg_study_get_group (self, index < self->groups->len ? index : guess_baseline (self));
  g_free (options->baseline);
  options->baseline = g_strdup (self->baseline->label);
  return TRUE;
}

static void
fill_in_options (FgStudy *self)
{
  FgStudyOptions *options = &self->options;
  gboolean was_dropping = options->drops_run_number;

  if (options->guesses_run_numbers && !options->labels_by_folder && labels_count_runs (self))
    options->drops_run_number = TRUE;
  if (options->guesses_folders && !options->labels_by_folder && only_folders_group_runs (self))
    {
      /* The files' numbers say nothing about the folders', as in "driver 551" and "driver 560". */
      options->labels_by_folder = TRUE;
      options->drops_run_number = was_dropping && count_labels (self, dup_folder_label, TRUE) > 1;
    }
  options->guesses_run_numbers = FALSE;
  options->guesses_folders = FALSE;
}

gboolean
fg_study_group_runs (FgStudy *self, GError **error)
{
  self->groups = g_ptr_array_new_with_free_func (group_free);
  fill_in_options (self);
  for (guint i = 0; i < self->runs->len; i++)
    {
      FgStudyRun *run = g_ptr_array_index (self->runs, i);
      g_autofree char *label = dup_label (run, &self->options);

      run->group = find_group (self, label, FALSE);
      if (run->group == self->groups->len)
        {
          FgStudyGroup *group = g_new (FgStudyGroup, 1);

          *group = (FgStudyGroup){ g_steal_pointer (&label), g_ptr_array_new () };
          g_ptr_array_add (self->groups, group);
        }

      GPtrArray *members = fg_study_get_group (self, run->group)->runs;
      g_ptr_array_add (members, run);
      run->number = members->len;
    }
  return choose_baseline (self, error);
}
