#include "fg-json-flaws.h"

#include <glib/gi18n.h>

/* Call it after the outermost value. @may_end_here: the format lets a file stop where this one did. */
void
fg_json_warn_of_flaws (FgJson *json, FgBuilder *builder, gboolean may_end_here)
{
  g_autofree char *fault = fg_json_dup_fault (json);

  if (fault != NULL && !may_end_here)
    fg_builder_warn (builder, 1, _ ("%s; what came before was read"), fault);
  else if (!fg_json_is_at_end (json))
    fg_builder_warn (builder, 1, _ ("The data after the end of the JSON, from byte %llu, was ignored"),
                     (unsigned long long) fg_json_get_offset (json));
  fg_builder_warn_minor (builder, json->n_bad_characters,
                         _ ("A character that is not valid Unicode was replaced"));
  fg_builder_warn_minor (builder, json->n_bad_escapes,
                         _ ("A string has an unknown escape; its backslash was kept"));
  fg_builder_warn_minor (builder, json->n_controls, _ ("A string holds a raw control character"));
}
