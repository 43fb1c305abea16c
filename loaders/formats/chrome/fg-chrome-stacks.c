#include "fg-chrome-stacks.h"

#include <glib/gi18n.h>

typedef enum
{
  NODE_UNKNOWN, /* referred to, and never described */
  NODE_FUNCTION,
  NODE_ALIAS, /* another name for its parent */
} NodeKind;

typedef struct
{
  guint32 name; /* words */
  guint32 file;
  guint32 category;
  guint32 line;
  gboolean is_native; /* its category is the module that holds it */
  double hits;
} Function;

typedef struct
{
  NodeKind kind;
  Function function;
  guint32 parent;
  guint32 root;     /* of the track that it was last resolved for */
  guint32 resolved; /* FG_NONE while its callers are being looked up */
} Node;

typedef struct
{
  guint32 node;
  guint32 line;
  guint32 ticks;
} LineTicks;

void
fg_chrome_stacks_init (FgChromeStacks *self)
{
  *self = (FgChromeStacks){ .nodes = FG_VECTOR_INIT (Node), .line_ticks = FG_VECTOR_INIT (LineTicks) };
}

void
fg_chrome_stacks_clear (FgChromeStacks *self)
{
  fg_vector_clear (&self->nodes);
  fg_vector_clear (&self->line_ticks);
  fg_pair_map_clear (&self->ids);
}

static Node *
get_node (const FgChromeStacks *self, guint32 index)
{
  return &FG_VECTOR_AT (&self->nodes, Node, index);
}

static guint32
add_node (FgChromeStacks *self, NodeKind kind, guint32 parent)
{
  FG_VECTOR_PUSH (&self->nodes, Node) = (Node){ .kind = kind, .parent = parent, .root = FG_NONE };
  return (guint32) self->nodes.len - 1;
}

/* Returns: the node whose id is the string id @id. It may be described later. */
guint32
fg_chrome_stacks_find (FgChromeStacks *self, guint32 id)
{
  guint32 index = fg_pair_map_intern (&self->ids, id, 0, (guint32) self->nodes.len);

  return index < self->nodes.len ? index : add_node (self, NODE_UNKNOWN, FG_NONE);
}

static guint32
describe (FgChromeStacks *self, guint32 id, Function function, guint32 parent_id)
{
  guint32 parent = parent_id != FG_NONE ? fg_chrome_stacks_find (self, parent_id) : FG_NONE;
  guint32 index = fg_chrome_stacks_find (self, id);
  Node *node = get_node (self, index);

  node->kind = NODE_FUNCTION;
  node->function = function;
  if (parent != FG_NONE)
    node->parent = parent;
  return index;
}

void
fg_chrome_stacks_add_native (FgChromeStacks *self, guint32 id, guint32 parent_id, guint32 name,
                             guint32 module)
{
  describe (self, id, (Function){ .name = name, .category = module, .is_native = TRUE }, parent_id);
}

/* @first is the number that the format gives a file's first line. Returns: from 1; 0 for none. */
guint32
fg_chrome_read_line (FgJson *json, gint64 first)
{
  FgText text;

  fg_json_read (json, &text);

  gint64 line = fg_text_to_scaled (text, 0);
  return line >= first && line < G_MAXINT32 ? (guint32) (line - first + 1) : 0;
}

static void
read_function_member (FgChromeTrace *trace, FgJson *json, FgText key, gint64 first_line, Function *function)
{
  if (fg_text_is (key, "functionName"))
    function->name = fg_chrome_read_string_id (trace, json, FG_STRING_ID_EMPTY);
  else if (fg_text_is (key, "url"))
    function->file = fg_chrome_read_string_id (trace, json, FG_STRING_ID_EMPTY);
  else if (fg_text_is (key, "lineNumber"))
    function->line = fg_chrome_read_line (json, first_line);
  else if (fg_text_is (key, "hitCount"))
    function->hits = fg_json_read_double (json);
  else
    fg_json_skip (json);
}

/* The node's id may follow, so the entries get their node later. */
static void
read_line_ticks (FgChromeStacks *self, FgJson *json)
{
  for (gboolean is_array = fg_json_enter_array (json); is_array && fg_json_next_element (json);)
    {
      guint32 line = 0;
      double ticks = 0;
      FgText key;

      for (gboolean is_object = fg_json_enter_object (json); is_object && fg_json_next_member (json, &key);)
        if (fg_text_is (key, "line"))
          line = fg_chrome_read_line (json, 1);
        else if (fg_text_is (key, "ticks"))
          ticks = fg_json_read_double (json);
        else
          fg_json_skip (json);
      if (ticks >= 1 && ticks <= G_MAXUINT32)
        FG_VECTOR_PUSH (&self->line_ticks, LineTicks) = (LineTicks){ FG_NONE, line, (guint32) ticks };
    }
}

