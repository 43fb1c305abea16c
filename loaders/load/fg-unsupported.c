#include "fg-unsupported.h"

#include <glib/gi18n.h>
#include <string.h>

#define TEXT_TEST_BYTES 512
#define LOOK_BYTES 4096

typedef enum
{
  STEP_EXTRACT,
  STEP_DECOMPRESS, /* the means is a command */
  STEP_SAVE_AS_CSV,
  STEP_CONVERT, /* a command */
  STEP_VIEW,    /* a program */
} Step;

typedef struct
{
  const char *name;
  Step step;
  const char *means;
} UnsupportedFormat;

#define AT(offset, bytes) (offset), (bytes), sizeof (bytes) - 1

/* The first that fits is taken. */
static const struct
{
  gsize offset;
  const char *bytes;
  gsize length;
  UnsupportedFormat format;
} signatures[] = {
  { AT (30, "[Content_Types].xml"), { "Excel", STEP_SAVE_AS_CSV } },
  { AT (30, "_rels/.rels"), { "Excel", STEP_SAVE_AS_CSV } },
  { AT (30, "docProps/"), { "Excel", STEP_SAVE_AS_CSV } },
  { AT (30, "xl/"), { "Excel", STEP_SAVE_AS_CSV } },
  { AT (0, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), { "Excel 97", STEP_SAVE_AS_CSV } },
  { AT (30, "mimetypeapplication/vnd.oasis.opendocument.spreadsheet"), { "OpenDocument", STEP_SAVE_AS_CSV } },
  { AT (0, "PK\x03\x04"), { "zip", STEP_EXTRACT } },
  { AT (0, "PK\x05\x06"), { "zip", STEP_EXTRACT } },
  { AT (0, "7z\xbc\xaf\x27\x1c"), { "7z", STEP_EXTRACT } },
  { AT (0, "Rar!\x1a\x07"), { "RAR", STEP_EXTRACT } },
  { AT (257, "ustar"), { "tar", STEP_EXTRACT } },
  { AT (0, "\x1f\x8b"), { "gzip", STEP_DECOMPRESS, "gzip -d" } }, /* inside another gzip */
  { AT (0, "\x28\xb5\x2f\xfd"), { "Zstandard", STEP_DECOMPRESS, "zstd -d" } },
  { AT (0, "\xfd\x37zXZ\0"), { "xz", STEP_DECOMPRESS, "xz -d" } },
  { AT (0, "BZh"), { "bzip2", STEP_DECOMPRESS, "bzip2 -d" } },
  { AT (0, "\x04\x22\x4d\x18"), { "LZ4", STEP_DECOMPRESS, "lz4 -d" } },
  { AT (0, "PERFILE2"), { "perf.data", STEP_CONVERT, "perf script -i FILE > run.perf" } },
  { AT (0, "Nettrace"), { ".NET EventPipe", STEP_CONVERT, "dotnet-trace convert FILE --format Chromium" } },
  { AT (0, "FLR\0"), { "Java Flight Recorder", STEP_CONVERT, "jfrconv -o collapsed FILE run.folded" } },
  { AT (0, "\x5e\x97\xca\xfd"), { "Sysprof", STEP_VIEW, "Sysprof" } },
  { AT (0, "2CRT"), { "Unreal .utrace", STEP_VIEW, "Unreal Insights" } },
  { AT (0, "ECRT"), { "Unreal .utrace", STEP_VIEW, "Unreal Insights" } },
  { AT (0, "\x0f\xb5\x0f\xb5"), { "Optick", STEP_VIEW, "Optick" } },
};

static const UnsupportedFormat pprof = { "pprof", STEP_CONVERT,
                                         "go tool pprof -raw FILE | stackcollapse-go.pl > run.folded" };

static const struct
{
  const char *pattern;
  UnsupportedFormat format;
} texts[] = {
  { "^\\s*\\{\\s*\"(meta|libs)\".*\"(stackwalk|preprocessedProfileVersion|breakpadId|markerSchema)\"",
    { "Firefox Profiler JSON", STEP_VIEW, "Firefox Profiler" } },
  { "^\\s*\\{\\s*\"snapshot\".*\"node_fields\"", { "V8 heap snapshot", STEP_VIEW, "Chrome DevTools" } },
  { "^(# callgrind format|version: 1\\s+creator: )", { "Callgrind", STEP_VIEW, "KCachegrind" } },
};

static char *
dup_advice (const UnsupportedFormat *self)
{
  switch (self->step)
    {
    case STEP_EXTRACT:
      return g_strdup_printf (_ ("This is an archive (%s); extract it and open what it holds"), self->name);
    case STEP_DECOMPRESS:
      return g_strdup_printf (_ ("This file is compressed (%s); unpack it with “%s”"), self->name,
                              self->means);
    case STEP_SAVE_AS_CSV:
      return g_strdup_printf (_ ("This looks like a spreadsheet (%s); save the sheet as CSV"), self->name);
    case STEP_CONVERT:
      return g_strdup_printf (_ ("This is another profiler’s format (%s); convert it with “%s”"), self->name,
                              self->means);
    case STEP_VIEW:
      return g_strdup_printf (_ ("This is another profiler’s format (%s), and no converter is known; open it "
                                 "in %s, or record again as Chrome JSON or folded stacks"),
                              self->name, self->means);
    default:
      g_assert_not_reached ();
    }
}

