/* Shares out a workspace's room among its panes, remembers the sizes that the user gives them, and maximises
 * one. */
#pragma once

#include <gtk/gtk.h>

/* The dividers, from the outside in: the plots above the table; the list of hitches beside the plots;
 * the frame bars above the timeline; the table beside its side pane. */
typedef enum
{
  FG_SPLIT_PLOTS,
  FG_SPLIT_HITCH_LIST,
  FG_SPLIT_FRAME_BARS,
  FG_SPLIT_TABLE,
  FG_N_SPLITS,
} FgSplit;

/* What a profile has for the panes above the table. */
typedef struct
{
  gboolean frame_bars;
  gboolean timeline;
  gboolean hitch_list;
  gboolean folds_timeline; /* the frame bars take its room, and the table stays where it is */
} FgShownPanes;

typedef struct _FgPaneLayout FgPaneLayout;

FgPaneLayout *fg_pane_layout_new (GtkPaned *const splits[FG_N_SPLITS]);
void fg_pane_layout_free (FgPaneLayout *self);
void fg_pane_layout_arrange (FgPaneLayout *self, FgShownPanes shown);
void fg_pane_layout_allocate (FgPaneLayout *self, GtkWidget *content, int width, int height, int baseline);
void fg_pane_layout_toggle_maximized (FgPaneLayout *self, GtkWidget *focus);
