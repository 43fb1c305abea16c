/* Files of other programs are named, with the step to take. The samples are synthetic: a start at most. */
#include <string.h>

#include "test-figures.h"

#define BYTES(text) (text), sizeof (text) - 1
#define ZIP_ENTRY "PK\3\4\24\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\23\0\0\0"

typedef struct
{
  const char *name;
  const char *bytes;
  gsize size;
  const char *message; /* a pattern */
} Case;

static const Case cases[] = {
  { "zip", BYTES (ZIP_ENTRY "run.csv\nMsBetweenPresents\n16\n17\n"), "*archive (zip); extract*" },
  { "xlsx", BYTES (ZIP_ENTRY "[Content_Types].xml"), "*spreadsheet (Excel); save*CSV" },
  { "ods", BYTES (ZIP_ENTRY "mimetypeapplication/vnd.oasis.opendocument.spreadsheet"), "*(OpenDocument)*" },
  { "xls", BYTES ("\320\317\21\340\241\261\32\341\0\0"), "*spreadsheet (Excel 97)*" },
  { "7z", BYTES ("7z\274\257\47\34\0\4"), "*archive (7z)*" },
  { "rar", BYTES ("Rar!\32\7\1\0"), "*archive (RAR)*" },
  { "zstd", BYTES ("\50\265\57\375\4\0"), "*“zstd -d”" },
  { "xz", BYTES ("\3757zXZ\0\0\4"), "*“xz -d”" },
  { "bzip2", BYTES ("BZh91AY&SY\301\300\200\342\0\0"), "*“bzip2 -d”" },
  { "lz4", BYTES ("\4\42\115\30\144"), "*“lz4 -d”" },
  { "perf", BYTES ("PERFILE2h\0\0\0\0\0\0\0"), "*(perf.data)*perf script -i*" },
  { "pprof", BYTES ("\110\5\n\4\10\1\20\2\62\0"), "*(pprof)*stackcollapse-go.pl*" },
  { "nettrace", BYTES ("Nettrace\24\0\0\0!FastSerialization.1"), "*dotnet-trace convert*" },
  { "jfr", BYTES ("FLR\0\0\2\0\1"), "*jfrconv*" },
  { "sysprof", BYTES ("\136\227\312\375\1\1\0\0"), "*open it in Sysprof*" },
  { "utrace", BYTES ("2CRT\4\0"), "*open it in Unreal Insights*" },
  { "optick", BYTES ("\17\265\17\265\0\0"), "*open it in Optick*" },
  { "firefox", BYTES ("{\"meta\":{\"stackwalk\":1},\"threads\":[]}"), "*(Firefox Profiler JSON)*" },
  { "heap", BYTES ("{\"snapshot\":{\"meta\":{\"node_fields\":[]}},\"nodes\":[1,2],\"samples\":[]}"),
    "*(V8 heap snapshot)*" },
  { "callgrind", BYTES ("# callgrind format\nversion: 1\n"), "*KCachegrind*" },
  { "text-above-json", BYTES ("My trace:\n```json\n[{\"ph\":\"X\",\"ts\":1,\"dur\":2}]\n```\n"),
    "The JSON begins only at line 3*" },
  { "xperf-rearranged", BYTES ("Cpu 0,EndTime,StartTime\n5.0,2,1\n"), "*not StartTime and EndTime" },
  { "afterburner",
    BYTES ("00, 01-02-2026 10:00:00, Hardware monitoring log v1.6 \n02, 01-02-2026 10:00:00, Framerate "
           ",Frametime\n80, 01-02-2026 10:00:01, 60.000 ,17.100\n"),
    "*Afterburner*PresentMon*" },
  { "other-binary", BYTES ("\177ELF\2\1\1\0"), "This is not a profile*" },
  { "text-like-a-signature", BYTES ("BZh is a word\n"), "This is not a profile*" },
};

static void
assert_refused (const char *bytes, gsize size, const char *pattern)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (test_try_load_bytes (bytes, (gssize) size, "test", &error));
  if (!g_pattern_match_simple (pattern, error->message))
    g_assert_cmpstr (error->message, ==, pattern);
}

static void
test_named (gconstpointer data)
{
  const Case *row = data;

  assert_refused (row->bytes, row->size, row->message);
}

/* The table in it would otherwise be found, and read with the archive's own bytes as rows. */
static void
test_tar (void)
{
  char archive[1024] = "run.csv";

  g_strlcpy (archive + 257, "ustar", 8);
  g_strlcpy (archive + 512, "Application,MsBetweenPresents\ngame,16\n", 512);
  assert_refused (archive, sizeof archive, "*archive (tar)*");
}

static void
test_a_look_refuses_nothing (void)
{
  g_autoptr (FgProfile) profile =
      test_load_json ("{'meta':{'stackwalk':1},'traceEvents':[{'ph':'X','ts':1,'dur':2}]}");

  g_assert_cmpint (profile->duration_ns, ==, 2 * FG_US);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/foreign/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_named);
    }
  g_test_add_func ("/foreign/tar", test_tar);
  g_test_add_func ("/foreign/a-look-refuses-nothing", test_a_look_refuses_nothing);
  return g_test_run ();
}
