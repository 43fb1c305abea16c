#include "fg-captures.h"

#include "fg-same-recording.h"

static void
capture_clear (gpointer data)
{
  FgCapture *capture = data;

  g_free (capture->file);
  g_clear_object (&capture->location);
  g_ptr_array_unref (capture->profiles);
}

static void
left_out_clear (gpointer data)
{
  FgLeftOut *left_out = data;

  g_free (left_out->file);
  g_free (left_out->reason);
}

/* Returns: (transfer full) (element-type FgLeftOut) */
GArray *
fg_left_out_list_new (void)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (FgLeftOut));

  g_array_set_clear_func (list, left_out_clear);
  return list;
}

void
fg_left_out_list_add (GArray *list, const char *file, const char *reason)
{
  FgLeftOut left_out = { g_strdup (file), g_strdup (reason) };

  g_array_append_val (list, left_out);
}

/* Returns: (transfer full) */
FgCaptures *
fg_captures_new (void)
{
  FgCaptures *self = g_atomic_rc_box_new0 (FgCaptures);

  self->captures = g_array_new (FALSE, FALSE, sizeof (FgCapture));
  g_array_set_clear_func (self->captures, capture_clear);
  self->left_out = fg_left_out_list_new ();
  self->inputs = g_ptr_array_new_with_free_func (g_object_unref);
  return self;
}

FgCaptures *
fg_captures_ref (const FgCaptures *self)
{
  return g_atomic_rc_box_acquire ((gpointer) self);
}

static void
captures_clear (gpointer data)
{
  FgCaptures *self = data;

  g_array_unref (self->captures);
  g_array_unref (self->left_out);
  g_ptr_array_unref (self->inputs);
  g_strfreev (self->paths);
}

void
fg_captures_unref (FgCaptures *self)
{
  g_atomic_rc_box_release_full (self, captures_clear);
}

/* @location: (nullable). @profiles: (element-type FgProfile) */
void
fg_captures_add (FgCaptures *self, const char *file, GFile *location, GPtrArray *profiles)
{
  FgCapture capture = { g_strdup (file), NULL, g_ptr_array_ref (profiles) };

  g_set_object (&capture.location, location);
  g_array_append_val (self->captures, capture);
}

/* Runs can be set side by side if they measure the same things: frame-time logs of any recorder, formats
 * with the same figures of their own, or traces with none.
 * Returns: (transfer none): text that is equal for such runs, and not for showing. */
const char *
fg_profile_get_study_kind (const FgProfile *profile)
{
  if (fg_profile_is_frame_log (profile))
    return "frame log";
  return profile->n_metrics > 0 ? profile->metrics[0].key : "trace";
}
