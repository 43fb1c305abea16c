/* A document's properties, which fg-document.h describes. Each is a view of a getter and a setter. */
#include <string.h>

#include "fg-document-private.h"
#include "fg-selection-text.h"

#define LARGEST_BUDGET_MS 1e9

typedef enum
{
  PROP_RANGE = 1,
  PROP_FRAME_BY,
  PROP_COST,
  PROP_BUDGET_MS,
  PROP_PAGE,
  PROP_SORT,
  PROP_FILTER,
  PROP_DIRECTION,
  PROP_FOLD_RECURSION,
  PROP_FOCUS,
  PROP_CURRENT_ITEM,
  PROP_HAS_TRACKS,
  PROP_HAS_FRAMES,
  PROP_PER_FRAME,
  PROP_HAS_FRAME_AVERAGES,
  PROP_HAS_TIMELINE,
  PROP_HAS_CHART,
  PROP_HAS_CALLS,
  PROP_IS_COMPARING,
  PROP_SHARES_RANGE,
  PROP_CAN_GO_BACK,
  PROP_CAN_GO_FORWARD,
  N_PROPERTIES,
} Property;

static GParamSpec *properties[N_PROPERTIES];

/* The FgChanges after which each property may have another value. */
static const guint changed_by[N_PROPERTIES] = {
  [PROP_RANGE] = FG_CHANGE_SELECTION,
  [PROP_FRAME_BY] = FG_CHANGE_FRAMES,
  [PROP_COST] = FG_CHANGE_FRAMES,
  [PROP_BUDGET_MS] = FG_CHANGE_FRAMES,
  [PROP_PAGE] = FG_CHANGE_TABLE,
  [PROP_SORT] = FG_CHANGE_TABLE,
  [PROP_FILTER] = FG_CHANGE_TABLE,
  [PROP_DIRECTION] = FG_CHANGE_TABLE,
  [PROP_FOLD_RECURSION] = FG_CHANGE_TABLE,
  [PROP_FOCUS] = FG_CHANGE_FOCUS,
  [PROP_CURRENT_ITEM] = FG_CHANGE_FOCUS,
  [PROP_HAS_TRACKS] = FG_CHANGE_PROFILE,
  [PROP_HAS_FRAMES] = FG_CHANGE_PROFILE | FG_CHANGE_FRAMES,
  [PROP_PER_FRAME] = FG_CHANGE_SELECTION | FG_CHANGE_TABLE | FG_CHANGE_RESULTS,
  [PROP_HAS_FRAME_AVERAGES] = FG_CHANGE_RESULTS,
  [PROP_HAS_TIMELINE] = FG_CHANGE_PROFILE,
  [PROP_HAS_CHART] = FG_CHANGE_PROFILE | FG_CHANGE_FRAMES,
  [PROP_HAS_CALLS] = FG_CHANGE_PROFILE | FG_CHANGE_TRACKS,
  [PROP_IS_COMPARING] = FG_CHANGE_BASELINE,
  [PROP_SHARES_RANGE] = FG_CHANGE_BASELINE,
  [PROP_CAN_GO_BACK] = FG_CHANGE_SELECTION,
  [PROP_CAN_GO_FORWARD] = FG_CHANGE_SELECTION,
};

/* Returns: whether a track that counts has single calls, which samples and totals have not. */
static gboolean
has_calls (const FgScope *scope)
{
  for (guint32 i = 0; i < scope->profile->n_tracks; i++)
    if (scope->tracks[i] && scope->profile->tracks[i].kind == FG_TRACK_TIMED
        && scope->profile->tracks[i].layer != FG_LAYER_SAMPLES)
      return TRUE;
  return FALSE;
}

