#include "fg-selection-text.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-format.h"

static GStrv
match_groups (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, G_REGEX_MATCH_DEFAULT, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_utf8_validate (text, -1, NULL) || !g_regex_match (regex, text, G_REGEX_MATCH_DEFAULT, &match))
    return NULL;
  return g_match_info_fetch_all (match);
}

static gboolean
mark_frames (const char *text, guint8 *chosen, gsize n_frames, GError **error)
{
  g_auto (GStrv) groups = match_groups ("^\\s*([0-9]+)\\s*(?:[-–]\\s*([0-9]+))?\\s*$", text);

  if (groups == NULL)
    {
      g_set_error (error, FG_USAGE_ERROR, 0, _ ("“%s” is no range of frames; write 137 or 120-180"), text);
      return FALSE;
    }

  guint64 first = g_ascii_strtoull (groups[1], NULL, 10);
  guint64 last = groups[2] != NULL ? g_ascii_strtoull (groups[2], NULL, 10) : first;
  if (first > last)
    g_set_error (error, FG_USAGE_ERROR, 0, _ ("The range %s ends before it starts"), text);
  else if (n_frames == 0)
    g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("The profile has no frames"));
  else if (first < 1 || last > n_frames)
    g_set_error (error, FG_USAGE_ERROR, 0,
                 _ ("The range %s is outside the profile, whose frames are 1 to %lu"), text,
                 (gulong) n_frames);
  else
    {
      memset (chosen + first - 1, TRUE, last - first + 1);
      return TRUE;
    }
  return FALSE;
}

static gboolean
is_chosen (gsize frame, gconstpointer chosen)
{
  return ((const guint8 *) chosen)[frame];
}

/* Reads "137", "120-180", or several of those with commas between. Frames count from 1.
 * Returns: (transfer full) (nullable) */
FgSelection *
fg_selection_parse_frames (const FgFrameSet *frames, const char *text, GError **error)
{
  g_auto (GStrv) pieces = g_strsplit (text[0] != '\0' ? text : " ", ",", -1);
  g_autofree guint8 *chosen = g_new0 (guint8, frames->n_frames + 1);

  for (gsize i = 0; pieces[i] != NULL; i++)
    if (!mark_frames (pieces[i], chosen, frames->n_frames, error))
      return NULL;
  return fg_selection_new_where (frames, 0, frames->n_frames, is_chosen, chosen);
}

/* @unit: (nullable): one that TIME_PATTERN matches */
static double
get_unit_ns (const char *unit)
{
  if (unit == NULL || unit[0] == '\0' || g_ascii_strcasecmp (unit, "ms") == 0)
    return 1e6;
  if (g_ascii_strcasecmp (unit, "s") == 0)
    return 1e9;
  return g_ascii_strcasecmp (unit, "ns") == 0 ? 1 : 1e3;
}

static gint64
to_ns (const char *number, const char *unit)
{
  return llround (MIN (g_ascii_strtod (number, NULL) * get_unit_ns (unit), 2.0 * FG_TIME_LIMIT_NS));
}

#define TIME_PATTERN "\\s*([0-9]+\\.?[0-9]*|\\.[0-9]+)\\s*(s|ms|us|µs|ns|)\\s*"

/* Reads "T0-T1", each in milliseconds unless it has a unit. Returns: (transfer full) (nullable) */
FgSelection *
fg_selection_parse_time (const FgProfile *profile, const FgFrameSet *frames, const char *text, GError **error)
{
  g_auto (GStrv) groups = match_groups ("^" TIME_PATTERN "[-–]" TIME_PATTERN "$", text);

  if (groups == NULL)
    {
      g_set_error (error, FG_USAGE_ERROR, 0,
                   _ ("“%s” is no range of time; write 100-250.5 (in ms) or 1.5s-2s"), text);
      return NULL;
    }

  FgRange range = { to_ns (groups[1], groups[2]), to_ns (groups[3], groups[4]) };
  g_autofree char *length = fg_format_duration ((double) profile->duration_ns);
  if (range.end_ns <= range.start_ns)
    g_set_error (error, FG_USAGE_ERROR, 0, _ ("The range %s must end after it starts"), text);
  else if (range.start_ns > profile->duration_ns)
    g_set_error (error, FG_USAGE_ERROR, 0, _ ("The range %s is outside the profile, which lasts %s"), text,
                 length);
  else
    return fg_selection_new_time (frames, range);
  return NULL;
}

static gboolean
find_marker (const FgProfile *profile, const char *name, gint64 *time_ns, GError **error)
{
  gulong count = 0;

  for (gsize i = 0; i < profile->n_markers; i++)
    if (strcmp (profile->markers[i].name, name) == 0)
      {
        *time_ns = profile->markers[i].start_ns;
        count++;
      }
  if (count == 0)
    g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no marker named “%s”"), name);
  else if (count > 1)
    g_set_error (error, FG_USAGE_ERROR, 0,
                 ngettext ("%lu marker is named “%s”; give a range of time instead",
                           "%lu markers are named “%s”; give a range of time instead", count),
                 count, name);
  return count == 1;
}

