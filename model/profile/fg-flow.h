/* Flows: arrows from a moment on one thread to a moment that it led to, on the same thread or another. */
#pragma once

#include "fg-types.h"

typedef struct _FgProfile FgProfile;

/* Each end belongs to the innermost slice at its time. No flow arrives before it leaves. */
typedef struct
{
  gint64 to_ns;
  gint64 from_ns;
  guint32 from_thread;
  guint32 to_thread;
  gint64 held_ns; /* where a lock is handed over: for how long before it left, it kept the other thread
                     waiting */
} FgFlow;

gsize fg_profile_find_flows (const FgProfile *self, FgRange arrivals, gsize *first);
