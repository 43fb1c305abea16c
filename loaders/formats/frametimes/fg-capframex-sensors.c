/* "SensorData2" maps a sensor's id to its Name, Type and Values. The older "SensorData" is plain arrays.
 * In both, "MeasureTime" is the readings' clock, which is also that of the frames. */
#include "fg-capframex-sensors.h"

#include <glib/gi18n.h>

typedef struct
{
  char *id;
  char *label; /* "Name / Type" */
  const char *unit;
  GArray *values; /* double */
} Sensor;

struct _FgCxSensors
{
  GArray *clock; /* double: seconds */
  GPtrArray *sensors;
};

static const struct
{
  const char *type;
  const char *unit;
} units[] = {
  { "Load", "%" },        { "Clock", "MHz" }, { "Temperature", "°C" }, { "Power", "W" },   { "Data", "GiB" },
  { "SmallData", "MiB" }, { "Voltage", "V" }, { "Fan", "rpm" },        { "Control", "%" },
};

static const struct
{
  const char *key;
  const char *name;
  const char *type;
} old_sensors[] = {
  { "CpuUsage", "CPU Total", "Load" },
  { "CpuMaxThreadUsage", "CPU Max", "Load" },
  { "CpuMaxClock", "CPU Max", "Clock" },
  { "CpuPower", "CPU Package", "Power" },
  { "CpuTemp", "CPU Package", "Temperature" },
  { "GpuUsage", "GPU Core", "Load" },
  { "GpuClock", "GPU Core", "Clock" },
  { "GpuPower", "GPU Power", "Power" },
  { "GpuTemp", "GPU Core", "Temperature" },
  { "RamUsage", "Used Memory Game", "Data" },
  { "VRamUsage", "GPU Memory Used", "SmallData" },
  { "VRamUsageGB", "GPU Memory Used", "Data" },
  { "GPUPowerLimit", "GPU Power Limit", "Factor" },
};

/* Takes an array, in place of what @numbers held. A boolean is 1 or 0, and what is no number is NAN. */
void
fg_cx_read_numbers (FgJson *json, GArray *numbers)
{
  g_array_set_size (numbers, 0);
  if (fg_json_enter_array (json))
    while (fg_json_next_element (json))
      {
        FgText text;
        FgJsonType type = fg_json_read (json, &text);
        double number = type == FG_JSON_BOOLEAN ? fg_text_is (text, "true") : fg_text_to_double (text);

        g_array_append_val (numbers, number);
      }
  /* The number next to a fault may have lost digits. */
  if (json->status != FG_JSON_OK && numbers->len > 0)
    g_array_set_size (numbers, numbers->len - 1);
}

static void
free_sensor (gpointer data)
{
  Sensor *sensor = data;

  g_free (sensor->id);
  g_free (sensor->label);
  g_array_unref (sensor->values);
  g_free (sensor);
}

/* Returns: (transfer full) */
FgCxSensors *
fg_cx_sensors_new (void)
{
  FgCxSensors *self = g_new (FgCxSensors, 1);

  *self = (FgCxSensors){ g_array_new (FALSE, FALSE, sizeof (double)),
                         g_ptr_array_new_with_free_func (free_sensor) };
  return self;
}

void
fg_cx_sensors_free (FgCxSensors *self)
{
  g_array_unref (self->clock);
  g_ptr_array_unref (self->sensors);
  g_free (self);
}

/* What was not measured is all zeros, or not numbers. */
gboolean
fg_cx_is_measured (const GArray *values)
{
  for (guint i = 0; i < values->len; i++)
    if (isnormal (FG_VECTOR_AT (values, double, i)))
      return TRUE;
  return FALSE;
}

static void
add_sensor (FgCxSensors *self, const char *id, const char *name, const char *type, GArray *values)
{
  if (!fg_cx_is_measured (values))
    return;

  Sensor *sensor = g_new (Sensor, 1);
  *sensor = (Sensor){ g_strdup (id), g_strjoin (" / ", name, type, NULL), "", g_array_ref (values) };
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_strcmp0 (type, units[i].type) == 0)
      sensor->unit = units[i].unit;
  g_ptr_array_add (self->sensors, sensor);
}

static void
replace_string (char **kept, FgJson *json)
{
  g_free (*kept);
  *kept = fg_json_dup_string (json);
}

