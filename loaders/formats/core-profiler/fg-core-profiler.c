/* The output of a program that uses Jane Street's core_profiler in online mode, or core_bench.
 *
 * Among the program's own lines, a print is a timestamp line and then, if any probe has been hit, a boxed
 * table of name, count, sum, mean, min, max and stdev. Its figures are rounded totals since the program
 * began. Time zero is the first timestamp. core_bench draws the same boxes around Name and Time/Run.
 *
 * Each table goes to the builder as its last line is read, so that a running program can be followed. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-core-bench.h"
#include "fg-core-online.h"
#include "fg-error.h"
#include "fg-lines.h"
#include "fg-loader.h"

typedef struct
{
  FgLoad *load;
  FgBuilder *builder;
  FgCoreOnline *online; /* (nullable) */
  FgBoxKind kind;       /* of the first sound table */
  FgBoxTable table;     /* the one being read */
  guint64 line;
  guint64 table_line;
  guint64 damaged_line; /* of the first damaged table, or 0 */
  guint64 n_other_lines;
  gboolean follows_top; /* the last line was the top of a box */
  gint64 glued_us;      /* a timestamp at the end of the program's last line, or FG_NO_TIME */
  gint64 stamp_us;      /* the last timestamp, or FG_NO_TIME */
  gint64 now_ns;        /* the same since time zero */
  gboolean stamp_waits; /* it has had no table yet */
} Log;

/* Returns: the Unix time in microseconds of the timestamp that @line ends in, or FG_NO_TIME. */
static gint64
find_stamp (const char *line, gboolean *is_alone)
{
  static const char shape[] = "0000-00-00 00:00:00.000000";
  gsize length = strlen (line);
  gsize stamp_length = strlen (shape) + (g_str_has_suffix (line, "Z") ? 1 : strlen ("+00:00"));

  *is_alone = FALSE;
  if (length < stamp_length)
    return FG_NO_TIME;

  const char *stamp = line + length - stamp_length;
  for (gsize i = 0; shape[i] != '\0'; i++)
    if (shape[i] == '0' ? !g_ascii_isdigit (stamp[i]) : stamp[i] != shape[i])
      return FG_NO_TIME;

  /* The fraction is read apart, as GLib takes it through a double and may lose a microsecond. */
  const char *zone = stamp + strlen (shape);
  g_autofree char *whole = g_strdup_printf ("%.19s%s", stamp, zone);
  g_autoptr (GDateTime) time =
      strchr ("Z+-", *zone) != NULL ? g_date_time_new_from_iso8601 (whole, NULL) : NULL;
  if (time == NULL)
    return FG_NO_TIME;
  *is_alone = stamp == line;
  return g_date_time_to_unix (time) * G_USEC_PER_SEC + g_ascii_strtoll (zone - 6, NULL, 10);
}

static gboolean
is_telling (const char *line)
{
  g_auto (FgBoxTable) table = { 0 };
  g_auto (GStrv) pieces = fg_box_split_lines (line);
  gboolean is_stamp;

  find_stamp (line, &is_stamp);
  return is_stamp || fg_box_table_start (&table, pieces != NULL && pieces[1] != NULL ? pieces[1] : line);
}

static gboolean
sniff (const FgHead *head)
{
  g_autofree char *text = g_utf8_make_valid ((const char *) head->data, (gssize) head->size);
  g_auto (GStrv) lines = g_strsplit_set (text, "\r\n", -1);

  for (gsize i = 0; lines[i] != NULL; i++)
    if (is_telling (g_strstrip (lines[i])))
      return TRUE;
  return FALSE;
}

static FgCoreOnline *
ensure_online (Log *self)
{
  if (self->online == NULL)
    self->online = fg_core_online_new (self->builder);
  return self->online;
}

static void
take_stamp (Log *self, gint64 stamp_us)
{
  if (self->kind == FG_BOX_BENCH)
    return;
  if (self->stamp_waits)
    fg_core_online_skip (ensure_online (self), self->now_ns);
  if (self->stamp_us == FG_NO_TIME)
    fg_builder_set_wall_clock (self->builder, stamp_us);
  else if (stamp_us < self->stamp_us || stamp_us - self->stamp_us > (FG_TIME_LIMIT_NS - self->now_ns) / FG_US)
    fg_builder_warn (self->builder, 1,
                     _ ("The clock went back, or jumped over a century ahead; that interval has no length"));
  else
    self->now_ns += (stamp_us - self->stamp_us) * FG_US;
  self->stamp_us = stamp_us;
  self->stamp_waits = TRUE;
}

/* The totals are cumulative, so the next sound table makes up for this one. */
static void
drop_table (Log *self)
{
  if (self->table.kind == FG_BOX_OTHER)
    return;
  if (self->damaged_line == 0)
    self->damaged_line = self->table_line;
  fg_builder_warn (self->builder, 1,
                   _ ("A table that is cut short or damaged was left out (the first at line %llu)"),
                   (unsigned long long) self->damaged_line);
  self->stamp_waits = FALSE;
  fg_box_table_clear (&self->table);
}

