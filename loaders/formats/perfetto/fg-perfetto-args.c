/* Writes an event's arguments ("debug annotations") into the Chrome trace's buffer, as a JSON object. */
#include "fg-perfetto-trace.h"

/* Values that nest deeper are written as "…". */
#define MAX_DEPTH 32
/* An argument of a few bytes can refer to a long text. So the JSON stops at this size, and so much more for
 * each byte of the event. */
#define FREE_BYTES ((gsize) 64 << 10)
#define MAX_GROWTH 8

enum
{
  EVENT_ARGS = 4,

  ARG_NAME_IID = 1,
  ARG_BOOL = 2,
  ARG_UINT = 3,
  ARG_INT = 4,
  ARG_DOUBLE = 5,
  ARG_TEXT = 6,
  ARG_POINTER = 7,
  ARG_NESTED = 8,
  ARG_JSON = 9,
  ARG_NAME = 10,
  ARG_MEMBERS = 11,
  ARG_ELEMENTS = 12,
  ARG_TEXT_IID = 17,

  /* The older tree, which lists an object's keys apart from its values. */
  NESTED_TYPE = 1,
  NESTED_KEYS = 2,
  NESTED_MEMBERS = 3,
  NESTED_ELEMENTS = 4,
  NESTED_INT = 5,
  NESTED_DOUBLE = 6,
  NESTED_BOOL = 7,
  NESTED_TEXT = 8,
  NESTED_TYPE_OBJECT = 1,
  NESTED_TYPE_ARRAY = 2,
};

/* An object or array that is being written. */
typedef struct
{
  FgProtobuf items;
  FgProtobuf keys; /* in the older tree */
  guint32 item_number;
  gboolean is_object;
  gboolean is_nested; /* it is of the older tree */
  gboolean has_items;
} Container;

typedef struct
{
  FgPerfettoTrace *trace;
  const FgPerfettoSequence *sequence;
  FgVector *out;
  Container open[MAX_DEPTH];
  guint depth;
} Writer;

static void
append (FgVector *out, const char *text, gsize length)
{
  if (length > 0)
    memcpy (fg_vector_extend (out, length), text, length);
}

static void
append_word (FgVector *out, const char *word)
{
  append (out, word, strlen (word));
}

/* The JSON reader looks past the end of its text. */
static void
pad (FgVector *out)
{
  memset (fg_vector_extend (out, FG_JSON_PADDING), 0, FG_JSON_PADDING);
  out->len -= FG_JSON_PADDING;
}

static void
append_string (FgVector *out, FgText text)
{
  gsize start = 0;

  append_word (out, "\"");
  for (gsize i = 0; i < text.length; i++)
    {
      guint8 byte = (guint8) text.data[i];
      char escape[sizeof "\\u0000"];

      if (byte >= ' ' && byte != '"' && byte != '\\')
        continue;
      append (out, text.data + start, i - start);
      g_snprintf (escape, sizeof escape, byte < ' ' ? "\\u%04x" : "\\%c", byte);
      append_word (out, escape);
      start = i + 1;
    }
  append (out, text.data + start, text.length - start);
  append_word (out, "\"");
}

static void
append_interned (Writer *self, FgPerfettoInterned kind, guint64 iid)
{
  guint32 string_id = fg_perfetto_look_up (self->trace, self->sequence, kind, iid);
  const char *text = fg_chrome_get_text (&self->trace->chrome, string_id);

  append_string (self->out, (FgText){ text, strlen (text) });
}

static void
append_integer (FgVector *out, guint64 bits, gboolean is_signed)
{
  gboolean is_negative = is_signed && (gint64) bits < 0;
  guint64 rest = is_negative ? 0 - bits : bits;
  char text[24];
  char *start = text + sizeof text;

  do
    *--start = (char) ('0' + rest % 10);
  while ((rest /= 10) != 0);
  if (is_negative)
    *--start = '-';
  append (out, start, (gsize) (text + sizeof text - start));
}

/* Fifteen digits keep 0.1 short, and are used where they lose nothing. */
static void
append_double (FgVector *out, guint64 bits)
{
  double value = fg_protobuf_to_double (bits);
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (isnan (value))
    append_word (out, "NaN");
  else if (isinf (value))
    append_word (out, value < 0 ? "-Infinity" : "Infinity");
  else if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.15g", value), NULL) == value)
    append_word (out, text);
  else
    append_word (out, g_ascii_dtostr (text, sizeof text, value));
}

/* Text that is not one JSON value is written as a string, or it would spoil the arguments after it. */
static void
append_json (FgVector *out, FgText text)
{
  gsize start = out->len;
  g_auto (FgJson) json = { 0 };

  append (out, text.data, text.length);
  pad (out);
  fg_json_init_for_text (&json, (FgText){ (const char *) out->data + start, text.length });
  fg_json_skip (&json);
  if (json.status == FG_JSON_OK && fg_json_is_at_end (&json) && memchr (text.data, '\0', text.length) == NULL)
    return;
  out->len = start;
  append_string (out, text);
}

/* The container's items are the fields of @message that have @item_number. */
static void
open_container (Writer *self, const FgProtobuf *message, guint32 item_number, gboolean is_object,
                gboolean is_nested)
{
  if (self->depth == MAX_DEPTH)
    {
      append_word (self->out, "\"…\"");
      return;
    }
  self->open[self->depth++] = (Container){ .items = fg_protobuf_enter (message),
                                           .keys = fg_protobuf_enter (message),
                                           .item_number = item_number,
                                           .is_object = is_object,
                                           .is_nested = is_nested };
  append_word (self->out, is_object ? "{" : "[");
}

