#include "fg-xperf-resaved.h"

#include "fg-lines.h"
#include "fg-xperf-header.h"

#define SNIFFED_LINES 16
#define AS_WRITTEN '\n'
#define NOT_XPERF '\0'

/* @line: (inout): moves to the separator after the cell, or to the end */
static void
append_cell (GString *out, const char **line, char separator)
{
  const char *at = *line;
  gsize start = out->len;

  if (*at == '"')
    for (at++; *at != '\0' && (*at != '"' || *++at == '"'); at++)
      g_string_append_c (out, *at);
  for (; *at != '\0' && *at != separator; at++)
    g_string_append_c (out, *at);
  *line = at;

  char *mark = out->str + start + strspn (out->str + start, " 0123456789");
  if (separator != ',' && *mark == ',' && mark[1 + strspn (mark + 1, " 0123456789")] == '\0')
    *mark = '.';
}

static void
rewrite_line (GString *out, const char *line, char separator)
{
  g_string_truncate (out, 0);
  for (append_cell (out, &line, separator); *line != '\0'; append_cell (out, &line, separator))
    {
      g_string_append_c (out, ',');
      line++;
    }
  while (out->len > 0 && (out->str[out->len - 1] == ',' || out->str[out->len - 1] == ' '))
    g_string_truncate (out, out->len - 1);
}

static gboolean
is_xperf_line (FgText line)
{
  line = fg_xperf_trim_text (line);
  return fg_xperf_header_knows (line) || fg_xperf_actions_know (line);
}

/* Returns: the separator, AS_WRITTEN or NOT_XPERF. */
static char
find_separator (const FgHead *head)
{
  const char *at = (const char *) head->data;
  g_autoptr (GString) plain = g_string_new (NULL);
  char found = NOT_XPERF;

  if (g_str_has_prefix (at, "\xef\xbb\xbf"))
    at += 3;
  for (guint i = 0; i < SNIFFED_LINES && *at != '\0'; i++)
    {
      gsize length = strcspn (at, "\r\n");
      gsize n_ends = strspn (at + length, "\r\n");
      g_autofree char *line = g_strchomp (g_strndup (at, length));
      gboolean has_lone_cr = n_ends > 0 && memchr (at + length, '\n', n_ends) == NULL;
      gboolean is_plain = is_xperf_line ((FgText){ at, length });

      at += length + n_ends;
      if (is_plain && !g_str_has_suffix (line, ","))
        found = has_lone_cr ? ',' : AS_WRITTEN;
      else
        for (const char *separator = ",;\t"; *separator != '\0'; separator++)
          {
            rewrite_line (plain, line, *separator);
            if (is_xperf_line ((FgText){ plain->str, plain->len }) && strchr (line, *separator) != NULL)
              return *separator;
          }
    }
  return found;
}

gboolean
fg_xperf_is_text (const FgHead *head)
{
  return find_separator (head) != NOT_XPERF;
}

typedef struct
{
  FgLines lines;
  char separator;
  GString *line;
  gsize n_given; /* of the line's bytes */
} Restorer;

static gsize
produce_restored (gpointer state, guint8 *out, gsize room, GError **error)
{
  Restorer *self = state;
  gsize count = 0;

  while (count < room)
    {
      if (self->n_given == self->line->len)
        {
          if (!fg_lines_next (&self->lines))
            break;
          rewrite_line (self->line, self->lines.text->str, self->separator);
          if (self->lines.has_end)
            g_string_append_c (self->line, '\n');
          self->n_given = 0;
        }

      gsize size = MIN (room - count, self->line->len - self->n_given);
      memcpy (out + count, self->line->str + self->n_given, size);
      self->n_given += size;
      count += size;
    }
  return count;
}

static void
free_restorer (gpointer state)
{
  Restorer *self = state;

  fg_lines_clear (&self->lines);
  g_string_free (self->line, TRUE);
  g_free (self);
}

/* From here on, @reader gives the text as xperf writes it. @head: its start */
void
fg_xperf_undo_resaving (FgReader *reader, const FgHead *head)
{
  char separator = find_separator (head);

  if (separator == AS_WRITTEN || separator == NOT_XPERF)
    return;

  Restorer *self = g_new (Restorer, 1);
  *self = (Restorer){ .separator = separator, .line = g_string_new (NULL) };
  fg_lines_init (&self->lines, fg_reader_push (reader, produce_restored, self, free_restorer));
}