static gboolean
add_table (Log *self)
{
  if (self->table.kind == FG_BOX_BENCH)
    {
      if (!fg_core_bench_is_sound (&self->table))
        return FALSE;
      fg_core_bench_add (self->kind == FG_BOX_BENCH ? fg_load_add_builder (self->load) : self->builder,
                         &self->table);
      return TRUE;
    }
  if (!fg_core_online_add (ensure_online (self), &self->table, self->now_ns, self->table_line))
    return FALSE;
  if (self->stamp_us == FG_NO_TIME)
    fg_builder_note (self->builder, _ ("Tables before any timestamp are put at time zero"));
  else if (!self->stamp_waits)
    fg_builder_warn (self->builder, 1,
                     _ ("A table has no timestamp, and was put at the time of the one before"));
  self->stamp_waits = FALSE;
  return TRUE;
}

static void
close_table (Log *self)
{
  fg_box_table_end (&self->table);
  if (self->kind != FG_BOX_OTHER && self->kind != self->table.kind)
    fg_builder_warn (
        self->builder, 1,
        _ ("There are tables of both core_profiler and core_bench; one of the later kind was left out"));
  else if (!self->table.is_damaged && self->table.rows->len > 0 && add_table (self))
    self->kind = self->table.kind;
  else
    drop_table (self);
  fg_box_table_clear (&self->table);
}

/* Returns: whether @line belongs to the table being read. */
static gboolean
continue_table (Log *self, const char *line)
{
  if (self->table.kind == FG_BOX_OTHER)
    return FALSE;
  if (g_str_has_prefix (line, "└"))
    close_table (self);
  else if (strstr (line, "│") != NULL)
    fg_box_table_add_line (&self->table, line);
  else
    return g_str_has_prefix (line, "├");
  return TRUE;
}

static void
take_line (Log *self, const char *line)
{
  FgBoxTable started = { 0 };
  gboolean is_top = g_str_has_prefix (line, "┌");
  gboolean is_stamp;
  gint64 stamp_us = find_stamp (line, &is_stamp);

  if (fg_box_table_start (&started, line))
    {
      drop_table (self);
      self->table = started;
      self->table_line = self->line;
      self->n_other_lines -= self->follows_top ? 1 : 0;
      /* A program that has not ended its line gets the timestamp added to it. */
      if (self->glued_us != FG_NO_TIME && started.kind == FG_BOX_ONLINE)
        take_stamp (self, self->glued_us);
    }
  else if (is_stamp)
    {
      drop_table (self);
      take_stamp (self, stamp_us);
    }
  else if (is_top || !continue_table (self, line))
    {
      if (is_top)
        drop_table (self);
      self->n_other_lines++;
    }
  if (!is_top)
    self->glued_us = is_stamp ? FG_NO_TIME : stamp_us;
  self->follows_top = is_top;
}

static void
read_lines (Log *self, FgReader *reader)
{
  g_auto (FgLines) lines;

  fg_lines_init (&lines, reader);
  while (fg_lines_next (&lines))
    {
      g_autofree char *line = g_strstrip (g_strdup (lines.text->str));
      g_auto (GStrv) pieces = fg_box_split_lines (line);

      self->line = lines.number;
      if (pieces == NULL && line[0] != '\0')
        take_line (self, line);
      for (gsize i = 0; pieces != NULL && pieces[i] != NULL; i++)
        take_line (self, pieces[i]);
    }
  if (self->table.kind == FG_BOX_OTHER && self->kind == FG_BOX_ONLINE
      && (self->stamp_waits || self->follows_top))
    fg_builder_warn (self->builder, 1, _ ("The log ends before the table of its last print"));
  drop_table (self);
}

/* A log that is still arriving has the totals of its latest table. */
static void
add_totals (FgLoad *load, gpointer data)
{
  const Log *self = data;

  if (self->kind == FG_BOX_ONLINE)
    fg_core_online_add_totals (self->online);
}

static gboolean
read_log (FgLoad *load, FgReader *reader, GError **error)
{
  Log self = {
    .load = load, .builder = fg_load_add_builder (load), .glued_us = FG_NO_TIME, .stamp_us = FG_NO_TIME
  };

  fg_load_set_preview (load, add_totals, &self);
  read_lines (&self, reader);
  fg_load_set_preview (load, NULL, NULL);
  add_totals (load, &self);
  g_clear_pointer (&self.online, fg_core_online_free);
  if (self.n_other_lines > 0)
    fg_builder_note (self.builder,
                     ngettext ("%lu line of the program's own output was passed over",
                               "%lu lines of the program's own output were passed over",
                               (gulong) self.n_other_lines),
                     (gulong) self.n_other_lines);
  if (self.kind != FG_BOX_OTHER)
    return TRUE;
  if (self.damaged_line > 0)
    g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED,
                 _ ("The table at line %llu is cut short or damaged, and there is no whole one"),
                 (unsigned long long) self.damaged_line);
  else
    g_set_error_literal (
        error, FG_LOAD_ERROR, FG_LOAD_ERROR_EMPTY,
        _ ("There are timestamps like core_profiler's but no table; it prints one once a probe is hit"));
  return FALSE;
}

const FgLoader fg_core_profiler_loader = {
  .id = "core_profiler",
  .title = N_ ("core_profiler output"),
  .sniff = sniff,
  .read = read_log,
  .can_follow = TRUE,
  .how_to_record = N_ ("Pipe the program’s output into the window:\nprogram | frameglass -"),
};
