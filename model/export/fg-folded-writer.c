#include "fg-folded-writer.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-call-tree-filter.h"
#include "fg-format.h"
#include "fg-unique-names.h"

/* Each line repeats its callers, so the text grows with the square of a stack's depth. */
#define MAX_TEXT_MIB 1000

static gboolean
has_only_samples (const FgCallTree *tree)
{
  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      FgFigures figures = fg_call_tree_get_figures (tree, &tree->nodes[i]);

      if (isnan (figures.self_samples) && figures.self_ns > 0)
        return FALSE;
    }
  return TRUE;
}

/* Returns: a whole number. A stack that took any time weighs at least 1, so that its stack is not lost. */
static double
get_weight (const FgFigures *own, gboolean by_samples)
{
  double weight = by_samples ? own->self_samples : own->self_ns / FG_US;

  return weight > 0 ? fmax (round (weight), 1) : 0;
}

/* Returns: whether a reader might take @word for a count. flamegraph.pl accepts any script's digits. */
static gboolean
looks_like_count (const char *word)
{
  if (!g_unichar_isdigit (g_utf8_get_char (word)))
    return FALSE;
  for (const char *at = word; *at != '\0'; at = g_utf8_next_char (at))
    if (!g_unichar_isdigit (g_utf8_get_char (at)) && strchr (".eE+-", *at) == NULL)
      return FALSE;
  return TRUE;
}

/* The format has no escapes, so whatever a reader would take for syntax is replaced. A name is spelt the
 * same at every depth, or one function would become two. */
static char *
spell_name (const char *name)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const char *at = name; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character == ';')
        g_string_append_c (text, ':');
      else if (fg_is_control_char (character) || g_unichar_isspace (character))
        g_string_append_c (text, ' ');
      else
        g_string_append_unichar (text, character);
    }

  char *spelt = g_strstrip (text->str);
  char *last_space = strrchr (spelt, ' ');

  /* "Synth 1 700" would be a differential line, with two counts. */
  if (last_space != NULL && looks_like_count (last_space + 1))
    *last_space = '_';
  /* A line that starts with "# " would be a comment. */
  if (g_str_equal (spelt, "#") || g_str_has_prefix (spelt, "# "))
    return g_strconcat ("_", spelt, NULL);
  return g_strdup (*spelt != '\0' ? spelt : "(unnamed)");
}

/* @names: (element-type utf8): by symbol. Returns: the bytes of all the lines' stacks, approximately. */
static double
measure_stacks (const FgCallTree *tree, const GPtrArray *names, gboolean by_samples)
{
  g_autofree double *lengths = g_new0 (double, tree->n_nodes + 1); /* by depth: of its callers */
  double sum = 0;

  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      const FgCallTreeNode *node = &tree->nodes[i];
      FgFigures own = fg_call_tree_get_own_figures (tree, node);

      lengths[node->depth + 1] =
          lengths[node->depth] + (double) strlen (g_ptr_array_index (names, node->symbol)) + 1;
      sum += get_weight (&own, by_samples) > 0 ? lengths[node->depth + 1] : 0;
    }
  return sum;
}

/**
 * fg_write_folded:
 *
 * Callers come first and tracks are merged. The weight is samples if all that counts was sampled, and
 * else microseconds.
 *
 * Returns: (transfer full) (nullable): NULL, with an FG_USAGE_ERROR, if no stack has any weight or the
 *   text would be too long
 */
GBytes *
fg_write_folded (const FgScope *scope, gboolean folds_recursion, GError **error)
{
  gboolean by_samples = has_only_samples (fg_scope_get_tree (scope));
  g_autoptr (FgCallTree) tree = fg_call_tree_reshape (
      fg_scope_get_tree (scope), &(FgShape){ .merges_tracks = TRUE, .folds_recursion = folds_recursion });
  g_autoptr (GPtrArray) names = fg_call_tree_dup_unique_names (tree, spell_name);
  g_autofree gsize *path_lengths = g_new0 (gsize, tree->n_nodes + 1); /* by depth: of its callers */
  g_autoptr (GString) path = g_string_new (NULL);
  g_autoptr (GString) out = g_string_new (NULL);

  if (measure_stacks (tree, names, by_samples) > (double) (MAX_TEXT_MIB << 20))
    {
      g_set_error (error, FG_USAGE_ERROR, 0,
                   _ ("The folded stacks would be longer than the limit of %d MiB; fold recursion, select "
                      "less, or export a trace"),
                   MAX_TEXT_MIB);
      return NULL;
    }
  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      const FgCallTreeNode *node = &tree->nodes[i];
      FgFigures own = fg_call_tree_get_own_figures (tree, node);
      double weight = get_weight (&own, by_samples);

      g_string_truncate (path, path_lengths[node->depth]);
      if (node->depth > 0)
        g_string_append_c (path, ';');
      g_string_append (path, g_ptr_array_index (names, node->symbol));
      path_lengths[node->depth + 1] = path->len;
      if (weight > 0)
        g_string_append_printf (out, "%s %.0f\n", path->str, weight);
    }
  if (out->len > 0)
    return g_string_free_to_bytes (g_steal_pointer (&out));
  g_set_error_literal (error, FG_USAGE_ERROR, 0,
                       _ ("No function has time or samples in the selection, so there are no stacks"));
  return NULL;
}