static void
read_node (FgChromeStacks *self, FgChromeTrace *trace, FgJson *json, FgVector *children)
{
  Function function = { 0 };
  guint32 id = FG_NONE;
  guint32 parent_id = FG_NONE;
  gsize first_ticks = self->line_ticks.len;
  FgText key;

  children->len = 0;
  while (fg_json_next_member (json, &key))
    if (fg_text_is (key, "id"))
      id = fg_chrome_read_string_id (trace, json, FG_NONE);
    else if (fg_text_is (key, "parent"))
      parent_id = fg_chrome_read_string_id (trace, json, FG_NONE);
    else if (fg_text_is (key, "children"))
      for (gboolean is_array = fg_json_enter_array (json); is_array && fg_json_next_element (json);)
        FG_VECTOR_PUSH (children, guint32) =
            fg_chrome_stacks_find (self, fg_chrome_read_string_id (trace, json, FG_NONE));
    else if (fg_text_is (key, "hitCount"))
      function.hits = fg_json_read_double (json);
    else if (fg_text_is (key, "positionTicks"))
      read_line_ticks (self, json);
    else if (!fg_text_is (key, "callFrame"))
      fg_json_skip (json);
    else if (fg_json_enter_object (json))
      while (fg_json_next_member (json, &key))
        read_function_member (trace, json, key, 0, &function);
  if (id == FG_NONE || json->status != FG_JSON_OK)
    return;

  guint32 index = describe (self, id, function, parent_id);
  for (gsize i = first_ticks; i < self->line_ticks.len; i++)
    FG_VECTOR_AT (&self->line_ticks, LineTicks, i).node = index;
  for (gsize i = 0; i < children->len; i++)
    get_node (self, FG_VECTOR_AT (children, guint32, i))->parent = index;
}

/* Takes V8's "nodes": a list, in which each names its children or its parent. */
void
fg_chrome_stacks_read_nodes (FgChromeStacks *self, FgChromeTrace *trace, FgJson *json)
{
  g_auto (FgVector) children = FG_VECTOR_INIT (guint32);

  if (fg_json_enter_array (json))
    while (fg_json_next_element (json))
      if (fg_json_enter_object (json))
        read_node (self, trace, json, &children);
}

/* Takes old V8's "head": a nested tree. A node's id may follow its children, so it becomes an alias. */
void
fg_chrome_stacks_read_head (FgChromeStacks *self, FgChromeTrace *trace, FgJson *json)
{
  guint32 node = fg_json_enter_object (json) ? add_node (self, NODE_FUNCTION, FG_NONE) : FG_NONE;
  gboolean is_in_children = FALSE;
  FgText key;

  while (node != FG_NONE)
    if (is_in_children)
      {
        is_in_children = fg_json_next_element (json);
        if (is_in_children && fg_json_enter_object (json))
          {
            node = add_node (self, NODE_FUNCTION, node);
            is_in_children = FALSE;
          }
      }
    else if (!fg_json_next_member (json, &key))
      {
        node = get_node (self, node)->parent;
        is_in_children = TRUE;
      }
    else if (fg_text_is (key, "children"))
      is_in_children = fg_json_enter_array (json);
    else if (fg_text_is (key, "id"))
      {
        guint32 alias = fg_chrome_stacks_find (self, fg_chrome_read_string_id (trace, json, FG_NONE));

        *get_node (self, alias) = (Node){ .kind = NODE_ALIAS, .parent = node, .root = FG_NONE };
      }
    else
      read_function_member (trace, json, key, 1, &get_node (self, node)->function);
}

/* Hermes names a frame "function(url:line:column)" by its call site, which would split the function. */
static void
split_call_site (FgChromeTrace *trace, Function *function, guint32 line)
{
  g_autofree char *name = g_strdup (fg_chrome_get_text (trace, function->name));
  char *open = strchr (name, '(');

  if (open == NULL || !g_str_has_suffix (open, ")"))
    return;
  open[strlen (open) - 1] = '\0';
  for (int i = 0; i < 2; i++)
    {
      char *colon = strrchr (open, ':');

      if (colon == NULL || colon[1] == '\0' || colon[1 + strspn (colon + 1, "0123456789")] != '\0')
        return;
      *colon = '\0';
    }
  *open = '\0';
  function->name = fg_string_ids_add_string (&trace->string_ids, name);
  function->file = fg_string_ids_add_string (&trace->string_ids, open + 1);
  function->line = line;
}

