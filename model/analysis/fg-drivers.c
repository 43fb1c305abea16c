#include "fg-drivers.h"

#include <glib/gi18n.h>

#include "fg-order-stats.h"
#include "fg-pair-map.h"

static const struct
{
  const char *purpose;
  const char *files; /* each between spaces */
} known_drivers[] = {
  { NC_ ("keyword", "graphics"), " nvlddmkm.sys dxgkrnl.sys dxgmms1.sys dxgmms2.sys amdkmdag.sys "
                                 "atikmdag.sys atikmpag.sys igdkmd32.sys igdkmd64.sys igdkmdn64.sys " },
  { NC_ ("keyword", "network or Wi-Fi"),
    " ndis.sys tcpip.sys netio.sys afd.sys nwifi.sys netbt.sys netadaptercx.sys " },
  { NC_ ("keyword", "USB"),
    " usbport.sys usbxhci.sys usbehci.sys usbhub.sys usbhub3.sys usbccgp.sys ucx01000.sys iusb3xhc.sys " },
  { NC_ ("keyword", "storage"), " storport.sys stornvme.sys storahci.sys ataport.sys classpnp.sys iastor.sys "
                                "iastora.sys iastorac.sys iastorvd.sys " },
  { NC_ ("keyword", "sound"), " hdaudbus.sys portcls.sys ks.sys usbaudio.sys usbaudio2.sys " },
  { NC_ ("keyword", "power management"), " acpi.sys intelppm.sys amdppm.sys processr.sys " },
  { NC_ ("keyword", "keyboard or mouse"), " i8042prt.sys hidclass.sys kbdclass.sys mouclass.sys " },
  { NC_ ("keyword", "USB and other devices"), " wdf01000.sys " },
  { NC_ ("keyword", "Windows itself"), " ntoskrnl.exe ntkrnlpa.exe hal.dll " },
};

/* Returns: (transfer none) (nullable): a keyword for what a well-known driver serves. */
const char *
fg_driver_get_purpose (const char *file_name)
{
  g_autofree char *word = g_strconcat (" ", file_name, " ", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (known_drivers); i++)
    if (strstr (known_drivers[i].files, word) != NULL)
      return known_drivers[i].purpose;
  return NULL;
}

static void
add_call (FgDriverTime *self, const FgDriverCall *call)
{
  FgDriverCalls *calls = call->is_interrupt ? &self->interrupts : &self->dpcs;

  calls->count++;
  calls->total_ns += (double) call->length_ns;
  calls->max_ns = MAX (calls->max_ns, (double) call->length_ns);
  if (self->longest == NULL || call->length_ns > self->longest->length_ns)
    self->longest = call;
}

static gint
compare_longest_first (gconstpointer a, gconstpointer b)
{
  return FG_COMPARE (((const FgDriverTime *) b)->longest->length_ns,
                     ((const FgDriverTime *) a)->longest->length_ns);
}

/* A dropout comes from one long call, not from many short ones.
 * Returns: (transfer full) (element-type FgDriverTime): the drivers that ran in the selection, by their
 * longest calls. They point into the scope's profile. */
GArray *
fg_drivers_measure (const FgScope *scope)
{
  const FgDriverCall *calls = scope->profile->driver_calls;
  gsize n_calls = scope->profile->n_driver_calls;
  GArray *drivers = g_array_new (FALSE, TRUE, sizeof (FgDriverTime));
  g_auto (FgPairMap) indices = { 0 };

  for (gsize part = 0; part < scope->selection->n_parts; part++)
    {
      FgRange range = scope->selection->parts[part].range;

      for (gsize i = fg_count_before (calls, n_calls, sizeof *calls, range.start_ns);
           i < n_calls && calls[i].end_ns < range.end_ns; i++)
        {
          guint32 index = fg_pair_map_number (&indices, 0, calls[i].driver);

          if (index == drivers->len)
            g_array_set_size (drivers, index + 1);
          add_call (&g_array_index (drivers, FgDriverTime, index), &calls[i]);
        }
    }
  g_array_sort (drivers, compare_longest_first);
  return drivers;
}
