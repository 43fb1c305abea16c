/* The format has no frame event, so frames come from the marks that known producers write.
 * Most can be found by name alone, which the builder's rules do; the rest are gathered here. */
#include "fg-chrome-trace.h"
#include "fg-self-trace.h"

typedef enum
{
  MARK_DRAW_FRAME,
  MARK_BEGIN_FRAME,
  MARK_STEP,
} MarkKind;

typedef struct
{
  MarkKind kind;
  guint32 thread;
  guint32 layer_tree; /* a string id. One compositor thread draws several pages, each at its own pace. */
  gint64 time_ns;
  gint64 length_ns; /* FG_NO_TIME in an instant */
  gint64 number;
} Mark;

struct _FgChromeFrames
{
  GArray *marks;
};

FgChromeFrames *
fg_chrome_frames_new (void)
{
  FgChromeFrames *self = g_new (FgChromeFrames, 1);

  self->marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  return self;
}

void
fg_chrome_frames_free (FgChromeFrames *self)
{
  g_array_unref (self->marks);
  g_free (self);
}

/* Looks at an instant, or at a complete slice with a watched name. */
void
fg_chrome_note_frame_mark (FgChromeTrace *trace, const FgChromeEvent *event)
{
  const char *name = fg_chrome_get_text (trace, event->name);
  Mark mark = { MARK_STEP, event->thread->id, FG_NONE, event->time_ns, FG_NO_TIME, FG_NO_TIME };

  if (event->phase == 'X')
    {
      /* PyTorch repeats its steps on the GPU's lanes. */
      if (!g_str_has_prefix (name, FG_CHROME_STEP_PREFIX)
          || g_str_has_prefix (fg_chrome_get_text (trace, event->category), "gpu_"))
        return;
      name += strlen (FG_CHROME_STEP_PREFIX);
      mark.length_ns = event->length_ns;
      mark.number = fg_text_to_scaled ((FgText){ name, strlen (name) }, 0);
    }
  else if (strcmp (name, "DrawFrame") == 0 || strcmp (name, "BeginFrame") == 0)
    {
      g_auto (FgJson) args = { 0 };

      mark.kind = name[0] == 'D' ? MARK_DRAW_FRAME : MARK_BEGIN_FRAME;
      if (fg_chrome_enter_args (trace, event, &args) && fg_json_find_member (&args, "layerTreeId"))
        mark.layer_tree = fg_chrome_read_string_id (trace, &args, FG_NONE);
    }
  else
    return;
  g_array_append_val (trace->frames->marks, mark);
}

static gint
compare_series (const Mark *a, const Mark *b)
{
  if (a->kind != b->kind)
    return FG_COMPARE (a->kind, b->kind);
  return a->thread != b->thread ? FG_COMPARE (a->thread, b->thread)
                                : FG_COMPARE (a->layer_tree, b->layer_tree);
}

static gint
compare_marks (gconstpointer first, gconstpointer second)
{
  const Mark *a = first;
  const Mark *b = second;
  gint order = compare_series (a, b);

  return order != 0 ? order : FG_COMPARE (a->time_ns, b->time_ns);
}

static gboolean
is_called (FgChromeTrace *trace, const FgChromeThread *thread, const char *name)
{
  g_autofree char *own_name = fg_chrome_dup_thread_name (trace, thread);

  return g_str_equal (own_name, name);
}

static gsize
count_slices (const FgChromeThread *thread)
{
  return thread->slices != NULL ? thread->slices->len : 0;
}

/* Chromium draws on a compositor's thread or the browser's, while a page's scripts and layout run on its
 * renderer's main thread. Returns: that thread, or else @marking_id. */
static guint32
find_page_thread (FgChromeTrace *trace, guint32 marking_id)
{
  const FgChromeThread *marking = NULL;
  const FgChromeThread *busiest = NULL;

  for (guint i = 0; i < trace->threads->len; i++)
    if (((const FgChromeThread *) g_ptr_array_index (trace->threads, i))->id == marking_id)
      marking = g_ptr_array_index (trace->threads, i);
  if (marking == NULL)
    return marking_id;

  gboolean draws_any_page = is_called (trace, marking, "CrBrowserMain");
  for (guint i = 0; i < trace->threads->len; i++)
    {
      const FgChromeThread *thread = g_ptr_array_index (trace->threads, i);

      if (count_slices (thread) > (busiest != NULL ? count_slices (busiest) : 0) && !thread->is_side
          && (draws_any_page || thread->pid == marking->pid) && is_called (trace, thread, "CrRendererMain"))
        busiest = thread;
    }
  return busiest != NULL ? busiest->id : marking_id;
}

