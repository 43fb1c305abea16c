/* Admitting runs to a session's comparison: each capture counts once, and what is left out is named. */
#include <glib/gi18n.h>

#include "fg-captures.h"
#include "fg-same-recording.h"
#include "fg-session-private.h"

FgIntake
fg_intake_begin (FgSide side, FgJoin join)
{
  return (FgIntake){ .side = side, .join = join, .left_out = g_ptr_array_new_with_free_func (g_free) };
}

void
fg_intake_clear (FgIntake *self)
{
  g_clear_pointer (&self->twin, fg_loaded_file_free);
  g_clear_pointer (&self->twin_run, fg_scope_unref);
  g_clear_pointer (&self->left_out, g_ptr_array_unref);
}

void
fg_intake_leave_out (FgIntake *self, const char *name, const char *reason)
{
  char *line = g_strconcat (name, ": ", reason, NULL);

  /* The runs of one file are often left out for one reason. */
  if (g_ptr_array_find_with_equal_func (self->left_out, line, g_str_equal, NULL))
    g_free (line);
  else
    g_ptr_array_add (self->left_out, line);
}

static gboolean
has_capture (const GPtrArray *runs, const FgScope *run)
{
  for (guint i = 0; runs != NULL && i < runs->len; i++)
    if (fg_profiles_are_one_recording (((const FgScope *) g_ptr_array_index (runs, i))->profile,
                                       run->profile))
      return TRUE;
  return FALSE;
}

static void
warn_of_doubt (FgSession *session, const char *name, const FgProfile *profile)
{
  const FgWarning *doubt = fg_profile_find_doubt (profile);

  if (doubt == NULL)
    return;

  g_autofree char *text = g_strconcat (name, ": ", doubt->text, NULL);
  fg_session_emit_notice (session, &(FgNotice){ .kind = FG_NOTICE_WARNING, .text = text });
}

static void
admit (FgIntake *self, FgSession *session, const FgLoadedFile *capture, const FgScope *run)
{
  if (self->join == FG_JOIN_REPLACE && self->n_added == 0)
    fg_document_clear_side (session->document, self->side);
  self->n_added++;
  g_ptr_array_add (session->captures, fg_loaded_file_copy (capture));
  g_weak_ref_set (&session->offered_baseline, NULL);
  warn_of_doubt (session, capture->name, run->profile);
  fg_document_compare_with (session->document, self->side, run);
}

static FgCostKind
get_own_cost_kind (const FgProfile *profile)
{
  return profile->frames->n_frames > 0 ? profile->frames->cost_kind : FG_COST_NONE;
}

/* Two runs can be compared by their functions, or by their frames. */
static gboolean
have_common_measure (const FgProfile *a, const FgProfile *b)
{
  return (fg_profile_has_calls (a) && fg_profile_has_calls (b))
         || get_own_cost_kind (a) == get_own_cost_kind (b) || g_str_equal (a->format_title, b->format_title);
}

/* Adds @run of @capture to the side, or notes why not. */
void
fg_intake_add (FgIntake *self, FgSession *session, const FgLoadedFile *capture, const FgScope *run)
{
  const FgComparison *others = fg_document_get_comparison (session->document);
  const FgProfile *own = fg_document_get_scope (session->document)->profile;
  gboolean starts_baseline = self->side == FG_SIDE_BASE && self->n_added == 0
                             && (self->join == FG_JOIN_REPLACE || others->base == NULL);
  gboolean is_new_run = fg_profiles_are_one_recording (own, run->profile) || has_capture (others->next, run);

  if (!have_common_measure (own, run->profile))
    {
      /* Translators: each %s is a format, such as "CapFrameX" */
      g_autofree char *reason =
          g_strdup_printf (_ ("A %s capture has no measure in common with a %s capture"),
                           run->profile->format_title, own->format_title);

      fg_intake_leave_out (self, capture->name, reason);
    }
  else if (is_new_run && starts_baseline && self->twin == NULL)
    {
      self->twin = fg_loaded_file_copy (capture);
      self->twin_run = fg_scope_ref (run);
    }
  else if (is_new_run || (!starts_baseline && has_capture (others->base, run)))
    fg_intake_leave_out (self, capture->name, _ ("The same recording is in the comparison already"));
  else
    admit (self, session, capture, run);
}

