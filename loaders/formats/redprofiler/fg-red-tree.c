/* The two trees of mod, file and function: the whole capture's, and that of the spikes. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-red-capture.h"

#define LUA_PREFIX "cet:"
#define WRAPPER "wrapper"
/* Times are written to the microsecond. */
#define ROUNDING_NS 1e3

/* The mod, file and function of a row. Text is interned, and NULL where the row does not go that deep. */
typedef struct
{
  const char *mod;
  const char *file;
  const char *class_name;
  const char *function; /* as the table spells it */
  guint32 line;
} Place;

typedef struct
{
  FgRedCapture *capture;
  FgBuilder *builder;
  GHashTable *functions;  /* "mod\nname" to the GArray of Places that have them */
  GHashTable *containers; /* "mod\nfile" of those whose inclusive time is yet to be stated */
  GHashTable *wrappers;   /* see note_wrapper() */
} Trees;

static gboolean
is_lua (const char *mod)
{
  return mod != NULL && (g_str_equal (mod, "CET") || g_str_has_prefix (mod, LUA_PREFIX));
}

static const char *
intern_lua_file (FgBuilder *builder, const char *mod, const char *source)
{
  g_autofree char *path =
      g_strdelimit (g_strconcat ("/", source + (*source == '@' ? 1 : 0), NULL), "\\", '/');
  g_autofree char *folder = g_strconcat ("/mods/", mod, "/", NULL);
  g_autofree char *lower_path = g_ascii_strdown (path, -1);
  g_autofree char *lower_folder = g_ascii_strdown (folder, -1);
  const char *found = strstr (lower_path, lower_folder);

  return fg_builder_intern (builder, found != NULL ? path + (found - lower_path) + strlen (folder) : path + 1,
                            -1);
}

static const char *
intern_cell (FgBuilder *builder, const FgRedSheet *sheet, gsize row, FgRedRole role)
{
  const char *text = fg_red_sheet_get_text (sheet, row, role);

  return *text != '\0' ? fg_builder_intern (builder, text, -1) : NULL;
}

static Place
read_place (FgBuilder *builder, FgRedSheet *sheet, gsize row)
{
  Place place = { .mod = intern_cell (builder, sheet, row, FG_RED_MOD) };
  gboolean is_cet = sheet->kind == FG_RED_CET_MODS || sheet->kind == FG_RED_CET_FUNCTIONS;

  if (is_cet && !is_lua (place.mod))
    {
      g_autofree char *mod = place.mod != NULL ? g_strconcat (LUA_PREFIX, place.mod, NULL) : g_strdup ("CET");

      place.mod = fg_builder_intern (builder, mod, -1);
    }
  if (sheet->kind == FG_RED_MODS || sheet->kind == FG_RED_CET_MODS)
    return place;
  place.file = intern_cell (builder, sheet, row, FG_RED_FILE);
  if (place.file != NULL && place.mod != NULL && g_str_has_prefix (place.mod, LUA_PREFIX))
    place.file = intern_lua_file (builder, place.mod + strlen (LUA_PREFIX), place.file);
  if (sheet->kind == FG_RED_FILES)
    return place;

  double line = fg_red_sheet_get_number (sheet, row, FG_RED_LINE);
  place.line = line >= 1 && line <= G_MAXINT32 ? (guint32) line : 0;
  place.function = intern_cell (builder, sheet, row, FG_RED_FUNCTION);
  if (place.function != NULL)
    place.class_name = intern_cell (builder, sheet, row, FG_RED_CLASS);
  if (place.function == NULL && place.file != NULL)
    {
      g_autofree char *name = g_strdup_printf ("%s:%u", place.file, place.line);

      place.function = place.line > 0 ? fg_builder_intern (builder, name, -1) : place.file;
    }
  return place;
}

static gboolean
is_nowhere (const Place *place)
{
  return place->mod == NULL && place->file == NULL && place->function == NULL;
}