static void
read_sensor (FgCxSensors *self, FgJson *json, const char *id)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree char *name = NULL;
  g_autofree char *type = NULL;
  FgText key;

  if (fg_json_enter_object (json))
    while (fg_json_next_member (json, &key))
      {
        if (fg_text_is (key, "Name"))
          replace_string (&name, json);
        else if (fg_text_is (key, "Type"))
          replace_string (&type, json);
        else if (fg_text_is (key, "Values"))
          fg_cx_read_numbers (json, values);
        else
          fg_json_skip (json);
      }
  if (g_str_equal (id, "MeasureTime"))
    {
      g_array_unref (self->clock);
      self->clock = g_steal_pointer (&values);
    }
  else if (!g_str_equal (id, "BetweenMeasureTime"))
    add_sensor (self, id, name != NULL ? name : id, type, values);
}

/* Takes the value of "SensorData2". Returns: whether it is an object, rather than null. */
gboolean
fg_cx_sensors_read (FgCxSensors *self, FgJson *json)
{
  FgText key;

  if (!fg_json_enter_object (json))
    return FALSE;
  while (fg_json_next_member (json, &key))
    {
      g_autofree char *id = g_strndup (key.data, key.length);

      read_sensor (self, json, id);
    }
  return TRUE;
}

/* Takes the value of "SensorData". */
void
fg_cx_sensors_read_old (FgCxSensors *self, FgJson *json)
{
  FgText key;

  if (fg_json_enter_object (json))
    while (fg_json_next_member (json, &key))
      {
        g_autofree char *id = g_strndup (key.data, key.length);
        g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));

        fg_cx_read_numbers (json, g_str_equal (id, "MeasureTime") ? self->clock : values);
        for (gsize i = 0; i < G_N_ELEMENTS (old_sensors); i++)
          if (g_str_equal (id, old_sensors[i].key))
            add_sensor (self, id, old_sensors[i].name, old_sensors[i].type, values);
      }
}

static FgCounterRole
get_role (const Sensor *sensor)
{
  if (g_str_equal (sensor->label, "CPU Total / Load"))
    return FG_ROLE_CPU;

  /* Free and total memory cannot show a leak. */
  gboolean is_size = g_str_has_suffix (sensor->unit, "iB");
  gboolean is_spare = strstr (sensor->label, "Available") != NULL || strstr (sensor->label, "Free") != NULL
                      || strstr (sensor->label, "Total") != NULL;
  return is_size && !is_spare ? FG_ROLE_MEMORY : FG_ROLE_OTHER;
}

/* Total CPU load, then RAM, then video memory, then the rest. */
static int
get_rank (const Sensor *sensor)
{
  FgCounterRole role = get_role (sensor);

  if (role == FG_ROLE_MEMORY)
    return strstr (sensor->label, "GPU") == NULL ? 1 : 2;
  return role == FG_ROLE_CPU ? 0 : 3;
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return get_rank (*(const Sensor *const *) a) - get_rank (*(const Sensor *const *) b);
}

static void
feed_sensor (const FgCxSensors *self, const Sensor *sensor, const char *name, const FgFramePlacer *run)
{
  FgCounter description = { .name = name,
                            .unit = sensor->unit,
                            .role = get_role (sensor),
                            .is_gpu_load = g_str_equal (sensor->label, "GPU Core / Load") };
  guint32 counter = fg_builder_add_counter (run->builder, &description);
  guint64 n_untimed = 0;

  for (guint i = 0; i < sensor->values->len; i++)
    {
      gint64 time_ns = i < self->clock->len
                           ? fg_log_timeline_locate (&run->timeline, FG_VECTOR_AT (self->clock, double, i))
                           : FG_NO_TIME;

      if (time_ns == FG_NO_TIME)
        n_untimed++;
      else
        fg_builder_add_point (run->builder, counter, MAX (time_ns, 0), 0,
                              FG_VECTOR_AT (sensor->values, double, i));
    }
  fg_builder_warn_minor (run->builder, n_untimed, _ ("A sensor reading that has no time was skipped"));
}

/* Adds the sensors as counters. Of several with one label, all but the last also show their id. */
void
fg_cx_sensors_feed (FgCxSensors *self, const FgFramePlacer *run)
{
  g_autoptr (GHashTable) owners = g_hash_table_new (g_str_hash, g_str_equal);

  g_ptr_array_sort (self->sensors, compare_ranks);
  for (guint i = 0; i < self->sensors->len; i++)
    {
      Sensor *sensor = g_ptr_array_index (self->sensors, i);

      g_hash_table_insert (owners, sensor->label, sensor);
    }
  for (guint i = 0; i < self->sensors->len; i++)
    {
      const Sensor *sensor = g_ptr_array_index (self->sensors, i);
      g_autofree char *with_id = g_strdup_printf ("%s (%s)", sensor->label, sensor->id);

      feed_sensor (self, sensor,
                   g_hash_table_lookup (owners, sensor->label) == sensor ? sensor->label : with_id, run);
    }
}
