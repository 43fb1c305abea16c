#include "fg-session-actions.h"

static void
activate_run (GSimpleAction *action, GVariant *run, gpointer host)
{
  fg_session_show_run (fg_action_host_get_session (host), g_variant_get_uint32 (run));
}

static void
activate_reload (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  fg_session_reload (fg_action_host_get_session (host));
}

static void
activate_compare_previous (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  fg_session_compare_with_previous (fg_action_host_get_session (host));
}

void
fg_session_actions_install (FgActionBinder *binder)
{
  static const GActionEntry run = {
    .name = "run", .parameter_type = "u", .state = "uint32 1", .activate = activate_run
  };
  static const GActionEntry reloading[] = {
    { .name = "reload", .activate = activate_reload },
    { .name = "compare-previous", .activate = activate_compare_previous },
  };

  fg_action_binder_add (binder, &run, 1);
  fg_action_binder_bind_state (binder, "run", FG_BIND_SESSION, "run");
  fg_action_binder_add_if (binder, reloading, G_N_ELEMENTS (reloading), FG_BIND_SESSION, "can-reload");
}
