/* A study: many runs, grouped by labels that say what was being tried. It is immutable and reference-counted.
 * To change a label, the baseline or the range, make another from the same captures. */
#pragma once

#include "fg-captures.h"
#include "fg-distribution.h"
#include "fg-stat-list.h"
#include "fg-view-spec.h"

#define FG_STUDY_MAX_FIGURES 6

/* A run is named by its file, with or without the folder; "#2" after that picks one of a file's runs. */
typedef struct
{
  gboolean drops_run_number; /* "vbs off 2" is labelled "vbs off" */
  gboolean labels_by_folder; /* a run's own label is its folder's name */
  char *baseline;            /* (nullable): the label that changes are measured from */
  GStrv labels;              /* (nullable): each "RUN=LABEL"; the last for a run wins */
  GStrv excluded;            /* (nullable): runs that the user leaves out */

  /* Fill in what was not asked for. The study's own copy of the options holds the outcome. */
  gboolean guesses_run_numbers; /* drop them if the labels' numbers look like a count of runs */
  gboolean guesses_folders;     /* label by folder if only the folders sort the runs into groups */
  gboolean picks_baseline;      /* take "before" or the like, or else the first group, if @baseline is NULL */
  gboolean is_forgiving;        /* leave out a run that lacks the range, and ignore unknown names */
} FgStudyOptions;

typedef struct
{
  const FgCapture *capture;
  guint profile; /* its index in the capture */
  char *name;    /* without the folder, unless another file has that name too; with "#2" if it needs one */
  FgScope *scope;
  GArray *stats;        /* (element-type FgStat) */
  FgDistribution costs; /* of its frames */
  gboolean has_given_label;
  guint group;
  guint number; /* within its group, from 1 */
} FgStudyRun;

typedef struct
{
  char *label;
  GPtrArray *runs; /* (element-type FgStudyRun): borrowed, and never empty */
} FgStudyGroup;

typedef struct
{
  FgCaptures *captures;
  FgViewSpec *spec;
  FgStudyOptions options;
  GPtrArray *runs;              /* (element-type FgStudyRun): never empty */
  GPtrArray *groups;            /* (element-type FgStudyGroup): as they first appear */
  const FgStudyGroup *baseline; /* (nullable) */
  GArray *stats;                /* (element-type FgStat): those that any run has; ignore the values */
  GArray *left_out;             /* (element-type FgLeftOut): all but the runs that the user excluded */
  GStrv omitted; /* (nullable): the names of the runs that were excluded, or that lack the range */
  guint n_excluded;

  /* The few statistics that charts and sentences show, the most telling first. There may be none. */
  const FgStat *figures[FG_STUDY_MAX_FIGURES];
  guint n_figures;
} FgStudy;

typedef enum
{
  FG_STUDY_UNTESTED, /* a side has only one run, or no value */
  FG_STUDY_WITHIN_SPREAD,
  FG_STUDY_BEYOND_SPREAD,
} FgStudyVerdict;

typedef struct
{
  double pct; /* NAN with no baseline */
  FgStudyVerdict verdict;
} FgStudyChange;

FgStudyOptions fg_study_options_copy (const FgStudyOptions *self);
void fg_study_options_clear (FgStudyOptions *self);

FgStudy *fg_study_new (const FgCaptures *captures, const FgViewSpec *spec, const FgStudyOptions *options,
                       GError **error);
FgStudy *fg_study_ref (const FgStudy *self);
void fg_study_unref (FgStudy *self);

/* Defined in fg-study-groups.c */
guint fg_study_count_folders (const FgStudy *self);

/* Defined in fg-study-figures.c */
double fg_study_group_get_mean (const FgStudyGroup *group, const char *key);
double fg_study_group_get_step_pct (const FgStudyGroup *group, guint bin);
double fg_study_run_get_step_pct (const FgStudyRun *run, guint bin);
FgStudyChange fg_study_get_change (const FgStudy *self, const FgStudyGroup *group, const char *key);
gboolean fg_study_has_frames (const FgStudy *self);
GPtrArray *fg_study_dup_doubts (const FgStudy *self);

static inline const FgStudyRun *
fg_study_get_run (const FgStudy *self, guint index)
{
  return g_ptr_array_index (self->runs, index);
}

static inline const FgStudyGroup *
fg_study_get_group (const FgStudy *self, guint index)
{
  return g_ptr_array_index (self->groups, index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgStudyOptions, fg_study_options_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgStudy, fg_study_unref)