/* Each name must be that of exactly one marker. Returns: (transfer full) (nullable) */
FgSelection *
fg_selection_new_between (const FgProfile *profile, const FgFrameSet *frames, const char *first_name,
                          const char *second_name, GError **error)
{
  FgRange range = { 0, 0 };

  if (!find_marker (profile, first_name, &range.start_ns, error)
      || !find_marker (profile, second_name, &range.end_ns, error))
    return NULL;
  if (range.end_ns <= range.start_ns)
    {
      g_set_error (error, FG_USAGE_ERROR, 0, _ ("The marker “%s” does not come after “%s”"), second_name,
                   first_name);
      return NULL;
    }
  return fg_selection_new_time (frames, range);
}

/* Reads what fg_selection_dup_text() writes: time if there is a unit or the profile has no frames,
 * everything if it is blank, else frames. Returns: (transfer full) (nullable) */
FgSelection *
fg_selection_parse (const FgProfile *profile, const FgFrameSet *frames, const char *text, GError **error)
{
  if (text[strspn (text, " ")] == '\0')
    return fg_selection_new_all (frames);
  if (frames->n_frames == 0 || strpbrk (text, "sS") != NULL)
    return fg_selection_parse_time (profile, frames, text, error);
  return fg_selection_parse_frames (frames, text, error);
}

/* Formats with integers, as a double would print an exponent or lose the last digits. */
static void
append_time (GString *text, gint64 time_ns, gboolean in_seconds)
{
  gint64 unit_ns = in_seconds ? FG_SECOND : FG_MS;
  gint64 shown_ns = MAX (time_ns, 0);

  g_string_append_printf (text, "%" G_GINT64_FORMAT ".%0*d", shown_ns / unit_ns, in_seconds ? 9 : 6,
                          (int) (shown_ns % unit_ns));
  while (text->str[text->len - 1] == '0')
    g_string_truncate (text, text->len - 1);
  if (text->str[text->len - 1] == '.')
    g_string_truncate (text, text->len - 1);
  g_string_append (text, in_seconds ? "s" : "ms");
}

static char *
dup_text (const FgSelection *self, gboolean in_seconds)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < self->n_parts && self->kind != FG_SELECTION_ALL; i++)
    {
      const FgSelectionPart *part = &self->parts[i];

      if (self->kind == FG_SELECTION_TIME)
        {
          append_time (text, part->range.start_ns, in_seconds);
          g_string_append_c (text, '-');
          append_time (text, part->range.end_ns, in_seconds);
          continue;
        }
      g_string_append_printf (text, "%s%" G_GSIZE_FORMAT, i > 0 ? "," : "", part->first_frame + 1);
      if (part->n_frames > 1)
        g_string_append_printf (text, "-%" G_GSIZE_FORMAT, part->first_frame + part->n_frames);
    }
  return g_string_free (text, FALSE);
}

/* Returns: (transfer full): "", "120-180,200" or "1.5ms-2ms", exact and the same in every locale. */
char *
fg_selection_dup_text (const FgSelection *self)
{
  return dup_text (self, FALSE);
}

/* Returns: (transfer full): the same as a person would type it, with times from a second on in seconds. */
char *
fg_selection_dup_typed_text (const FgSelection *self)
{
  return dup_text (self, self->parts[0].range.end_ns >= FG_SECOND);
}

/* Returns: (transfer full): such as "Frames 120–180", in the profile's own words. */
char *
fg_selection_dup_description (const FgSelection *self, const FgFrameSet *frames)
{
  const FgSelectionPart *part = &self->parts[0];
  gulong first = (gulong) part->first_frame + 1;
  gulong count = (gulong) fg_selection_count_frames (self);

  if (self->kind == FG_SELECTION_ALL)
    return g_strdup (_ ("Whole capture"));
  if (self->kind == FG_SELECTION_TIME)
    {
      gint64 step_ns = MIN ((part->range.end_ns - part->range.start_ns) / 100, 100 * FG_MS);
      g_autofree char *start = fg_format_instant (part->range.start_ns, step_ns);
      g_autofree char *end = fg_format_instant (part->range.end_ns, step_ns);

      /* Translators: two instants, such as "1.20 s" */
      return g_strdup_printf (_ ("%s to %s"), start, end);
    }
  if (self->n_parts > 1)
    return frames->words->dup_chosen_count (count);
  return frames->words->dup_range (first, first + count - 1);
}

/* @name: the source's. Returns: (transfer full): such as "game.dump · Frames 7–9", to head a picture. */
char *
fg_selection_dup_caption (const FgSelection *self, const FgFrameSet *frames, const char *name)
{
  g_autofree char *range = fg_selection_dup_description (self, frames);

  return g_strconcat (name, " · ", range, NULL);
}