static const char *
get_family (const char *mod)
{
  if (is_lua (mod))
    return "CET";
  return g_strcmp0 (mod, "Vanilla") == 0 ? "Vanilla" : "RedScript";
}

/* Returns: (transfer full): "Class::Function;Parameters", or less for a free function. */
static char *
dup_full_name (const Place *place)
{
  if (place->class_name == NULL || strstr (place->function, "::") != NULL)
    return g_strdup (place->function);
  return g_strconcat (place->class_name, "::", place->function, NULL);
}

/* The compiler calls a method that wraps another "wrapper$211781", with a number that changes whenever
 * the installed scripts do.
 * Returns: (transfer full) (nullable): "Class::wrapper:LINE", if @place is a wrapper with a file and line. */
static char *
dup_lasting_name (const Place *place)
{
  if (place->function == NULL || place->file == NULL || place->line == 0)
    return NULL;

  g_autofree char *name = dup_full_name (place);
  const char *wrapper = strstr (name, WRAPPER "$");
  if (wrapper == NULL || (wrapper > name && wrapper[-1] != ':'))
    return NULL;

  const char *number = wrapper + strlen (WRAPPER "$");
  const char *rest = number + strspn (number, "0123456789");
  if (rest == number || (*rest != '\0' && *rest != ';'))
    return NULL;
  return g_strdup_printf ("%.*s" WRAPPER ":%u%s", (int) (wrapper - name), name, place->line, rest);
}

static char *
dup_wrapper_key (const Place *place, const char *lasting_name)
{
  return g_strjoin ("\n", place->mod != NULL ? place->mod : "", place->file, lasting_name, NULL);
}

/* Records which wrapper has a lasting name: its own name, or NULL if two would share it. */
static void
note_wrapper (Trees *self, const Place *place)
{
  g_autofree char *name = dup_lasting_name (place);
  gpointer owner = NULL;

  if (name == NULL)
    return;

  char *key = dup_wrapper_key (place, name);
  gboolean is_shared =
      g_hash_table_lookup_extended (self->wrappers, key, NULL, &owner) && owner != place->function;
  g_hash_table_insert (self->wrappers, key, is_shared ? NULL : (gpointer) place->function);
}

/* Returns: (transfer full) (nullable): the name to show. A wrapper keeps its number where nothing else tells
 * it from another. */
static char *
dup_function_name (const Trees *self, const Place *place)
{
  g_autofree char *name = dup_lasting_name (place);
  g_autofree char *key = name != NULL ? dup_wrapper_key (place, name) : NULL;

  if (key != NULL && g_hash_table_lookup (self->wrappers, key) == place->function)
    return g_steal_pointer (&name);
  return place->function != NULL ? dup_full_name (place) : NULL;
}

/* Returns: the node of the deepest part of @place. All above it are containers; it has @flags. */
static guint32
add_path (Trees *self, guint32 node, const Place *place, guint32 flags)
{
  const char *family = get_family (place->mod);
  g_autofree char *function = dup_function_name (self, place);
  const FgSymbol levels[] = {
    { place->mod, NULL, place->mod, family, 0,
      place->file != NULL || place->function != NULL ? FG_SYMBOL_CONTAINER : flags },
    { place->file, place->file, place->mod, family, 0,
      place->function != NULL ? FG_SYMBOL_CONTAINER : flags },
    { function, place->file, place->mod, family, place->line, flags },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (levels); i++)
    if (levels[i].name != NULL)
      node = fg_builder_add_node (self->builder, node, fg_builder_add_symbol (self->builder, &levels[i]));
  return node;
}

