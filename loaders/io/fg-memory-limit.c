#include "fg-memory-limit.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-error.h"

#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#endif

/* Reading gets only this share of memory, because sorting, aggregating and showing need the rest. */
#define DEFAULT_SHARE 4
#define LEAST_DEFAULT_BYTES ((guint64) 16 << 20)

static GPrivate current_limit;

#ifdef __linux__

static void
measure_process (guint64 *mapped_bytes, guint64 *resident_bytes)
{
  guint64 page_bytes = (guint64) sysconf (_SC_PAGESIZE);
  g_autofree char *text = NULL;
  char *rest = NULL;

  if (!g_file_get_contents ("/proc/self/statm", &text, NULL, NULL))
    return;
  *mapped_bytes = g_ascii_strtoull (text, &rest, 10) * page_bytes;
  *resident_bytes = g_ascii_strtoull (rest, NULL, 10) * page_bytes;
}

/* A group is also held to the limits of those above it. */
static guint64
read_group_limit (const char *mount, const char *group, const char *file_name)
{
  g_autofree char *folder = g_strdup (group);
  guint64 least = G_MAXUINT64;

  for (char *end = folder + strlen (folder); end != NULL; end = strrchr (folder, '/'))
    {
      *end = '\0';

      g_autofree char *path = g_build_filename (mount, folder, file_name, NULL);
      g_autofree char *text = NULL;
      if (g_file_get_contents (path, &text, NULL, NULL) && g_ascii_isdigit (text[0]))
        least = MIN (least, g_ascii_strtoull (text, NULL, 10));
    }
  return least;
}

/* Finds the memory limit of a container or a service, under either version of control groups. */
static guint64
find_group_limit (void)
{
  g_autofree char *text = NULL;
  guint64 least = G_MAXUINT64;

  if (!g_file_get_contents ("/proc/self/cgroup", &text, NULL, NULL))
    return least;

  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (gsize i = 0; lines[i] != NULL; i++)
    {
      const char *group = strchr (lines[i], '/');
      guint64 limit = G_MAXUINT64;

      if (g_str_has_prefix (lines[i], "0::/"))
        limit = read_group_limit ("/sys/fs/cgroup", group, "memory.max");
      else if (strstr (lines[i], ":memory:/") != NULL)
        limit = read_group_limit ("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes");
      least = MIN (least, limit);
    }
  return least;
}

static guint64
find_room (guint64 mapped_bytes)
{
  guint64 machine_bytes = (guint64) sysconf (_SC_PHYS_PAGES) * (guint64) sysconf (_SC_PAGESIZE);
  guint64 group_bytes = find_group_limit ();
  guint64 room = MIN (MIN (machine_bytes, group_bytes), G_MAXSIZE);
  struct rlimit limit;

  if (getrlimit (RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    room = MIN (room, limit.rlim_cur - MIN (limit.rlim_cur, mapped_bytes));
  if (getrlimit (RLIMIT_DATA, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    room = MIN (room, limit.rlim_cur);
  return room;
}

#else

/* Other systems are not measured, so they have no limit. */
static void
measure_process (guint64 *mapped_bytes, guint64 *resident_bytes)
{
}

static guint64
find_room (guint64 mapped_bytes)
{
  return G_MAXSIZE;
}

#endif

/* Holds this thread's readers to @max_bytes more memory than the process has now; 0 takes the default. */
void
fg_memory_limit_begin (FgMemoryLimit *self, guint64 max_bytes)
{
  *self = (FgMemoryLimit){ .max_bytes = max_bytes };
  measure_process (&self->mapped_at_start, &self->resident_at_start);
  g_private_set (&current_limit, self);
}

void
fg_memory_limit_end (FgMemoryLimit *self)
{
  g_private_set (&current_limit, NULL);
  g_clear_error (&self->error);
}

/* Returns: whether the limit has been kept so far. */
gboolean
fg_memory_limit_check (FgMemoryLimit *self)
{
  guint64 mapped_bytes = 0;
  guint64 resident_bytes = 0;

  if (self->error != NULL)
    return FALSE;
  measure_process (&mapped_bytes, &resident_bytes);

  guint64 growth = resident_bytes - MIN (resident_bytes, self->resident_at_start);
  if (self->max_bytes == 0 && growth > LEAST_DEFAULT_BYTES)
    self->max_bytes = find_room (self->mapped_at_start) / DEFAULT_SHARE + 1;
  if (self->max_bytes == 0 || growth <= self->max_bytes)
    return TRUE;
  g_set_error (&self->error, FG_LOAD_ERROR, FG_LOAD_ERROR_TOO_LARGE,
               _ ("Reading it takes more memory than the limit of %llu MiB; --max-memory raises the limit"),
               (unsigned long long) (self->max_bytes >> 20));
  return FALSE;
}

/* Says that @n_bytes more were taken in, and now and then checks the limit of this thread, if it has one.
 * Returns: whether to go on. */
gboolean
fg_memory_limit_poll (gsize n_bytes, GError **error)
{
  FgMemoryLimit *self = g_private_get (&current_limit);

  if (self == NULL)
    return TRUE;
  self->unchecked_bytes += n_bytes;
  if (self->unchecked_bytes >= FG_BYTES_BETWEEN_CHECKS)
    {
      self->unchecked_bytes = 0;
      fg_memory_limit_check (self);
    }
  if (self->error != NULL && error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}
