/* What a report says, whatever it is written as. Its texts are translated, have control characters escaped
 * and hold no folder: the functions that add them see to that. They are not markup. */
#pragma once

#include "fg-answer.h"

/* The widths of a report's pictures, in points. */
#define FG_REPORT_WIDE 880
#define FG_REPORT_NARROW 360

typedef struct
{
  char *title;
  char *value;
} FgReportItem;

typedef struct
{
  char *title;
  char *unit; /* "" for none */
  gboolean is_figure;
  gboolean is_verdict; /* its cells take their row's tone */
} FgReportColumn;

typedef enum
{
  FG_TONE_PLAIN,
  FG_TONE_GOOD,
  FG_TONE_BAD,
} FgTone;

typedef struct
{
  GStrv cells; /* the first names the row */
  char *place; /* (nullable): such as "Player.hx:12" */
  guint depth; /* in a tree */
  FgTone tone;
} FgReportRow;

typedef struct
{
  char *title;
  GArray *columns;     /* (element-type FgReportColumn) */
  GArray *rows;        /* (element-type FgReportRow): never empty */
  guint n_left_out;    /* rows after these */
  GPtrArray *remarks;  /* (element-type utf8) */
  gboolean is_ranking; /* its first rows matter most, so a summary in text may cut it shorter */
  gboolean is_minor;   /* a summary in text leaves it out */
} FgReportTable;

/* A page chooses among all of these by the reader's screen. Markdown has only the first. */
typedef enum
{
  FG_LOOK_WIDE_LIGHT,
  FG_LOOK_WIDE_DARK,
  FG_LOOK_NARROW_LIGHT,
  FG_LOOK_NARROW_DARK,
  FG_N_LOOKS,
} FgLook;

typedef struct
{
  const char *id; /* static; it ends the picture's file name */
  char *title;
  GBytes *images[FG_N_LOOKS]; /* (nullable): PNG */
} FgReportChart;

typedef struct
{
  char *title;    /* what was measured */
  char *subtitle; /* its kind and extent */
  char *headline;
  char *detail;      /* may be empty */
  GArray *figures;   /* (element-type FgReportItem) */
  GArray *facts;     /* (element-type FgReportItem) */
  GPtrArray *charts; /* (element-type FgReportChart): each goes before the table of the same index */
  GPtrArray *tables; /* (element-type FgReportTable) */
  GPtrArray *doubts; /* (element-type utf8): what puts the figures in doubt */
  GPtrArray *notes;  /* (element-type utf8): routine assumptions */
  char *command;     /* (nullable) */

  /*< private >*/
  GPtrArray *hidden_folders;
} FgReport;

FgReport *fg_report_new (void);
void fg_report_free (FgReport *self);

void fg_report_hide_folder_of (FgReport *self, const char *path);
char *fg_report_dup_public (const FgReport *self, const char *text);

void fg_report_set_heading (FgReport *self, const char *title, const char *subtitle);
void fg_report_set_answer (FgReport *self, const FgAnswer *answer);
void fg_report_set_command (FgReport *self, const char *command);
void fg_report_add_figure (FgReport *self, const char *title, char *value);
void fg_report_add_fact (FgReport *self, const char *title, const char *value);
void fg_report_add_doubt (FgReport *self, const char *text);
void fg_report_add_warnings (FgReport *self, const FgProfile *profile, const char *name,
                             const GPtrArray *runs);
FgReportChart *fg_report_add_chart (FgReport *self, const char *id, const char *title);
FgReportTable *fg_report_add_empty_table (FgReport *self, const char *title);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgReport, fg_report_free)