static FgBucketEntry
read_entry (FgRedSheet *sheet, gsize row)
{
  FgBucketEntry entry = FG_BUCKET_ENTRY_INIT (FG_NONE);

  entry.calls = fg_red_sheet_get_number (sheet, row, FG_RED_CALLS);
  entry.self_ns = fg_red_sheet_get_number (sheet, row, FG_RED_SELF);
  entry.total_ns = fg_red_sheet_get_number (sheet, row, FG_RED_TOTAL);
  entry.max_ns = fg_red_sheet_get_number (sheet, row, FG_RED_MAX);
  entry.main_ns = fg_red_sheet_get_number (sheet, row, FG_RED_MAIN);
  entry.worker_ns = fg_red_sheet_get_number (sheet, row, FG_RED_WORKER);
  entry.gc_ns = fg_red_sheet_get_number (sheet, row, FG_RED_GC);
  return entry;
}

/* RedProfiler's longest call is of exclusive time, so the mean must be too. No maximum is below its mean,
 * though rounding writes that of a short function as 0.000.
 * Returns: whether the stated maximum was possible. */
static gboolean
set_mean (FgBucketEntry *entry)
{
  entry->mean_ns = fg_ratio (entry->self_ns, entry->calls);

  double shortfall_ns = entry->mean_ns - entry->max_ns;
  if (shortfall_ns > 0)
    entry->max_ns = entry->mean_ns;
  return isnan (shortfall_ns) || shortfall_ns <= ROUNDING_NS;
}

static char *
dup_key (const char *mod, const char *name)
{
  return g_strconcat (mod != NULL ? mod : "", "\n", name, NULL);
}

static void
add_namesake (Trees *self, const char *name, const Place *place)
{
  g_autofree char *key = dup_key (place->mod, name);
  GArray *namesakes = g_hash_table_lookup (self->functions, key);

  if (namesakes == NULL)
    {
      namesakes = g_array_new (FALSE, FALSE, sizeof (Place));
      g_hash_table_insert (self->functions, g_steal_pointer (&key), namesakes);
    }
  g_array_append_val (namesakes, *place);
}

static void
remember (Trees *self, const Place *place)
{
  if (place->file != NULL || place->function != NULL)
    g_hash_table_add (self->containers, dup_key (place->mod, NULL));
  if (place->function == NULL)
    return;
  if (place->file != NULL)
    g_hash_table_add (self->containers, dup_key (place->mod, place->file));

  g_autofree char *full_name = dup_full_name (place);
  add_namesake (self, place->function, place);
  if (!g_str_equal (full_name, place->function))
    add_namesake (self, full_name, place);
}

typedef enum
{
  ALL_ROWS,
  LUA_ROWS,
  OTHER_ROWS,
} RowChoice;

static void
add_rows (Trees *self, FgRedSheet *sheet, RowChoice choice, guint32 root, FgVector *entries)
{
  if (sheet == NULL)
    return;

  g_autofree Place *places = g_new (Place, sheet->n_rows);
  g_autoptr (GHashTable) nodes = g_hash_table_new (NULL, NULL);
  guint64 n_repeats = 0;
  guint64 n_low_maxima = 0;

  for (gsize row = 0; row < sheet->n_rows; row++)
    {
      places[row] = read_place (self->builder, sheet, row);
      note_wrapper (self, &places[row]);
    }
  for (gsize row = 0; row < sheet->n_rows; row++)
    {
      const Place *place = &places[row];
      FgBucketEntry entry = read_entry (sheet, row);

      if (choice == (is_lua (place->mod) ? OTHER_ROWS : LUA_ROWS))
        continue;
      if (is_nowhere (place) || isnan (entry.self_ns))
        {
          fg_red_sheet_skip (sheet, row);
          continue;
        }
      if (!set_mean (&entry))
        n_low_maxima++;
      entry.node = add_path (self, root, place, 0);
      FG_VECTOR_PUSH (entries, FgBucketEntry) = entry;
      if (g_hash_table_add (nodes, GUINT_TO_POINTER (entry.node)))
        remember (self, place);
      else
        n_repeats++;
    }
  fg_builder_warn (self->builder, n_low_maxima,
                   _ ("A longest call in %s is shorter than the mean call, and was raised to it"),
                   sheet->name);
  fg_builder_warn (self->builder, n_repeats,
                   _ ("A row of %s repeats an earlier one’s name, and was added to it; the table may hold "
                      "several captures"),
                   sheet->name);
}

