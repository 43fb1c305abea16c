#include "fg-function-roles.h"

#include <string.h>

#include "fg-frame-rule.h"

/* Only the start of a name is read, since a name can be of any length. */
#define LONGEST_NAME_READ 200
/* Stacks of system functions are shallow; this bounds the walk on a damaged or recursive one. */
#define MAX_SYSTEM_DEPTH 32

typedef struct
{
  FgFunctionRole role;
  const char *pattern;
} Rule;

static const Rule rules[] = {
  { FG_FUNCTION_SYSTEM,
    "^(linux:|pthread_|sem_|futex|epoll_|__|syscall|Atomics\\.|std::(this_thread|mutex|condition_variable)"
    "|(time|builtins|_thread|_io|_queue|io|os|posix|select|socket)\\.|(Nt|Zw|Rtl)[A-Z][a-z]"
    "|(ntdll|kernel32|KernelBase|libc|libpthread)\\b)"
    "|^((clock_)?nanosleep|u?sleep|Sleep(Ex)?|p?read(64|v)?|p?write(64|v)?|f(read|write|open|close|flush|"
    "sync)"
    "|fdatasync|open(at|64)?|close|ioctl|p?poll|select|recv(from|msg)?|send(to|msg)?|connect|sched_yield"
    "|m(un)?map|mem(cpy|move|set|cmp)|[mc]alloc|realloc|free|posix_fadvise|(Read|Write|Create)File[AW]?"
    "|WaitFor(Single|Multiple)Objects?(Ex)?|EnterCriticalSection|AcquireSRWLock\\w+|"
    "SleepConditionVariable\\w+)$"
    "|[(/\\\\](threading|queue|_base|selectors|contextlib)\\.py:" },
  { FG_FUNCTION_OPAQUE, "^(\\((program|root|unknown|native)\\)|\\[unknown\\])$" },
  { FG_FUNCTION_COLLECTOR, "(?i:garbage.?collect)|^(V8\\.GC|(Major|Minor)GC$|GC\\b|gc(\\.collect)?$)" },
  { FG_FUNCTION_MAY_WAIT,
    "(?i)wait|sleep|lock(?<!block)(?<!clock)|mutex|futex|semaphore|acquire|join|fence|barrier"
    "|schedule\\b|\\bidle" },
  { FG_FUNCTION_MAY_DO_IO, "(?i)read(?<!thread)(?<!spread)|write|load|save|flush|open|file|stream|fetch|"
                           "request|send|rec(v|eive)|sync|poll"
                           "|log(?!ic)|present|swap|submit" },
  { FG_FUNCTION_PREEMPTED, "^linux:schedule \\(pre-empted\\)$" },
};

static GRegex *const *
get_patterns (void)
{
  static GRegex *patterns[G_N_ELEMENTS (rules)];
  static gsize are_compiled;

  if (g_once_init_enter (&are_compiled))
    {
      for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
        patterns[i] = g_regex_new (rules[i].pattern, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
      g_once_init_leave (&are_compiled, TRUE);
    }
  return patterns;
}

/* A mark may be numbered, as in "Frame #12". */
static gboolean
marks_frames (const char *name, const char *frame_mark)
{
  if (frame_mark == NULL)
    return FALSE;

  g_autofree char *series = fg_dup_series_name (name);
  return strcmp (name, frame_mark) == 0 || (series != NULL && g_ascii_strcasecmp (series, frame_mark) == 0);
}

/* Returns: those of @wanted that @symbol has. */
static guint8
look_up (const FgSymbol *symbol, const char *frame_mark, guint wanted)
{
  gssize length = (gssize) strnlen (symbol->name, LONGEST_NAME_READ);
  guint roles = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    if ((wanted & rules[i].role) != 0
        && g_regex_match_full (get_patterns ()[i], symbol->name, length, 0, G_REGEX_MATCH_DEFAULT, NULL,
                               NULL))
      roles |= rules[i].role;
  if ((symbol->flags & FG_SYMBOL_GC) != 0)
    roles |= FG_FUNCTION_COLLECTOR;
  if (symbol->file != NULL && g_str_has_prefix (symbol->file, "node:"))
    roles |= FG_FUNCTION_SYSTEM;
  if ((wanted & FG_FUNCTION_FRAME) != 0 && marks_frames (symbol->name, frame_mark))
    roles |= FG_FUNCTION_FRAME;
  return (guint8) (roles & wanted);
}

/* Both arguments must outlive the result. */
FgFunctionRoles
fg_function_roles_make (const FgProfile *profile, const FgFrameSet *frames)
{
  return (FgFunctionRoles){ profile, frames->words->has_frame_rate ? frames->source : NULL,
                            g_new0 (FgKnownRoles, profile->n_symbols + 1) };
}

void
fg_function_roles_clear (FgFunctionRoles *self)
{
  g_clear_pointer (&self->roles, g_free);
}

/* @role: one or more. A track's root has none. */
gboolean
fg_node_has_role (FgFunctionRoles *self, guint32 node, FgFunctionRole role)
{
  guint32 symbol = self->profile->nodes[node].symbol;

  if (symbol == FG_NONE)
    return FALSE;

  FgKnownRoles *known = &self->roles[symbol];
  guint unknown = role & ~(guint) known->looked_up;
  if (unknown != 0)
    {
      known->held |= look_up (&self->profile->symbols[symbol], self->frame_mark, unknown);
      known->looked_up |= (guint8) unknown;
    }
  return (known->held & role) != 0;
}

/* Returns: the nearest function from @node up that is not the system's. A collection is its own owner,
 * whatever it interrupted. So is a system function that nothing but the frame's own slice calls. */
guint32
fg_node_get_owner (FgFunctionRoles *self, guint32 node)
{
  const FgCallNode *nodes = self->profile->nodes;
  guint32 owner = node;

  for (guint step = 0; step < MAX_SYSTEM_DEPTH && nodes[owner].depth > 0; step++, owner = nodes[owner].parent)
    if (!fg_node_has_role (self, owner, FG_FUNCTION_SYSTEM | FG_FUNCTION_OPAQUE)
        || fg_node_has_role (self, owner, FG_FUNCTION_COLLECTOR)
        || fg_node_has_role (self, nodes[owner].parent, FG_FUNCTION_FRAME))
      return owner;
  return node;
}