static GError *
new_refusal (const UnsupportedFormat *self)
{
  g_autofree char *advice = dup_advice (self);

  return g_error_new_literal (FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED, advice);
}

static gboolean
is_binary (const FgHead *head)
{
  for (gsize i = 0; i < MIN (head->size, TEXT_TEST_BYTES); i++)
    if (head->data[i] < '\t' || (head->data[i] > '\r' && head->data[i] < ' ' && head->data[i] != '\033'))
      return TRUE;
  return FALSE;
}

/* Returns: (transfer none) (nullable) */
static const UnsupportedFormat *
find_by_signature (const FgHead *head)
{
  if (!is_binary (head))
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (signatures); i++)
    {
      gboolean is_zip_member = signatures[i].format.step == STEP_SAVE_AS_CSV && signatures[i].offset > 0;

      if (head->size >= signatures[i].offset + signatures[i].length
          && (!is_zip_member || head->data[0] == 'P')
          && memcmp (head->data + signatures[i].offset, signatures[i].bytes, signatures[i].length) == 0)
        return &signatures[i].format;
    }
  return NULL;
}

/* Archives, compressed files and spreadsheets are refused before any loader reads them, because they may
 * hold a table's text uncompressed, which a loader would take for its own.
 * Returns: (transfer full) (nullable) */
GError *
fg_unsupported_name_container (const FgHead *head)
{
  const UnsupportedFormat *format = find_by_signature (head);

  if (format == NULL
      || (format->step != STEP_EXTRACT && format->step != STEP_DECOMPRESS
          && format->step != STEP_SAVE_AS_CSV))
    return NULL;
  return new_refusal (format);
}

/* Names a file that no loader reads, so a new loader needs no change here.
 * Returns: (transfer full) (nullable) */
GError *
fg_unsupported_name_by_signature (const FgHead *head)
{
  const UnsupportedFormat *format = find_by_signature (head);

  return format != NULL ? new_refusal (format) : NULL;
}

/* Protocol buffers */

/* @at: (inout). Returns: 0 past the head's end. */
static guint64
take_varint (const FgHead *head, gsize *at)
{
  guint64 value = 0;

  for (guint shift = 0; *at < head->size && shift < 64; shift += 7)
    {
      guint8 byte = head->data[(*at)++];

      value |= (guint64) (byte & 0x7f) << shift;
      if (byte < 0x80)
        break;
    }
  return value;
}

/* pprof has no signature. It mixes field 1 with others up to 15.
 * Returns: (transfer none) (nullable) */
static const UnsupportedFormat *
identify_protobuf (const FgHead *head)
{
  guint32 fields = 0;
  gsize at = 0;

  while (at < head->size)
    {
      guint8 tag = head->data[at++];
      guint64 value = take_varint (head, &at);
      gboolean has_length = (tag & 7) == 2;

      if (tag < 8 || tag >= 0x80 || (!has_length && ((tag & 7) != 0 || tag >> 3 < 7)))
        return NULL;
      fields |= 1U << (tag >> 3);
      if (has_length && value > head->size - at && head->size < FG_HEAD_BYTES)
        return NULL;
      at += has_length ? (gsize) MIN (value, head->size - at) : 0;
    }
  return (fields & 1U << 1) != 0 && fields != 1U << 1 ? &pprof : NULL;
}

/* Text */

/* @end: (out) (optional): of the match */
static gboolean
matches (const FgHead *head, const char *pattern, gint *end)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_DOTALL, G_REGEX_MATCH_DEFAULT, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match_full (regex, (const char *) head->data, (gssize) MIN (head->size, LOOK_BYTES), 0,
                             G_REGEX_MATCH_DEFAULT, &match, NULL)
         && g_match_info_fetch_pos (match, 0, NULL, end);
}

/* Text comes above the JSON when a trace was copied from a terminal or a forum. */
static GError *
name_text_above_json (const FgHead *head)
{
  gint start = 0;
  guint line = 1;

  if (matches (head, "^\\s*(\\[\\s*)?\\{", NULL)
      || !matches (head, "\\n(?=[ \\t]*(\\[\\s*)?\\{.*\"(traceEvents|ph|callFrame|Runs)\")", &start))
    return NULL;
  for (gint i = 0; i < start; i++)
    line += head->data[i] == '\n';
  return g_error_new (FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED,
                      _ ("The JSON begins only at line %u; remove the text above it"), line);
}

/* Guesses the format of a file that no loader could read, to explain the failure. Returns: (transfer full)
 * (nullable) */
GError *
fg_unsupported_name_by_look (const FgHead *head)
{
  if (is_binary (head))
    {
      const UnsupportedFormat *format = identify_protobuf (head);

      return format != NULL ? new_refusal (format) : NULL;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (matches (head, texts[i].pattern, NULL))
      return new_refusal (&texts[i].format);
  if (matches (head, "(?i)\\A(?=[^\\n]*start ?time)(?=[^\\n]*end ?time)[^\\n]*cpu ?0", NULL))
    return g_error_new_literal (
        FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED,
        _ ("This looks like xperf’s table of CPU use, but its first columns are not StartTime and EndTime"));
  if (matches (head, "(?i)\\A[^\\n]*Hardware monitoring log v\\d", NULL))
    return g_error_new_literal (FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED,
                                _ ("This is a monitoring log of MSI Afterburner, which has a row for each "
                                   "polling period and no frames; "
                                   "record with PresentMon or CapFrameX instead"));
  return name_text_above_json (head);
}
