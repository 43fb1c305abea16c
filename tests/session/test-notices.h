/* Keeps what a session says, and sees it to its end. */
#pragma once

#include "fg-session.h"
#include "test-wait.h"

#define N_NOTICE_KINDS (FG_NOTICE_FAILED + 1)

static inline void
keep_notice (char **notices, const FgNotice *notice)
{
  g_free (notices[notice->kind]);
  notices[notice->kind] = g_strdup (notice->text);
}

/* @notices: (array fixed-size=N_NOTICE_KINDS): gets the last text of each kind */
static inline FgSession *
start_session (char **notices)
{
  FgSession *session = fg_session_new ();

  g_signal_connect_swapped (session, "notice", G_CALLBACK (keep_notice), notices);
  return session;
}

/* Its workers hold a session until they are done. This also checks that nothing else keeps it alive. */
static inline void
drop_session (FgSession *session)
{
  g_object_add_weak_pointer (G_OBJECT (session), (gpointer *) &session);
  g_object_unref (session);
  WAIT_UNTIL (session == NULL);
}

static inline void
free_notices (char **notices)
{
  for (gsize i = 0; i < N_NOTICE_KINDS; i++)
    g_free (notices[i]);
}
