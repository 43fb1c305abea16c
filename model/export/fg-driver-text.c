/* What the answer says of drivers, for those who hear dropouts. */
#include "fg-answer-draft.h"
#include "fg-cause-text.h"
#include "fg-drivers.h"
#include "fg-format.h"
#include "fg-keywords.h"

/* The smallest buffers in common use last about this long. */
#define LONG_CALL_NS FG_MS
#define SAMPLES_PER_MS 48

/* Returns: (transfer full): such as "ndis.sys (network or Wi-Fi)". */
static char *
dup_driver_label (const FgProfile *profile, guint32 driver)
{
  g_autofree char *name = fg_dup_short_name (profile->symbols[driver].name);
  const char *purpose = fg_driver_get_purpose (profile->symbols[driver].name);

  if (purpose == NULL)
    return g_steal_pointer (&name);
  return g_strdup_printf ("%s (%s)", name, fg_translate_keyword (purpose));
}

static void
say_long_call (FgAnswerDraft *self, const FgDriverCall *call)
{
  g_autofree char *driver = dup_driver_label (self->scope->profile, call->driver);
  g_autofree char *length = fg_format_duration ((double) call->length_ns);
  g_autofree char *time = fg_format_clock (MAX (call->end_ns - call->length_ns, 0));

  /* Translators: a driver, a length of time, and minutes and seconds */
  fg_draft_say (
      self, g_strdup_printf (_ ("The driver %s held up a processor for %s at %s."), driver, length, time));
  fg_draft_say (
      self, g_strdup_printf (_ ("That is %.0f samples at 48 kHz: with a smaller buffer, audio can drop out."),
                             (double) call->length_ns / 1e6 * SAMPLES_PER_MS));
}

/* Returns: (transfer none) (nullable) */
static const FgDriverCall *
find_longest_call (const FgScope *scope)
{
  g_autoptr (GArray) drivers = fg_drivers_measure (scope);

  return drivers->len > 0 ? g_array_index (drivers, FgDriverTime, 0).longest : NULL;
}

/* Calls @tell_rest, and speaks of the drivers before or after it. In a trace with frames, those come first,
 * and drivers are named only if one took long. */
void
fg_draft_tell_of_drivers (FgAnswerDraft *self, void (*tell_rest) (FgAnswerDraft *self))
{
  const FgDriverCall *call = find_longest_call (self->scope);
  gboolean is_long = call != NULL && call->length_ns >= LONG_CALL_NS;
  gboolean has_frames = self->scope->frames->n_frames > 0;

  if (is_long && !has_frames)
    say_long_call (self, call);
  tell_rest (self);
  if (is_long && has_frames)
    say_long_call (self, call);
  if (call == NULL || is_long || has_frames)
    return;

  g_autofree char *driver = dup_driver_label (self->scope->profile, call->driver);
  g_autofree char *length = fg_format_duration ((double) call->length_ns);
  /* Translators: a length of time, and a driver */
  fg_draft_say (self,
                g_strdup_printf (_ ("No driver held up audio for long: at most %s, by %s."), length, driver));
}