static void
read_frame (FgChromeStacks *self, FgChromeTrace *trace, FgJson *json, guint32 id)
{
  Function function = { 0 };
  guint32 parent_id = FG_NONE;
  guint32 line = FG_NONE;
  FgText key;

  while (fg_json_next_member (json, &key))
    if (fg_text_is (key, "name"))
      function.name = fg_chrome_read_string_id (trace, json, FG_STRING_ID_EMPTY);
    else if (fg_text_is (key, "category"))
      function.category = fg_chrome_read_string_id (trace, json, FG_STRING_ID_EMPTY);
    else if (fg_text_is (key, "parent"))
      parent_id = fg_chrome_read_string_id (trace, json, FG_NONE);
    else if (fg_text_is (key, "funcLine"))
      line = fg_chrome_read_line (json, 1);
    else
      fg_json_skip (json);
  if (line != FG_NONE)
    split_call_site (trace, &function, line);
  if (json->status == FG_JSON_OK)
    describe (self, id, function, parent_id);
}

/* Takes "stackFrames": an object of frames by id. */
void
fg_chrome_stacks_read_frames (FgChromeStacks *self, FgChromeTrace *trace, FgJson *json)
{
  FgText key;

  if (!fg_json_enter_object (json))
    return;
  while (fg_json_next_member (json, &key))
    {
      guint32 id = fg_string_ids_add (&trace->string_ids, key);

      if (fg_json_enter_object (json))
        read_frame (self, trace, json, id);
    }
}

/* @haxe_names: (transfer none) (nullable) */
void
fg_chrome_resolver_init (FgChromeResolver *self, FgChromeTrace *trace, FgHaxeNames *haxe_names)
{
  *self = (FgChromeResolver){ .trace = trace,
                              .haxe_names = haxe_names,
                              .symbols = FG_VECTOR_INIT (guint32),
                              .path = FG_VECTOR_INIT (guint32) };
}

/* Reports what could not be resolved, and frees the rest. */
void
fg_chrome_resolver_finish (FgChromeResolver *self)
{
  fg_builder_warn (self->trace->builder, self->n_unknown,
                   _ ("A stack names a node that the profile lacks, and was ended there"));
  fg_builder_warn (self->trace->builder, self->n_loops,
                   _ ("A stack names itself as its own caller, and was cut there"));
  fg_pair_map_clear (&self->places);
  fg_pair_map_clear (&self->source_lines);
  fg_pair_map_clear (&self->line_stacks);
  fg_pair_map_clear (&self->symbol_slots);
  fg_vector_clear (&self->symbols);
  fg_vector_clear (&self->path);
}

static guint32
add_symbol (const FgChromeResolver *self, const Function *function)
{
  const FgChromeTrace *trace = self->trace;
  const char *name =
      function->name != FG_STRING_ID_EMPTY ? fg_chrome_get_text (trace, function->name) : "(anonymous)";
  FgSymbol symbol = { .name = name,
                      .file = fg_chrome_get_text (trace, function->file),
                      .group = fg_chrome_get_text (trace, function->category),
                      .line = function->line,
                      .flags = fg_chrome_is_collection (name) ? FG_SYMBOL_GC : 0 };

  if (strcmp (name, "(root)") == 0 || strcmp (name, "(idle)") == 0)
    return FG_NONE;
  return self->haxe_names != NULL ? fg_haxe_names_add (self->haxe_names, name, symbol.file)
                                  : fg_builder_add_symbol (trace->builder, &symbol);
}

/* Returns: FG_NONE for a node that is not a function. Only a native function is told apart by its category.
 */
static guint32
get_symbol (FgChromeResolver *self, const Function *function)
{
  guint32 place = function->is_native ? fg_pair_map_number (&self->places, function->category, FG_NONE)
                                      : fg_pair_map_number (&self->places, function->file, function->line);
  guint32 slot = fg_pair_map_intern (&self->symbol_slots, function->name, place, (guint32) self->symbols.len);

  if (slot == self->symbols.len)
    FG_VECTOR_PUSH (&self->symbols, guint32) = add_symbol (self, function);
  return FG_VECTOR_AT (&self->symbols, guint32, slot);
}

