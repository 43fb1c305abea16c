#include "fg-capture-facts.h"

#include <glib/gi18n.h>

/* The rows of known_facts that get special treatment. */
enum
{
  FACT_COMMENT,
  FACT_DATE,
  FACT_TIME,
};

static const struct
{
  const char *key; /* NULL if it is only part of another */
  const char *title;
  const char *names[3]; /* as the writers have them */
} known_facts[] = {
  [FACT_COMMENT] = { "comment", N_ ("Comment"), { "Comment" } },
  [FACT_DATE] = { "created", N_ ("Created"), { "CreationDate" } },
  [FACT_TIME] = { NULL, NULL, { "CreationTime" } },
  { "game", N_ ("Game"), { "GameName" } },
  { "process", N_ ("Process"), { "ProcessName" } },
  { "cpu", N_ ("Processor"), { "Processor", "CPU" } },
  { "gpu", N_ ("Graphics card"), { "GPU" } },
  { "gpu_driver", N_ ("Graphics driver"), { "GPUDriverVersion", "Base Driver Version", "driver" } },
  { "ram", N_ ("Memory"), { "SystemRam", "System RAM" } },
  { "motherboard", N_ ("Motherboard"), { "Motherboard" } },
  { "os", N_ ("Operating system"), { "OS" } },
  { "kernel", N_ ("Kernel"), { "kernel" } },
  { "cpu_scheduler", N_ ("CPU governor"), { "cpuscheduler" } },
  { "api", N_ ("Graphics API"), { "ApiInfo" } },
  { "resolution", N_ ("Resolution"), { "ResolutionInfo", "Resolution" } },
  { "presentation_mode", N_ ("Presentation mode"), { "PresentationMode" } },
  { "resizable_bar", N_ ("Resizable BAR"), { "ResizableBar" } },
  { "game_mode", N_ ("Windows Game Mode"), { "WinGameMode" } },
  { "hags", N_ ("Hardware GPU scheduling"), { "HAGS" } },
  { "writer_version", N_ ("Recorder version"), { "AppVersion" } },
};

static const FgAudience audience = {
  .pages =
      (const FgAudiencePage[]){
          { "stats" }, { "hitches" }, { "counters", N_ ("Sensors") }, { "info" }, { NULL } },
  .n_tabs = 4,
  .tile_facts = (const char *const[]){ "game", "gpu", "cpu", "resolution", NULL },
};

struct _FgCaptureFacts
{
  char *texts[G_N_ELEMENTS (known_facts)];
};

/* Returns: (transfer full) */
FgCaptureFacts *
fg_capture_facts_new (void)
{
  return g_new0 (FgCaptureFacts, 1);
}

void
fg_capture_facts_free (FgCaptureFacts *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (known_facts); i++)
    g_free (self->texts[i]);
  g_free (self);
}

/* Keeps @text if @name is a known one that has no text yet. @text: (nullable) */
void
fg_capture_facts_offer (FgCaptureFacts *self, const char *name, const char *text)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text != NULL ? text : ""));

  if (*trimmed == '\0')
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (known_facts); i++)
    for (gsize k = 0; k < G_N_ELEMENTS (known_facts[i].names) && known_facts[i].names[k] != NULL; k++)
      if (self->texts[i] == NULL && g_ascii_strcasecmp (name, known_facts[i].names[k]) == 0)
        self->texts[i] = g_strdup (trimmed);
}

/* @fallback_label: (nullable): the profile's label if the capture has no comment */
void
fg_capture_facts_apply (const FgCaptureFacts *self, FgBuilder *builder, const char *fallback_label)
{
  const char *comment = self->texts[FACT_COMMENT];

  fg_builder_set_audience (builder, &audience);
  fg_builder_set_comment (builder, comment);
  fg_builder_set_label (builder, comment != NULL ? comment : fallback_label);
  for (gsize i = 0; i < G_N_ELEMENTS (known_facts); i++)
    if (self->texts[i] != NULL && known_facts[i].key != NULL)
      {
        g_autofree char *text =
            g_strjoin ("T", self->texts[i], i == FACT_DATE ? self->texts[FACT_TIME] : NULL, NULL);

        if (i == FACT_DATE)
          fg_builder_set_created (builder, text);
        fg_builder_add_fact (builder, &(FgFact){ known_facts[i].key, _ (known_facts[i].title), text, 0 });
      }
}
