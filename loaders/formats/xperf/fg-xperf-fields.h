/* Cuts xperf's padded, comma-separated lines without copying them. */
#pragma once

#include <string.h>

#include "fg-string-ids.h"

static inline FgText
fg_xperf_trim (const char *start, const char *end)
{
  while (end - start >= 8 && memcmp (start, "        ", 8) == 0)
    start += 8;
  while (start < end && (guchar) *start <= ' ')
    start++;
  while (end > start && (guchar) end[-1] <= ' ')
    end--;
  return (FgText){ start, (gsize) (end - start) };
}

/* Returns: the text before the first @separator of @rest, trimmed. @rest keeps what follows it. */
static inline FgText
fg_xperf_cut_at (FgText *rest, char separator)
{
  const char *start = rest->data;
  const char *end = start + rest->length;
  const char *found = memchr (start, separator, rest->length);

  *rest = found != NULL ? (FgText){ found + 1, (gsize) (end - found - 1) } : (FgText){ end, 0 };
  return fg_xperf_trim (start, found != NULL ? found : end);
}

static inline FgText
fg_xperf_cut (FgText *rest)
{
  return fg_xperf_cut_at (rest, ',');
}

static inline FgText
fg_xperf_trim_text (FgText text)
{
  return fg_xperf_trim (text.data, text.data + text.length);
}

static inline gboolean
fg_xperf_starts (FgText text, const char *prefix)
{
  return text.length >= strlen (prefix) && g_ascii_strncasecmp (text.data, prefix, strlen (prefix)) == 0;
}

static inline gboolean
fg_xperf_is (FgText text, const char *word)
{
  return text.length == strlen (word) && fg_xperf_starts (text, word);
}

/* Returns: a decimal or 0x number, or -1 if it is none or has over 18 decimal or 15 hex digits. */
static inline gint64
fg_xperf_parse_number (FgText text)
{
  guint64 value = 0;

  if (G_UNLIKELY (text.length > 2 && (text.data[1] | 0x20) == 'x' && text.data[0] == '0'))
    {
      for (gsize i = 2; i < text.length; i++)
        {
          if (!g_ascii_isxdigit (text.data[i]) || value >> 56 != 0)
            return -1;
          value = value << 4 | (guint64) g_ascii_xdigit_value (text.data[i]);
        }
      return (gint64) value;
    }
  if (text.length == 0 || text.length > 18)
    return -1;
  for (gsize i = 0; i < text.length; i++)
    {
      guint digit = (guint) (guchar) text.data[i] - '0';

      if (digit > 9)
        return -1;
      value = value * 10 + digit;
    }
  return (gint64) value;
}

/* Returns: nanoseconds, or -1. Half the model's limit leaves room for any length that is added. */
static inline gint64
fg_xperf_parse_time (FgText microseconds)
{
  gint64 time_us = fg_xperf_parse_number (microseconds);

  return time_us >= 0 && time_us <= FG_TIME_LIMIT_NS / 2 / FG_US ? time_us * FG_US : -1;
}

/* Returns: the number of a process, thread or CPU, or FG_NONE. */
static inline guint32
fg_xperf_parse_id (FgText text)
{
  gint64 id = fg_xperf_parse_number (text);

  return id >= 0 && id < FG_NONE ? (guint32) id : FG_NONE;
}

typedef struct
{
  FgText name;
  guint32 pid; /* FG_NONE if it is not known, which xperf prints as -1 */
} FgXperfProcess;

/* Cuts "name (pid)" off @rest. The name may hold brackets and commas. */
static inline gboolean
fg_xperf_cut_process (FgText *rest, FgXperfProcess *process)
{
  const char *start = rest->data;

  while (rest->length > 0)
    {
      FgText field = fg_xperf_cut (rest);

      if (field.length < 3 || field.data[field.length - 1] != ')')
        continue;

      const char *close = field.data + field.length - 1;
      const char *open = close;
      while (open > field.data && *open != '(')
        open--;

      FgText pid = fg_xperf_trim (open + 1, close);
      *process = (FgXperfProcess){ fg_xperf_trim (start, open), fg_xperf_parse_id (pid) };
      if (*open == '(' && (process->pid != FG_NONE || fg_xperf_is (pid, "-1")))
        return TRUE;
    }
  return FALSE;
}
