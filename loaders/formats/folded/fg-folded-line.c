/* The format has no signature, and many log lines end in a number, so sniffing needs more evidence. */
#include "fg-folded-line.h"

#include <string.h>

/* No sum of such weights can reach infinity. */
#define MAX_WEIGHT 1e100
/* A first line that is longer than the head must have this many frames. */
#define MIN_FRAMES_IN_HEAD 64

static gsize
trim_end (const char *text, gsize length)
{
  while (length > 0 && g_ascii_isspace (text[length - 1]))
    length--;
  return length;
}

/* Takes the last word off @text, if it is a weight and something comes before it. @length: (inout) */
static gboolean
take_weight (const char *text, gsize *length, double *weight)
{
  gsize start = *length;
  char *end = NULL;

  while (start > 0 && text[start - 1] != '\0' && strchr ("0123456789.eE+-", text[start - 1]) != NULL)
    start--;
  if (start == *length || trim_end (text, start) == start || trim_end (text, start) == 0
      || !g_ascii_isdigit (text[start]))
    return FALSE;
  *weight = g_ascii_strtod (text + start, &end);
  if (end != text + *length || *weight > MAX_WEIGHT)
    return FALSE;
  *length = trim_end (text, start);
  return TRUE;
}

/* @text: a line end or a NUL follows it. @line: (out): set for a stack. */
FgFoldedKind
fg_folded_parse_line (const char *text, gsize length, FgFoldedLine *line)
{
  double first_count = 0;

  length = trim_end (text, length);
  /* "#tick;draw 3" starts with a private method of JavaScript. */
  if (length == 0 || (text[0] == '#' && (length == 1 || text[1] == ' ')))
    return FG_FOLDED_BLANK;
  if (!take_weight (text, &length, &line->weight) || strspn (text, "; \t") >= length)
    return FG_FOLDED_BAD;
  line->stack_length = length;
  line->has_two_counts = take_weight (text, &length, &first_count);
  return FG_FOLDED_STACK;
}

typedef struct
{
  gsize n_stacks;
  gsize n_bad;
  gsize n_nested; /* stacks of several frames, with nothing of a log or a sentence about them */
  gsize n_spaced; /* stacks with a space in a name */
  gboolean shares_root;
  GHashTable *roots;
} Evidence;

/* In @shape, 0 stands for any digit. */
static gboolean
has_shape (const char *text, const char *shape)
{
  for (; *text != '\0'; text++)
    for (gsize i = 0; shape[i] == '0' ? g_ascii_isdigit (text[i]) : text[i] == shape[i]; i++)
      if (shape[i + 1] == '\0')
        return TRUE;
  return FALSE;
}

static gboolean
looks_nested (const char *stack)
{
  const char *semicolon = strchr (stack, ';');

  return semicolon != NULL && semicolon[1] != ' ' && semicolon[1] != '\0' && !g_ascii_isspace (stack[0])
         && strspn (stack, "0123456789.,;- ") <= (gsize) (semicolon - stack) && !has_shape (stack, "00:00:00")
         && !has_shape (stack, "0000-00-00;") && !has_shape (stack, "0000-00-00 ");
}

static void
weigh_line (Evidence *self, const char *text, gsize length)
{
  FgFoldedLine line;
  FgFoldedKind kind = fg_folded_parse_line (text, length, &line);

  self->n_bad += kind == FG_FOLDED_BAD;
  if (kind != FG_FOLDED_STACK)
    return;

  g_autofree char *stack = g_strndup (text, line.stack_length);
  self->n_stacks++;
  self->n_spaced += strchr (stack, ' ') != (line.has_two_counts ? strrchr (stack, ' ') : NULL);
  self->n_nested += looks_nested (stack) ? 1 : 0;
  self->shares_root |= !g_hash_table_add (self->roots, g_strndup (stack, strcspn (stack, ";")));
}

/* Minified scripts and style sheets are also one long line of semicolons. */
static gboolean
starts_deep_stack (const char *text)
{
  gsize n_frames = 0;

  for (const char *at = text; *at != '\0'; at++)
    n_frames += *at == ';';
  return n_frames >= MIN_FRAMES_IN_HEAD && strpbrk (text, "{=\"") == NULL && looks_nested (text);
}

static gboolean
is_named_folded (const char *name)
{
  return name != NULL
         && g_regex_match_simple ("\\.(folded|collapsed)(\\.gz|\\.txt)?$", name,
                                  G_REGEX_CASELESS | G_REGEX_RAW, G_REGEX_MATCH_DEFAULT);
}

gboolean
fg_folded_sniff (const FgHead *head)
{
  const char *text = (const char *) head->data;
  g_autoptr (GHashTable) roots = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Evidence evidence = { .roots = roots };

  if (strlen (text) != head->size)
    return FALSE;
  while (*text != '\0')
    {
      gsize length = strcspn (text, "\r\n");

      if (text[length] == '\0' && head->size >= FG_HEAD_BYTES)
        break;
      weigh_line (&evidence, text, length);
      text += length + strspn (text + length, "\r\n");
    }
  if (evidence.n_stacks + evidence.n_bad == 0)
    return *text != '\0' && (is_named_folded (head->name) || starts_deep_stack (text));
  if (is_named_folded (head->name))
    return evidence.n_stacks > 0 && evidence.n_stacks >= evidence.n_bad;
  /* One bad line in a small file may be where it was cut. */
  return evidence.n_stacks > evidence.n_bad && evidence.n_bad <= 1 + evidence.n_stacks / 10
         && 2 * evidence.n_nested >= evidence.n_stacks && (evidence.shares_root || evidence.n_spaced == 0);
}
