/* Rewrites a damaged event as sound JSON, a field at a time, leaving out what cannot be trusted. */
#include <math.h>

#include "fg-chrome-damage.h"

/* The fields that follow the arguments take fewer bytes than this. */
#define MAX_TAIL_BYTES 4096
#define MAX_FIELDS 64

typedef struct
{
  const char *end; /* of the fields; a NUL is there */
  FgChromeMended *result;
} Mender;

gboolean
fg_chrome_is_event_key (FgText key)
{
  static const char *const keys[] = { "name", "cat", "ph", "ts",  "dur",  "pid", "tid",   "args", "id",
                                      "id2",  "s",   "sf", "tts", "tdur", "bp",  "cname", "scope" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (fg_text_is (key, keys[i]))
      return TRUE;
  return FALSE;
}

static const char *
skip_space (const char *at)
{
  return at + strspn (at, " \t\r\n");
}

static const char *
skip_separators (const char *at)
{
  return at + strspn (at, " \t\r\n,");
}

/* Returns: (nullable): the value, if a key and its colon are at @at. */
static const char *
take_key (const char *at, FgText *key)
{
  if (*at != '"')
    return NULL;
  *key = (FgText){ at + 1, 0 };
  while (g_ascii_isalnum (key->data[key->length]) || key->data[key->length] == '_')
    key->length++;
  at = key->data + key->length;
  if (*at != '"' || key->length == 0)
    return NULL;
  at = skip_space (at + 1);
  return *at == ':' ? skip_space (at + 1) : NULL;
}

/* Returns: whether a value can end at @at, because another field or the event's brace follows. */
static gboolean
ends_value (const Mender *self, const char *at)
{
  FgText key;

  at = skip_separators (at);
  return at == self->end ? self->result->is_closed : take_key (at, &key) != NULL;
}

/* Returns: (nullable): the end of the sound value at @at. */
static const char *
skip_sound_value (const char *at, const char *end)
{
  g_auto (FgJson) json = { 0 };

  fg_json_init_for_text (&json, (FgText){ at, (gsize) (end - at) });

  FgText raw = fg_json_read_raw (&json);
  return json.status == FG_JSON_OK ? raw.data + raw.length : NULL;
}

/* The mend functions append a value. Returns: (nullable): its end, unless it is lost. */

static const char *
mend_string (Mender *self, const char *start)
{
  GString *out = self->result->text;
  const char *end = skip_sound_value (start, self->end);

  if (end != NULL && ends_value (self, end))
    {
      g_string_append_len (out, start, end - start);
      return end;
    }
  end = strchr (start + 1, '"');
  while (end != NULL && !ends_value (self, end + 1))
    end = strchr (end + 1, '"');
  if (end == NULL)
    return NULL;
  /* A writer that leaves a quote or a last backslash bare escapes nothing, so all is taken literally. */
  g_string_append_c (out, '"');
  for (const char *at = start + 1; at < end; at++)
    {
      if (*at == '"' || *at == '\\')
        g_string_append_c (out, '\\');
      g_string_append_c (out, *at);
    }
  g_string_append_c (out, '"');
  self->result->has_mended_string = TRUE;
  return end + 1;
}

static const char *
mend_other_value (Mender *self, FgText key, const char *start)
{
  GString *out = self->result->text;
  gboolean is_time = fg_text_is (key, "ts") || fg_text_is (key, "dur") || fg_text_is (key, "tts")
                     || fg_text_is (key, "tdur");
  const char *end = skip_sound_value (start, self->end);

  if (end == NULL)
    return NULL;
  g_string_append_len (out, start, end - start);
  if (is_time && end[0] == ',' && g_ascii_isdigit (end[1]) && start + strspn (start, "-0123456789") == end)
    {
      gsize length = strspn (end + 1, "0123456789eE+-");
      gsize number_start = out->len - (gsize) (end - start);

      g_string_append_len (g_string_append_c (out, '.'), end + 1, (gssize) length);
      end += 1 + length;
      if (isnan (fg_text_to_double ((FgText){ out->str + number_start, out->len - number_start }))
          || !ends_value (self, end))
        return NULL;
      self->result->has_decimal_comma = TRUE;
    }
  return ends_value (self, end) ? end : NULL;
}

static void
pad (GString *text)
{
  static const char zeros[FG_JSON_PADDING];
  gsize length = text->len;

  g_string_truncate (g_string_append_len (text, zeros, sizeof zeros), length);
}

/* Returns: whether only sound fields, the first of them an event's, lie between @at and the event's end. */
static gboolean
is_tail (const Mender *self, const char *at)
{
  FgText key;

  if (take_key (at, &key) == NULL || !fg_chrome_is_event_key (key))
    return FALSE;
  while (at != self->end)
    {
      const char *value = take_key (at, &key);

      at = value != NULL ? skip_sound_value (value, self->end) : NULL;
      if (at == NULL)
        return FALSE;
      if (at[0] == ',' && g_ascii_isdigit (at[1]))
        at += 1 + strspn (at + 1, "0123456789");
      at = skip_separators (at);
    }
  return TRUE;
}

/* Damaged arguments have no end that can be trusted. Returns: where the event's other fields resume. */
static const char *
find_tail (const Mender *self, const char *start)
{
  for (const char *at = self->end - MIN (self->end - start, MAX_TAIL_BYTES);
       self->result->is_closed && at < self->end; at++)
    if (*at == ',' && is_tail (self, skip_space (at + 1)))
      return at;
  return self->end;
}

static void
append_without_stray_commas (GString *out, const char *at, const char *end)
{
  gboolean is_in_string = FALSE;
  char last_token = '\0';

  for (; at < end; at++)
    {
      if (!is_in_string && *at == ','
          && (last_token == '{' || last_token == '[' || strchr (",}]", *skip_space (at + 1)) != NULL))
        continue;
      g_string_append_c (out, *at);
      if (is_in_string && *at == '\\' && at + 1 < end)
        g_string_append_c (out, *++at);
      else if (*at == '"')
        is_in_string = !is_in_string;
      if (!g_ascii_isspace (*at))
        last_token = *at;
    }
}

static const char *
mend_args (Mender *self, const char *start)
{
  GString *out = self->result->text;
  const char *end = skip_sound_value (start, self->end);
  gsize args_start = out->len;

  if (end == NULL || !ends_value (self, end))
    end = find_tail (self, start);
  append_without_stray_commas (out, start, end);
  pad (out);

  const char *sound_end = skip_sound_value (out->str + args_start, out->str + out->len);
  if (sound_end == NULL || *skip_space (sound_end) != '\0')
    {
      g_string_append (g_string_truncate (out, args_start), "{}");
      self->result->lost_args = TRUE;
      /* What was taken for arguments may have held fields too. */
      self->result->is_whole = FALSE;
    }
  return end;
}

/* A key that comes a second time belongs to the arguments, or to another event. */
static gboolean
has_field (const GString *text, FgText key)
{
  g_auto (FgJson) json = { 0 };
  g_autofree char *name = g_strndup (key.data, key.length);

  fg_json_init_for_text (&json, (FgText){ text->str, text->len });
  return fg_json_enter_object (&json) && fg_json_find_member (&json, name);
}

/* Returns: (nullable): the end of the field at @at, unless it is lost. */
static const char *
mend_field (Mender *self, const char *at)
{
  GString *out = self->result->text;
  gsize old_length = out->len;
  FgText key;
  const char *value = take_key (at, &key);
  const char *end = NULL;

  if (value == NULL)
    return NULL;
  pad (out);

  gboolean is_repeat = self->result->lost_args && has_field (out, key);
  g_string_append_len (out, at, value - at);
  if (fg_text_is (key, "args"))
    end = mend_args (self, value);
  else if (*value == '"')
    end = mend_string (self, value);
  else
    end = mend_other_value (self, key, value);
  if (end == NULL || is_repeat)
    g_string_truncate (out, old_length);
  else
    g_string_append_c (out, ',');
  return end;
}

/* @damaged: the event, up to the next one. @mended: its text must exist, and is replaced. */
void
fg_chrome_mend_event (FgText damaged, FgChromeMended *mended)
{
  g_autoptr (GString) fields = g_string_new_len (damaged.data, (gssize) damaged.length);
  gsize length = fields->len;

  for (gsize i = 0; i < length; i++)
    if (fields->str[i] == '\0')
      fields->str[i] = '\x1a'; /* SUB, which stands for a character that cannot be kept */
  while (length > 0 && strchr (" \t\r\n,", fields->str[length - 1]) != NULL)
    length--;

  gboolean is_closed = length > 1 && fields->str[length - 1] == '}';
  pad (g_string_truncate (fields, is_closed ? length - 1 : length));

  Mender self = { fields->str + fields->len, mended };
  const char *at = skip_separators (fields->str + (fields->str[0] == '{'));
  *mended = (FgChromeMended){ .text = g_string_assign (mended->text, "{"),
                              .is_whole = is_closed,
                              .is_closed = is_closed };
  for (guint n_fields = 0; at != self.end && n_fields < MAX_FIELDS; n_fields++)
    {
      const char *end = mend_field (&self, at);

      if (end == NULL)
        break;
      at = skip_separators (end);
    }
  mended->is_whole = mended->is_whole && at == self.end;
  if (mended->text->len > 1)
    g_string_truncate (mended->text, mended->text->len - 1);
  pad (g_string_append_c (mended->text, '}'));
}