/* Returns: the builder's node for the stack that ends in @leaf, below a track's @root. */
guint32
fg_chrome_resolve (FgChromeResolver *self, FgChromeStacks *stacks, guint32 leaf, guint32 root)
{
  guint32 resolved = root;

  for (guint32 index = leaf; index != FG_NONE;)
    {
      Node *node = get_node (stacks, index);

      if (node->root == root)
        {
          self->n_loops += node->resolved == FG_NONE;
          resolved = node->resolved != FG_NONE ? node->resolved : root;
          break;
        }
      self->n_unknown += node->kind == NODE_UNKNOWN;
      node->root = root;
      node->resolved = FG_NONE;
      FG_VECTOR_PUSH (&self->path, guint32) = index;
      index = node->kind != NODE_UNKNOWN ? node->parent : FG_NONE;
    }
  for (; self->path.len > 0; self->path.len--)
    {
      Node *node = get_node (stacks, FG_VECTOR_AT (&self->path, guint32, self->path.len - 1));
      guint32 symbol = node->kind == NODE_FUNCTION ? get_symbol (self, &node->function) : FG_NONE;

      if (symbol != FG_NONE)
        resolved = fg_builder_add_node (self->trace->builder, resolved, symbol);
      node->resolved = resolved;
    }
  return resolved;
}

/* Returns: the builder's source line for @line of @node's function, or FG_NONE if it has no such place. */
static guint32
get_source_line (FgChromeResolver *self, const Node *node, guint32 line)
{
  if (line == 0 || node->kind != NODE_FUNCTION || node->function.file == FG_STRING_ID_EMPTY)
    return FG_NONE;

  guint32 symbol = get_symbol (self, &node->function);
  if (symbol == FG_NONE)
    return FG_NONE;

  gsize n_known = self->source_lines.count;
  guint32 index = fg_pair_map_number (&self->source_lines, symbol, line);
  if (index == n_known)
    fg_builder_add_source_line (self->trace->builder, symbol,
                                fg_chrome_get_text (self->trace, node->function.file), line);
  return index;
}

/* @leaf must have been resolved. Returns: the detail of a sample of it that was at @line. */
guint32
fg_chrome_resolve_line (FgChromeResolver *self, const FgChromeStacks *stacks, guint32 leaf, guint32 line)
{
  const Node *node = get_node (stacks, leaf);
  guint32 index = fg_pair_map_lookup (&self->line_stacks, node->resolved, line);
  guint32 source_line = index == FG_NONE ? get_source_line (self, node, line) : FG_NONE;

  if (source_line != FG_NONE)
    {
      index = fg_builder_add_line_stack (self->trace->builder,
                                         &(FgLineStack){ FG_NONE, node->resolved, source_line, 0 });
      fg_pair_map_intern (&self->line_stacks, node->resolved, line, index);
    }
  return index != FG_NONE ? FG_DETAIL_SOURCE_LINE | index : 0;
}

/* Adds the ticks by line of each node that has been resolved. */
void
fg_chrome_resolve_line_ticks (FgChromeResolver *self, const FgChromeStacks *stacks)
{
  for (gsize i = 0; i < stacks->line_ticks.len; i++)
    {
      LineTicks entry = FG_VECTOR_AT (&stacks->line_ticks, LineTicks, i);
      const Node *node = entry.node != FG_NONE ? get_node (stacks, entry.node) : NULL;
      guint32 line =
          node != NULL && node->root != FG_NONE ? get_source_line (self, node, entry.line) : FG_NONE;

      if (line != FG_NONE)
        fg_builder_add_line_stack (self->trace->builder,
                                   &(FgLineStack){ FG_NONE, node->resolved, line, entry.ticks });
    }
}

/* Adds an FgBucketEntry with the hit count of each node that has one, unless it is idle.
 * Returns: the sum of all counts. */
double
fg_chrome_resolve_hits (FgChromeResolver *self, FgChromeStacks *stacks, guint32 root, FgVector *entries)
{
  double n_hits = 0;

  for (guint32 i = 0; i < stacks->nodes.len; i++)
    {
      double hits = get_node (stacks, i)->function.hits;

      if (!(hits >= 1 && hits <= G_MAXUINT32))
        continue;

      FgBucketEntry entry = FG_BUCKET_ENTRY_INIT (fg_chrome_resolve (self, stacks, i, root));
      entry.samples = hits;
      n_hits += hits;
      if (entry.node != root)
        FG_VECTOR_PUSH (entries, FgBucketEntry) = entry;
    }
  return n_hits;
}