static void
set_string_or_empty (GValue *value, const char *text)
{
  g_value_set_string (value, text != NULL ? text : "");
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  FgDocument *self = FG_DOCUMENT (object);
  const FgScope *scope = self->scope;
  guint32 focus = self->emphasis.focus;

  switch ((Property) id)
    {
    case PROP_RANGE:
      g_value_take_string (value, fg_selection_dup_text (scope->selection));
      break;
    case PROP_FRAME_BY:
      set_string_or_empty (value, fg_scope_get_frame_by (scope));
      break;
    case PROP_COST:
      set_string_or_empty (value, scope->frames->words->option_value);
      break;
    case PROP_BUDGET_MS:
      g_value_set_double (value, scope->budget_ns / 1e6);
      break;
    case PROP_PAGE:
      g_value_set_string (value, self->page);
      break;
    case PROP_SORT:
      g_value_take_string (
          value, g_strconcat (self->options.sort_ascending ? "+" : "", self->options.sort_id, NULL));
      break;
    case PROP_FILTER:
      set_string_or_empty (value, self->options.filter);
      break;
    case PROP_DIRECTION:
      g_value_set_string (value, fg_direction_to_string (self->options.direction));
      break;
    case PROP_FOLD_RECURSION:
      g_value_set_boolean (value, self->options.folds_recursion);
      break;
    case PROP_FOCUS:
      g_value_set_string (value, focus != FG_NONE ? scope->profile->symbols[focus].name : "");
      break;
    case PROP_CURRENT_ITEM:
      g_value_set_object (value, self->current_item);
      break;
    case PROP_PER_FRAME:
      g_value_set_boolean (value, fg_document_get_per_frame (self));
      break;
    case PROP_HAS_FRAME_AVERAGES:
      g_value_set_boolean (value, fg_document_can_show_per_frame (self));
      break;
    case PROP_HAS_TRACKS:
      g_value_set_boolean (value, fg_profile_has_calls (scope->profile));
      break;
    case PROP_HAS_FRAMES:
      g_value_set_boolean (value, scope->frames->n_frames > 0);
      break;
    case PROP_HAS_TIMELINE:
      g_value_set_boolean (value, fg_profile_has_timed_tracks (scope->profile));
      break;
    case PROP_HAS_CHART:
      g_value_set_boolean (value, scope->frames->n_frames > 0 || scope->profile->n_counters > 0
                                      || fg_profile_has_timed_tracks (scope->profile));
      break;
    case PROP_HAS_CALLS:
      g_value_set_boolean (value, has_calls (scope));
      break;
    case PROP_IS_COMPARING:
      g_value_set_boolean (value, self->comparison.base != NULL || self->comparison.next != NULL);
      break;
    case PROP_SHARES_RANGE:
      g_value_set_boolean (value, self->shares_range);
      break;
    case PROP_CAN_GO_BACK:
      g_value_set_boolean (value, self->earlier.length > 0);
      break;
    case PROP_CAN_GO_FORWARD:
      g_value_set_boolean (value, self->later.length > 0);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

/* @sort: (nullable) */
static void
set_sort_text (FgDocument *self, const char *sort)
{
  if (sort == NULL || sort[0] == '\0')
    fg_document_set_sort (self, NULL, FALSE);
  else if (sort[0] == '+')
    fg_document_set_sort (self, sort + 1, TRUE);
  else
    fg_document_set_sort (self, sort, FALSE);
}

/* @name: (nullable). Returns: the last symbol of that name, or FG_NONE. */
static guint32
find_symbol (const FgProfile *profile, const char *name)
{
  for (guint32 i = profile->n_symbols; i-- > 0;)
    if (g_strcmp0 (profile->symbols[i].name, name) == 0)
      return i;
  return FG_NONE;
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  FgDocument *self = FG_DOCUMENT (object);

  switch ((Property) id)
    {
    case PROP_BUDGET_MS:
      fg_document_set_budget (self, round (fmin (g_value_get_double (value), LARGEST_BUDGET_MS) * 1e6));
      break;
    case PROP_PAGE:
      fg_document_set_page (self, g_value_get_string (value));
      break;
    case PROP_SORT:
      set_sort_text (self, g_value_get_string (value));
      break;
    case PROP_FILTER:
      fg_document_set_filter (self, g_value_get_string (value));
      break;
    case PROP_FOLD_RECURSION:
      fg_document_set_folds_recursion (self, g_value_get_boolean (value));
      break;
    case PROP_PER_FRAME:
      fg_document_set_per_frame (self, g_value_get_boolean (value));
      break;
    case PROP_FOCUS:
      fg_document_set_focus (self, find_symbol (self->scope->profile, g_value_get_string (value)));
      break;
    case PROP_CURRENT_ITEM:
      fg_document_set_current_item (self, g_value_get_object (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

void
fg_document_install_properties (GObjectClass *object_class)
{
  const GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags writable = readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;

  properties[PROP_RANGE] = g_param_spec_string ("range", NULL, NULL, "", readable);
  properties[PROP_FRAME_BY] = g_param_spec_string ("frame-by", NULL, NULL, "", readable);
  properties[PROP_COST] = g_param_spec_string ("cost", NULL, NULL, "", readable);
  properties[PROP_BUDGET_MS] = g_param_spec_double ("budget-ms", NULL, NULL, 0, G_MAXDOUBLE, 0, writable);
  properties[PROP_PAGE] = g_param_spec_string ("page", NULL, NULL, "", writable);
  properties[PROP_SORT] = g_param_spec_string ("sort", NULL, NULL, "", writable);
  properties[PROP_FILTER] = g_param_spec_string ("filter", NULL, NULL, "", writable);
  properties[PROP_DIRECTION] = g_param_spec_string ("direction", NULL, NULL, "top-down", readable);
  properties[PROP_FOLD_RECURSION] = g_param_spec_boolean ("fold-recursion", NULL, NULL, FALSE, writable);
  properties[PROP_FOCUS] = g_param_spec_string ("focus", NULL, NULL, "", writable);
  properties[PROP_CURRENT_ITEM] =
      g_param_spec_object ("current-item", NULL, NULL, FG_TYPE_CALL_TREE_ITEM, writable);
  properties[PROP_HAS_TRACKS] = g_param_spec_boolean ("has-tracks", NULL, NULL, FALSE, readable);
  properties[PROP_HAS_FRAMES] = g_param_spec_boolean ("has-frames", NULL, NULL, FALSE, readable);
  properties[PROP_PER_FRAME] = g_param_spec_boolean ("per-frame", NULL, NULL, FALSE, writable);
  properties[PROP_HAS_FRAME_AVERAGES] =
      g_param_spec_boolean ("has-frame-averages", NULL, NULL, FALSE, readable);
  properties[PROP_HAS_TIMELINE] = g_param_spec_boolean ("has-timeline", NULL, NULL, FALSE, readable);
  properties[PROP_HAS_CHART] = g_param_spec_boolean ("has-chart", NULL, NULL, FALSE, readable);
  properties[PROP_HAS_CALLS] = g_param_spec_boolean ("has-calls", NULL, NULL, FALSE, readable);
  properties[PROP_IS_COMPARING] = g_param_spec_boolean ("is-comparing", NULL, NULL, FALSE, readable);
  properties[PROP_SHARES_RANGE] = g_param_spec_boolean ("shares-range", NULL, NULL, TRUE, readable);
  properties[PROP_CAN_GO_BACK] = g_param_spec_boolean ("can-go-back", NULL, NULL, FALSE, readable);
  properties[PROP_CAN_GO_FORWARD] = g_param_spec_boolean ("can-go-forward", NULL, NULL, FALSE, readable);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
}

/* @changes: FgChange */
void
fg_document_notify_properties (FgDocument *self, guint changes)
{
  for (guint id = 1; id < N_PROPERTIES; id++)
    if ((changed_by[id] & changes) != 0)
      g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}
