/* Folded stacks, the input of flamegraph.pl: a line for each stack, "outer;middle;inner weight".
 *
 * Names may hold spaces, so the weight is the last word. The file gives it no unit and has no clock,
 * so weights become the samples of one summary track, and there are no times. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-folded-line.h"
#include "fg-lines.h"

/* 2^53: a double holds every whole number below this. */
#define EXACT_LIMIT 9007199254740992.0

/* A frame of the last stack. */
typedef struct
{
  gsize end; /* the offset after its semicolon */
  guint32 node;
} Caller;

typedef struct
{
  FgBuilder *builder;
  guint32 root;
  GArray *entries; /* FgBucketEntry: one for each node after the root, in their order */
  GString *last_stack;
  FgVector *callers; /* Caller */
  double total_weight;
  guint64 n_stacks;
  guint64 n_with_two_counts;
  guint64 n_bad;
  guint64 first_bad_line;
} Folded;

static FgBucketEntry *
get_entry (Folded *self, guint32 node)
{
  while (self->entries->len < node - self->root)
    {
      FgBucketEntry entry = FG_BUCKET_ENTRY_INIT (self->root + self->entries->len + 1);

      entry.samples = 0;
      g_array_append_val (self->entries, entry);
    }
  return &g_array_index (self->entries, FgBucketEntry, node - self->root - 1);
}

/* Files are mostly sorted, so a line's outer frames need not be looked up again.
 * Returns: the last caller that @stack shares with the one before it. */
static Caller
keep_shared_callers (Folded *self, const char *stack)
{
  const char *last = self->last_stack->str;
  Caller shared = { 0, self->root };
  gsize n_same = 0;

  while (stack[n_same] != '\0' && stack[n_same] == last[n_same])
    n_same++;
  while (self->callers->len > 0 && FG_VECTOR_AT (self->callers, Caller, self->callers->len - 1).end > n_same)
    self->callers->len--;
  if (self->callers->len > 0)
    shared = FG_VECTOR_AT (self->callers, Caller, self->callers->len - 1);
  g_string_assign (self->last_stack, stack);
  return shared;
}

/* Cuts @stack up. Returns: its innermost node; the root if it names nothing; FG_NONE if it is too deep. */
static guint32
add_frames (Folded *self, char *stack)
{
  Caller shared = keep_shared_callers (self, stack);
  guint32 node = shared.node;

  for (char *name = stack + shared.end, *next = NULL; name != NULL; name = next)
    {
      next = strchr (name, ';');
      if (next != NULL)
        *next++ = '\0';
      if (g_strstrip (name)[0] == '\0')
        continue;
      if (self->callers->len >= FG_MAX_STACK_DEPTH)
        return FG_NONE;
      node = fg_builder_add_node (self->builder, node,
                                  fg_builder_add_symbol (self->builder, &(FgSymbol){ .name = name }));
      if (next != NULL)
        FG_VECTOR_PUSH (self->callers, Caller) = (Caller){ (gsize) (next - stack), node };
    }
  return node;
}

static gboolean
read_line (Folded *self, FgLines *lines, GError **error)
{
  FgFoldedLine line = { 0 };
  FgFoldedKind kind = fg_folded_parse_line (lines->text->str, lines->text->len, &line);

  if (kind == FG_FOLDED_BLANK)
    return TRUE;

  guint32 node = kind == FG_FOLDED_STACK
                     ? add_frames (self, g_string_truncate (lines->text, line.stack_length)->str)
                     : self->root;
  if (node == FG_NONE)
    {
      g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_TOO_LARGE,
                   _ ("The stack on line %lu is more than %d frames deep"), (gulong) lines->number,
                   FG_MAX_STACK_DEPTH);
      return FALSE;
    }
  if (node == self->root)
    {
      if (self->n_bad++ == 0)
        self->first_bad_line = lines->number;
      return TRUE;
    }
  get_entry (self, node)->samples += line.weight;
  self->total_weight += line.weight;
  self->n_stacks++;
  self->n_with_two_counts += line.has_two_counts ? 1 : 0;
  if (!lines->has_end)
    fg_builder_note (
        self->builder,
        _ ("The last line has no line end; if the file was cut there, that line’s count is too low"));
  return TRUE;
}

static gboolean
check_stacks (const Folded *self, GError **error)
{
  if (self->n_stacks == 0)
    g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_EMPTY,
                         _ ("No line is a stack followed by a count"));
  else if (self->n_with_two_counts == self->n_stacks)
    g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED,
                         _ ("Every line ends in two counts, as in differential folded stacks; open the two "
                            "files that it was made from instead"));
  else
    return TRUE;
  return FALSE;
}

static gboolean
read_folded (FgLoad *load, FgReader *reader, GError **error)
{
  FgBuilder *builder = fg_load_add_builder (load);
  guint32 track = fg_builder_add_track (builder, fg_builder_add_thread (builder, NC_ ("name", "Stacks")),
                                        FG_LAYER_SAMPLES, FG_TRACK_SUMMARY);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (FgBucketEntry));
  g_autoptr (GString) last_stack = g_string_new (NULL);
  g_auto (FgVector) callers = FG_VECTOR_INIT (Caller);
  Folded self = { builder, fg_builder_get_root (builder, track), entries, last_stack, &callers };
  g_auto (FgLines) lines = { 0 };

  fg_lines_init (&lines, reader);
  while (fg_lines_next (&lines))
    if (!read_line (&self, &lines, error))
      return FALSE;
  if (!check_stacks (&self, error))
    return FALSE;

  fg_builder_add_bucket (builder, track, &(FgBucket){ .n_entries = entries->len },
                         &g_array_index (entries, FgBucketEntry, 0));
  fg_builder_warn (builder, self.n_bad,
                   _ ("Lines that are not a stack followed by a count were left out, the first at line %lu"),
                   (gulong) self.first_bad_line);
  fg_builder_warn (builder, self.total_weight >= EXACT_LIMIT,
                   _ ("The counts are so large that only their first 15 digits are exact"));
  fg_builder_note (builder,
                   _ ("Folded stacks have no times and state no unit; their counts are shown as samples"));
  return TRUE;
}

const FgLoader fg_folded_loader = {
  .id = "folded",
  .title = N_ ("Folded stacks"),
  .sniff = fg_folded_sniff,
  .read = read_folded,
};
