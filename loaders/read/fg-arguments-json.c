#include "fg-arguments-json.h"

#include <json-glib/json-glib.h>

#include "fg-decode.h"
#include "fg-json.h"

/* Counts what the reader has accepted although the standard does not. */
static guint64
count_faults (const FgJson *json)
{
  return json->n_bad_escapes + json->n_controls + json->n_non_finite;
}

static void
assign (GString *string, FgText text)
{
  g_string_append_len (g_string_truncate (string, 0), text.data, (gssize) text.length);
}

/* An FgArgumentParser. It does not use json-glib, which would round 0.1 and wrap 64-bit hashes. */
void
fg_arguments_parse (const char *json, FgArgumentFunc func, gpointer data)
{
  gsize length = strlen (json);
  g_autofree char *padded = memcpy (g_malloc0 (length + FG_JSON_PADDING), json, length);
  g_autoptr (GString) key = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  g_auto (FgJson) reader;
  FgText text;

  fg_json_init_for_text (&reader, (FgText){ padded, length });
  if (!fg_json_enter_object (&reader))
    return;
  while (fg_json_next_member (&reader, &text))
    {
      guint64 n_faults = count_faults (&reader);
      gboolean is_string = fg_json_peek (&reader) == FG_JSON_STRING;

      assign (key, text);
      if (is_string)
        fg_json_read (&reader, &text);
      else
        text = fg_json_read_raw (&reader);
      if (reader.status != FG_JSON_OK)
        return;
      assign (value, text);
      fg_decode_fields (value);
      func (&(FgArgument){ key->str, value->str, !is_string && count_faults (&reader) == n_faults }, data);
    }
}

/* Returns: the detail of an event with one argument, which the loader makes up. */
guint32
fg_arguments_add_number (FgBuilder *builder, const char *key, gint64 value)
{
  g_autoptr (JsonNode) root = json_node_new (JSON_NODE_OBJECT);

  json_node_take_object (root, json_object_new ());
  json_object_set_int_member (json_node_get_object (root), key, value);

  g_autofree char *text = json_to_string (root, FALSE);
  return fg_builder_add_detail (builder, text, strlen (text));
}