/* Inclusive times overlap, so a container has only the one that its own row states. */
static void
add_inclusive_times (Trees *self, FgRedSheet *sheet, guint32 root, FgVector *entries)
{
  for (gsize row = 0; fg_red_sheet_has (sheet, FG_RED_TOTAL) && row < sheet->n_rows; row++)
    {
      Place place = read_place (self->builder, sheet, row);
      g_autofree char *key = dup_key (place.mod, place.file);

      if (is_nowhere (&place) || (sheet->kind == FG_RED_FILES && place.file == NULL)
          || !g_hash_table_remove (self->containers, key))
        continue;

      FgBucketEntry entry = FG_BUCKET_ENTRY_INIT (add_path (self, root, &place, FG_SYMBOL_CONTAINER));
      entry.total_ns = fg_red_sheet_get_number (sheet, row, FG_RED_TOTAL);
      FG_VECTOR_PUSH (entries, FgBucketEntry) = entry;
    }
}

static FgRedSheet *
prefer (FgRedSheet *finer, FgRedSheet *coarser)
{
  return finer != NULL && finer->n_rows > 0 ? finer : coarser;
}

static gboolean
has_lua_rows (const FgRedSheet *sheet)
{
  for (gsize row = 0; sheet != NULL && row < sheet->n_rows; row++)
    if (is_lua (fg_red_sheet_get_text (sheet, row, FG_RED_MOD)))
      return TRUE;
  return FALSE;
}

/* The files state the same time at different depths, so each language's time comes only from its most
 * detailed file. */
static void
add_summary (Trees *self)
{
  FgRedSheet **sheets = self->capture->sheets;
  FgRedSheet *scripts =
      prefer (sheets[FG_RED_FUNCTIONS], prefer (sheets[FG_RED_FILES], prefer (sheets[FG_RED_MODS], NULL)));
  gboolean has_lua_functions = scripts == sheets[FG_RED_FUNCTIONS] && has_lua_rows (scripts);
  FgRedSheet *lua = prefer (sheets[FG_RED_CET_FUNCTIONS],
                            has_lua_functions ? NULL : prefer (sheets[FG_RED_CET_MODS], NULL));
  guint32 track =
      fg_builder_add_track (self->builder, self->capture->summary_thread, FG_LAYER_SLICES, FG_TRACK_SUMMARY);
  guint32 root = fg_builder_get_root (self->builder, track);
  g_auto (FgVector) entries = FG_VECTOR_INIT (FgBucketEntry);

  add_rows (self, scripts, lua != NULL ? OTHER_ROWS : ALL_ROWS, root, &entries);
  add_rows (self, lua, ALL_ROWS, root, &entries);
  if (lua == NULL && !has_lua_rows (scripts))
    add_rows (self, sheets[FG_RED_MODS], LUA_ROWS, root, &entries);
  add_inclusive_times (self, sheets[FG_RED_CET_MODS], root, &entries);
  add_inclusive_times (self, sheets[FG_RED_MODS], root, &entries);
  add_inclusive_times (self, sheets[FG_RED_FILES], root, &entries);
  if (lua != NULL && has_lua_rows (scripts))
    /* Translators: each %s is a file; CET is Cyber Engine Tweaks */
    fg_builder_note (self->builder, _ ("The CET rows of %s are taken to repeat %s, and are counted once"),
                     scripts->name, lua->name);

  FgRange extent = self->capture->extent;
  FgBucket bucket = { .start_ns = extent.start_ns, .end_ns = extent.end_ns, .n_entries = entries.len };
  if (entries.len > 0)
    fg_builder_add_bucket (self->builder, track, &bucket, entries.data);
}

/* A spike may name a function without its class, file or line. They are filled in if only one function fits.
 */
