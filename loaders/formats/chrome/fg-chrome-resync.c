/* Finds where a damaged event ends. Its own quotes and brackets cannot be trusted, so each object that might
 * be the next event is judged by what follows it: an event is followed by another or by the end of the
 * list, while an object in the arguments is followed by more of its event. */
#include "fg-chrome-damage.h"

/* How far to look for a closing bracket. */
#define MAX_LOOKAHEAD ((gsize) 1 << 20)
#define MAX_KEY_BYTES 64

static int
get_byte (FgChromeScanner *self, gsize place)
{
  self->work++;
  return fg_json_get_marked_byte (self->json, place);
}

static gboolean
is_among (int byte, const char *bytes)
{
  return byte > 0 && strchr (bytes, byte) != NULL;
}

static gsize
skip_bytes (FgChromeScanner *self, gsize place, const char *bytes)
{
  while (is_among (get_byte (self, place), bytes))
    place++;
  return place;
}

static int
get_next_token (FgChromeScanner *self, gsize place)
{
  return get_byte (self, skip_bytes (self, place, " \t\r\n"));
}

static gboolean
has_text (FgChromeScanner *self, gsize place, const char *text)
{
  for (; *text != '\0'; text++)
    if (get_byte (self, place++) != *text)
      return FALSE;
  return TRUE;
}

/* Returns: whether a key and its colon come next. */
static gboolean
has_key (FgChromeScanner *self, gsize place)
{
  place = skip_bytes (self, place, " \t\r\n");
  if (get_byte (self, place) != '"')
    return FALSE;
  for (gsize i = place + 1; i < place + MAX_KEY_BYTES && !is_among (get_byte (self, i), ",{}"); i++)
    if (get_byte (self, i) == '"')
      return get_next_token (self, i + 1) == ':';
  return FALSE;
}

/* Returns: the place after the first @closer that no @opener from @place on matches, or 0. */
static gsize
find_closer (FgChromeScanner *self, gsize place, char opener, char closer)
{
  gsize n_open = 1;

  for (gsize i = place; i < place + MAX_LOOKAHEAD; i++)
    {
      int byte = get_byte (self, i);

      if (byte < 0)
        break;
      if (byte == opener)
        n_open++;
      else if (byte == closer && --n_open == 0)
        return i + 1;
    }
  return 0;
}

/* After the list of events, the only brace left to close is the last byte of the file. */
static gboolean
is_inside_event (FgChromeScanner *self, gsize place)
{
  gsize end = find_closer (self, place, '{', '}');

  return end != 0 && get_next_token (self, end) >= 0;
}

static gboolean
is_end_of_list (FgChromeScanner *self, gsize place)
{
  int next = get_next_token (self, place + 1);

  return get_byte (self, place) == ']' && (next < 0 || is_among (next, ",}"))
         && !is_inside_event (self, place);
}

/* Returns: the place after the sound value at @place, or 0. */
static gsize
skip_sound_value (FgChromeScanner *self, gsize place)
{
  fg_json_seek (self->json, place, self->depth);
  fg_json_skip (self->json);

  gsize end = fg_json_get_place (self->json);
  gboolean is_sound = self->json->status == FG_JSON_OK;
  self->work += end - place;
  fg_json_seek (self->json, 0, self->depth);
  return is_sound ? end : 0;
}

static gboolean
has_phase (FgChromeScanner *self, gsize place, gsize end)
{
  for (; place < end; place++)
    if (has_text (self, place, "\"ph\""))
      return TRUE;
  return FALSE;
}

/* What the scan has passed. */
typedef struct
{
  int last_token;
  gboolean is_on_new_line; /* since that token */
  gboolean is_in_args;
  gboolean is_in_last_array; /* the file ends before an array that has begun does */
} Context;

/* Returns: @place if the object there is the next event; otherwise the place at which to go on. */
static gsize
pass_inner_object (FgChromeScanner *self, gsize place, const Context *context)
{
  if (!has_key (self, place + 1) || (context->is_in_last_array && !context->is_on_new_line))
    return place + 1;

  gboolean is_value = is_among (context->last_token, ":[");
  gsize end = skip_sound_value (self, place);
  if (end == 0)
    return is_value ? place + 1 : place;
  if (context->is_in_args && ((is_value && !context->is_on_new_line) || !has_phase (self, place, end)))
    return end;

  gsize next = skip_bytes (self, end, " \t\r\n,");
  int byte = get_byte (self, next);
  return byte < 0 || byte == '{' || is_end_of_list (self, next) ? place : end;
}

/* The objects in an array follow each other just as events do, so it is passed as a whole.
 * Returns: the place at which to go on. */
static gsize
pass_inner_array (FgChromeScanner *self, gsize place, Context *context)
{
  if (context->last_token != ':' && get_next_token (self, place + 1) != '{')
    return place + 1;

  gsize end = skip_sound_value (self, place);
  if (end != 0 && !has_phase (self, place, end))
    return end;
  if (end == 0)
    end = find_closer (self, place + 1, '[', ']');
  if (end == 0 && get_byte (self, place + MAX_LOOKAHEAD) < 0)
    context->is_in_last_array = TRUE;
  return end != 0 && is_inside_event (self, end) ? end : place + 1;
}

/* Passes the arguments as a whole if they are sound. Returns: the place at which to go on. */
static gsize
pass_args (FgChromeScanner *self, gsize place, Context *context)
{
  gsize value = skip_bytes (self, place + strlen ("\"args\""), " \t\r\n:");
  gsize end = get_byte (self, value) == '{' ? skip_sound_value (self, value) : 0;

  if (end != 0 && get_byte (self, end) == ',' && get_next_token (self, end + 1) == '"')
    return end;
  context->is_in_args = TRUE;
  return place + 1;
}

/* The reader must have no fault. Returns: the place of the next event, of the bracket that ends the list, or
 * of the end of the file. It is never 0. */
gsize
fg_chrome_find_event_end (FgChromeScanner *self)
{
  Context context = { 0 };
  gsize place = 1;

  for (int byte = get_byte (self, place); byte >= 0; byte = get_byte (self, place))
    {
      gsize next = place + 1;

      if (fg_chrome_scanner_is_exhausted (self) || (byte == ']' && is_end_of_list (self, place)))
        break;
      if (byte == '{')
        next = pass_inner_object (self, place, &context);
      else if (byte == '[')
        next = pass_inner_array (self, place, &context);
      else if (byte == '"' && has_text (self, place, "\"args\""))
        next = pass_args (self, place, &context);
      if (next == place)
        break;
      if (is_among (byte, " \t\r\n"))
        context.is_on_new_line |= byte == '\n';
      else
        context = (Context){ get_byte (self, next - 1), FALSE, context.is_in_args, context.is_in_last_array };
      place = next;
    }
  return place;
}

/* Looking ahead from every event would take quadratic time in a file that is damaged throughout.
 * Returns: whether the work is out of all proportion to the file. */
gboolean
fg_chrome_scanner_is_exhausted (const FgChromeScanner *self)
{
  const FgReader *in = self->json->in;

  return self->work > 64 * (MAX_LOOKAHEAD + fg_reader_get_offset (in) + fg_reader_get_available (in));
}