/* Tells the user what was left out. */
void
fg_intake_finish (FgIntake *self, FgSession *session)
{
  /* A run against its own copy is a fair check of the method. Among other baselines it would count twice. */
  if (self->twin != NULL && self->n_added == 0)
    admit (self, session, self->twin, self->twin_run);
  else if (self->twin != NULL)
    fg_intake_leave_out (self, self->twin->name, _ ("The same recording is in the comparison already"));
  if (self->left_out->len == 0)
    return;
  g_ptr_array_add (self->left_out, NULL);

  g_autofree char *reasons = g_strjoinv (" · ", (GStrv) self->left_out->pdata);
  /* Translators: %s is a file, a colon and the reason */
  g_autofree char *warning = g_strdup_printf (_ ("Left out %s"), reasons);
  if (self->n_added > 0)
    fg_session_emit_notice (session, &(FgNotice){ .kind = FG_NOTICE_WARNING, .text = warning });
  else
    fg_session_emit_notice (
        session,
        &(FgNotice){ .kind = FG_NOTICE_FAILED, .heading = _ ("Could Not Compare"), .text = reasons });
}

static gboolean
were_read_alike (const FgViewSpec *a, const FgViewSpec *b)
{
  GHashTableIter options;
  gpointer id = NULL;
  gpointer value = NULL;

  g_hash_table_iter_init (&options, a->load_options);
  while (g_hash_table_iter_next (&options, &id, &value))
    if (g_strcmp0 (value, g_hash_table_lookup (b->load_options, id)) != 0)
      return FALSE;
  return g_hash_table_size (a->load_options) == g_hash_table_size (b->load_options);
}

/* Takes the runs that another tab has read into one side of the comparison. They count whole, whatever that
 * tab has selected, and are cut into frames as this document is. */
void
fg_session_compare_with_session (FgSession *self, FgSide side, FgJoin join, FgSession *other)
{
  g_return_if_fail (FG_IS_SESSION (self) && FG_IS_SESSION (other));

  if (self->document == NULL || other->document == NULL || other == self)
    return;

  g_autoptr (FgLoadedFile) capture = fg_session_dup_capture (other);
  g_auto (FgIntake) intake = fg_intake_begin (side, join);
  const char *frame_by = fg_scope_get_frame_by (fg_document_get_scope (self->document));
  gboolean counts_every_run = fg_view_spec_counts_every_run (other->spec, other->profiles);

  if (fg_session_is_stream (other) || !were_read_alike (self->spec_in_effect, other->spec_in_effect))
    g_clear_pointer (&capture->file_name, g_free);
  fg_session_add_inputs (self, other->inputs);
  for (guint i = 0; i < capture->profiles->len; i++)
    {
      if (!counts_every_run && i + 1 != fg_session_get_run (other))
        continue;

      g_autoptr (GError) error = NULL;
      g_autoptr (FgScope) whole = fg_scope_new_for_run (capture->profiles, i);
      g_autoptr (FgScope) run =
          frame_by != NULL ? fg_scope_with_frame_by (whole, frame_by, &error) : fg_scope_ref (whole);
      if (error != NULL)
        fg_intake_leave_out (&intake, capture->name, error->message);
      else
        fg_intake_add (&intake, self, capture, run);
    }
  fg_intake_finish (&intake, self);
  /* Of two tabs that offer each other, one answer serves both. */
  if (intake.n_added > 0)
    fg_session_offer_baseline (other, NULL);
}