static void
complete_place (const Trees *self, Place *place)
{
  g_autofree char *key = dup_key (place->mod, place->function);
  const GArray *namesakes = g_hash_table_lookup (self->functions, key);
  const Place *match = NULL;

  for (guint i = 0; namesakes != NULL && i < namesakes->len; i++)
    {
      const Place *known = &g_array_index (namesakes, Place, i);

      if ((place->file != NULL && place->file != known->file)
          || (place->class_name != NULL && known->class_name != NULL
              && place->class_name != known->class_name)
          || (place->line != 0 && place->line != known->line))
        continue;
      if (match != NULL)
        return;
      match = known;
    }
  if (match != NULL)
    *place = *match;
}

static guint
find_frame_by_stamp (const GArray *frames, double stamp)
{
  const FgRedFrame *all = (gconstpointer) frames->data;
  guint low = 0;
  guint high = frames->len - 1;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (stamp > (all[middle].stamp + all[middle + 1].stamp) / 2)
        low = middle + 1;
      else
        high = middle;
    }

  /* A stamp far outside the frames has no frame, though one of them is nearest. */
  double reach = (double) (all[low].range.end_ns - all[low].range.start_ns + FG_MS);
  gboolean is_inside = stamp >= all[0].stamp && stamp <= all[frames->len - 1].stamp;
  return is_inside || fabs (stamp - all[low].stamp) <= reach ? low : FG_NONE;
}

/* Returns: (transfer full): each frame's index + 1, by its key. */
static GHashTable *
index_frames (GArray *frames)
{
  GHashTable *by_key = g_hash_table_new (g_double_hash, g_double_equal);

  for (guint i = 0; i < frames->len; i++)
    if (!isnan (g_array_index (frames, FgRedFrame, i).key))
      g_hash_table_insert (by_key, &g_array_index (frames, FgRedFrame, i).key, GUINT_TO_POINTER (i + 1));
  return by_key;
}

static guint
find_frame (const GArray *frames, GHashTable *by_key, FgRedSheet *sheet, gsize row)
{
  double key = fg_red_sheet_get_number (sheet, row, FG_RED_FRAME);

  if (isnan (key) || g_hash_table_size (by_key) == 0)
    return find_frame_by_stamp (frames, fg_red_sheet_get_number (sheet, row, FG_RED_TIME));

  guint found = GPOINTER_TO_UINT (g_hash_table_lookup (by_key, &key));
  return found > 0 ? found - 1 : FG_NONE;
}

typedef struct
{
  guint frame;
  FgBucketEntry entry;
} SpikeRow;

static gint
compare_spike_rows (gconstpointer first, gconstpointer second)
{
  return FG_COMPARE (((const SpikeRow *) first)->frame, ((const SpikeRow *) second)->frame);
}

static void
add_spike_buckets (Trees *self, guint32 track, const GArray *rows)
{
  for (guint next = 0; next < rows->len;)
    {
      g_auto (FgVector) entries = FG_VECTOR_INIT (FgBucketEntry);
      guint frame = g_array_index (rows, SpikeRow, next).frame;
      FgRange range = g_array_index (self->capture->frames, FgRedFrame, frame).range;

      for (; next < rows->len && g_array_index (rows, SpikeRow, next).frame == frame; next++)
        FG_VECTOR_PUSH (&entries, FgBucketEntry) = g_array_index (rows, SpikeRow, next).entry;

      FgBucket bucket = { .start_ns = range.start_ns, .end_ns = range.end_ns, .n_entries = entries.len };
      fg_builder_add_bucket (self->builder, track, &bucket, entries.data);
    }
}

/* The capture charges a collection to the Lua function that it interrupted. This node has no figures, so the
 * tables stay as the capture states them; it is there to be named as a hitch's cause. */