/* Adds the frames of the longest series of @kind. Returns: whether it gave any. */
static gboolean
add_frames (FgChromeTrace *trace, MarkKind kind, const char *source)
{
  const GArray *marks = trace->frames->marks;
  const Mark *all = (const Mark *) marks->data;
  gboolean has_frames = FALSE;
  guint best_start = 0;
  guint best_end = 0;

  for (guint start = 0, i = 0; i < marks->len; i++)
    {
      if (compare_series (&all[start], &all[i]) != 0)
        start = i;
      if (all[i].kind == kind && i + 1 - start > best_end - best_start)
        {
          best_start = start;
          best_end = i + 1;
        }
    }
  for (guint i = best_start; i < best_end; i++)
    {
      gint64 end_ns = i + 1 < best_end ? all[i + 1].time_ns : all[i].time_ns + MAX (all[i].length_ns, 0);
      FgFrame frame = FG_FRAME_INIT (all[i].time_ns, end_ns);

      if (end_ns == frame.start_ns)
        continue;
      frame.number = all[i].number;
      fg_builder_add_frame (trace->builder, &frame);
      has_frames = TRUE;
    }
  if (has_frames)
    fg_builder_describe_frames (trace->builder, source, FG_COST_FRAME_TIME,
                                find_page_thread (trace, all[best_start].thread));
  return has_frames;
}

static void
add_rule (FgChromeTrace *trace, FgFrameRule rule)
{
  fg_builder_add_frame_rule (trace->builder, &rule);
}

/* The marks that version 0.1 did not know. They rank last, so that no file's frames have changed. */
static void
add_later_rules (FgChromeTrace *trace)
{
  static const FgFrameRule rules[] = {
    /* Bevy puts a colon after a span's name, for its fields. Other Rust programs use these names too. */
    { .name = "update: ", .group_prefix = "bevy_app" },
    { .name = "update", .group_prefix = "bevy_app" },
    { .name = "frame: ", .group_prefix = "bevy_app" },
    { .name = FG_CHROME_STEP_PREFIX, .match = FG_MATCH_NUMBERED },
    { .name = "FEngineLoop::Tick" },                   /* Unreal */
    { .name = "PlayerLoop", .needs_game_pace = TRUE }, /* Unity */
    { .name = "CPU Frame", .needs_game_pace = TRUE },  /* Optick */
    { .name = "Runloop", .needs_game_pace = TRUE },    /* engines modelled on Hazel */
    { .name = "Frame #", .match = FG_MATCH_NUMBERED, .needs_game_pace = TRUE },
    { .name = "Frame#", .match = FG_MATCH_NUMBERED, .needs_game_pace = TRUE },
    { .name = "Frame ", .match = FG_MATCH_NUMBERED, .needs_game_pace = TRUE },
    { .name = "Frame_", .match = FG_MATCH_NUMBERED, .needs_game_pace = TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      FgFrameRule rule = rules[i];

      rule.differs_from_legacy = TRUE;
      add_rule (trace, rule);
    }
}

/* A frame rule overrides added frames, so no more rules are added once frames have been. */
void
fg_chrome_finish_frames (FgChromeTrace *trace)
{
  /* These names mark frames only in ProfileGen's files: Chromium uses them for any task or call. */
  if (fg_chrome_is_profilegen (trace))
    {
      g_autofree char *thread =
          trace->first_named != NULL ? fg_chrome_dup_thread_name (trace, trace->first_named) : NULL;

      add_rule (trace, (FgFrameRule){ .name = "RunTask", .thread_name = thread });
      add_rule (trace, (FgFrameRule){ .name = "FunctionCall", .thread_name = thread });
    }

  /* A page or app with nothing to draw makes no frames, so a long interval need not be a slow one. */
  add_rule (trace, (FgFrameRule){ .name = "BeginMainThreadFrame",
                                  .thread_name = "CrRendererMain",
                                  .markers_only = TRUE,
                                  .cost_kind = FG_COST_BUSY_TIME });
  g_array_sort (trace->frames->marks, compare_marks);
  if (add_frames (trace, MARK_DRAW_FRAME, "DrawFrame") || add_frames (trace, MARK_BEGIN_FRAME, "BeginFrame"))
    return;
  add_rule (trace, (FgFrameRule){ .name = "Animator::BeginFrame", .cost_kind = FG_COST_BUSY_TIME });
  add_rule (trace, (FgFrameRule){ .name = FG_SELF_TRACE_FRAME, .cost_kind = FG_COST_BUSY_TIME });
  add_rule (trace, (FgFrameRule){ .name = "Main::iteration" });
  if (add_frames (trace, MARK_STEP, FG_CHROME_STEP_PREFIX))
    return;
  add_rule (trace, (FgFrameRule){ .name = "Frame", .match = FG_MATCH_ANY_CASE });
  add_rule (trace, (FgFrameRule){ .name = "RunLoop" });
  if (!trace->is_legacy)
    add_later_rules (trace);
}