static void
write_nested_value (Writer *self, const FgProtobuf *value)
{
  for (FgProtobuf field = fg_protobuf_enter (value); fg_protobuf_next (&field);)
    {
      guint64 type = field.number == NESTED_TYPE ? field.value : 0;

      if (type == NESTED_TYPE_OBJECT || field.number == NESTED_MEMBERS)
        open_container (self, value, NESTED_MEMBERS, TRUE, TRUE);
      else if (type == NESTED_TYPE_ARRAY || field.number == NESTED_ELEMENTS)
        open_container (self, value, NESTED_ELEMENTS, FALSE, TRUE);
      else if (field.number == NESTED_INT)
        append_integer (self->out, field.value, TRUE);
      else if (field.number == NESTED_DOUBLE)
        append_double (self->out, field.value);
      else if (field.number == NESTED_BOOL)
        append_word (self->out, field.value != 0 ? "true" : "false");
      else if (field.number == NESTED_TEXT)
        append_string (self->out, fg_perfetto_get_text (&field));
      else
        continue;
      return;
    }
  append_word (self->out, "null");
}

/* Returns: whether @field, which is one of @arg's, is its value. */
static gboolean
write_value_field (Writer *self, const FgProtobuf *arg, const FgProtobuf *field)
{
  char pointer[sizeof "\"0x\"" + 16];

  switch (field->number)
    {
    case ARG_BOOL:
      append_word (self->out, field->value != 0 ? "true" : "false");
      return TRUE;
    case ARG_UINT:
    case ARG_INT:
      append_integer (self->out, field->value, field->number == ARG_INT);
      return TRUE;
    case ARG_DOUBLE:
      append_double (self->out, field->value);
      return TRUE;
    case ARG_TEXT:
      append_string (self->out, fg_perfetto_get_text (field));
      return TRUE;
    case ARG_TEXT_IID:
      append_interned (self, FG_PERFETTO_ARG_TEXT, field->value);
      return TRUE;
    case ARG_POINTER:
      g_snprintf (pointer, sizeof pointer, "\"0x%" G_GINT64_MODIFIER "x\"", field->value);
      append_word (self->out, pointer);
      return TRUE;
    case ARG_JSON:
      append_json (self->out, fg_perfetto_get_text (field));
      return TRUE;
    case ARG_NESTED:
      write_nested_value (self, field);
      return TRUE;
    case ARG_MEMBERS:
    case ARG_ELEMENTS:
      open_container (self, arg, field->number, field->number == ARG_MEMBERS, FALSE);
      return TRUE;
    default:
      return FALSE;
    }
}

static void
write_value (Writer *self, const FgProtobuf *arg)
{
  for (FgProtobuf field = fg_protobuf_enter (arg); fg_protobuf_next (&field);)
    if (write_value_field (self, arg, &field))
      return;
  append_word (self->out, "null");
}

/* Moves @place on to the next field that has either number. Returns: whether there is one. */
static gboolean
find_field (FgProtobuf *place, guint32 number, guint32 other_number)
{
  while (fg_protobuf_next (place))
    if (place->number == number || place->number == other_number)
      return TRUE;
  return FALSE;
}

static void
write_key (Writer *self, Container *object)
{
  FgProtobuf name = fg_protobuf_enter (&object->items);

  if (object->is_nested && find_field (&object->keys, NESTED_KEYS, 0))
    append_string (self->out, fg_perfetto_get_text (&object->keys));
  else if (object->is_nested || !find_field (&name, ARG_NAME, ARG_NAME_IID))
    append_word (self->out, "\"\"");
  else if (name.number == ARG_NAME)
    append_string (self->out, fg_perfetto_get_text (&name));
  else
    append_interned (self, FG_PERFETTO_ARG_NAME, name.value);
  append_word (self->out, ":");
}

void
fg_perfetto_read_args (FgPerfettoTrace *self, const FgPerfettoSequence *sequence, const FgProtobuf *event)
{
  gsize max_bytes = FREE_BYTES + MAX_GROWTH * event->size;
  Writer writer;

  writer.trace = self;
  writer.sequence = sequence;
  writer.out = &self->chrome.args;
  writer.depth = 0;
  writer.out->len = 0;
  open_container (&writer, event, EVENT_ARGS, TRUE, FALSE);
  while (writer.depth > 0)
    {
      Container *container = &writer.open[writer.depth - 1];

      if (writer.out->len > max_bytes || !find_field (&container->items, container->item_number, 0))
        {
          append_word (writer.out, container->is_object ? "}" : "]");
          writer.depth--;
          continue;
        }
      append_word (writer.out, container->has_items ? "," : "");
      container->has_items = TRUE;
      if (container->is_object)
        write_key (&writer, container);
      if (container->is_nested)
        write_nested_value (&writer, &container->items);
      else
        write_value (&writer, &container->items);
    }
  pad (writer.out);
}

/* Makes the arguments of a counter event whose number is written as @value. */
void
fg_perfetto_set_value_arg (FgPerfettoTrace *self, FgText value)
{
  FgVector *out = &self->chrome.args;

  out->len = 0;
  append_word (out, "{\"value\":");
  append_string (out, value);
  append_word (out, "}");
  pad (out);
}