static void
add_collector (FgBuilder *builder, guint32 interrupted)
{
  const FgSymbol collector = { .name = "Lua collection", .family = "CET", .flags = FG_SYMBOL_GC };

  fg_builder_add_node (builder, interrupted, fg_builder_add_symbol (builder, &collector));
}

static void
add_spikes (Trees *self, FgRedSheet *sheet)
{
  g_autoptr (GHashTable) by_key = index_frames (self->capture->frames);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (SpikeRow));
  guint32 track =
      fg_builder_add_track (self->builder, self->capture->spike_thread, FG_LAYER_SLICES, FG_TRACK_BUCKETED);

  fg_builder_set_partial (self->builder, track);
  for (gsize row = 0; row < sheet->n_rows; row++)
    {
      Place place = read_place (self->builder, sheet, row);
      SpikeRow spike = { find_frame (self->capture->frames, by_key, sheet, row), read_entry (sheet, row) };

      if (spike.frame == FG_NONE || is_nowhere (&place) || isnan (spike.entry.self_ns))
        {
          fg_red_sheet_skip (sheet, row);
          continue;
        }
      complete_place (self, &place);
      spike.entry.node = add_path (self, fg_builder_get_root (self->builder, track), &place, 0);
      if (is_lua (place.mod))
        add_collector (self->builder, spike.entry.node);
      g_array_append_val (rows, spike);
    }
  g_array_sort (rows, compare_spike_rows);
  add_spike_buckets (self, track, rows);
}

static guint32
add_function_symbol (Trees *self, const Place *place)
{
  g_autofree char *name = dup_function_name (self, place);

  return fg_builder_add_symbol (
      self->builder, &(FgSymbol){ name, place->file, place->mod, get_family (place->mod), place->line });
}

/* Tells each mod's series of live objects which of its functions kept the most, by memory.csv. */
static void
add_allocators (Trees *self, FgRedSheet *sheet)
{
  g_autoptr (GHashTable) most_kept = g_hash_table_new_full (NULL, NULL, NULL, g_free); /* by interned mod */
  double most_of_all = 0;

  for (gsize row = 0; row < sheet->n_rows; row++)
    {
      double kept = fg_red_sheet_get_number (sheet, row, FG_RED_ALIVE);
      Place place = read_place (self->builder, sheet, row);
      const double *most = g_hash_table_lookup (most_kept, place.mod);

      if (place.mod == NULL || place.function == NULL || isnan (kept) || kept <= (most != NULL ? *most : 0))
        continue;
      g_hash_table_insert (most_kept, (gpointer) place.mod, g_memdup2 (&kept, sizeof kept));
      complete_place (self, &place);

      guint32 symbol = add_function_symbol (self, &place);
      g_autofree char *series = g_strconcat (place.mod, ": ", FG_RED_LIVE_OBJECTS, NULL);
      fg_builder_set_allocator (self->builder, series, symbol);
      if (kept > most_of_all)
        fg_builder_set_allocator (self->builder, FG_RED_ALL_LIVE_OBJECTS, symbol);
      most_of_all = fmax (most_of_all, kept);
    }
}

/* Call after fg_red_add_timeline(), as spikes lie on frames. */
void
fg_red_add_tracks (FgRedCapture *self)
{
  g_autoptr (GHashTable) functions =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) containers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) wrappers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Trees trees = { self, self->builder, functions, containers, wrappers };

  add_summary (&trees);
  if (self->sheets[FG_RED_TIMELINE] != NULL && fg_red_sheet_has (self->sheets[FG_RED_MEMORY], FG_RED_ALIVE))
    add_allocators (&trees, self->sheets[FG_RED_MEMORY]);
  if (self->sheets[FG_RED_SPIKES] != NULL && self->frames->len > 0)
    add_spikes (&trees, self->sheets[FG_RED_SPIKES]);
  else if (self->sheets[FG_RED_SPIKES] != NULL)
    fg_builder_note (self->builder,
                     _ ("The capture has no frames, so its spikes are shown only under Raw Files"));
}
