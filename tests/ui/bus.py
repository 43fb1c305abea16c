"""Calls D-Bus methods through GIO. Reading a window's widgets takes thousands of calls, too many to run gdbus for."""
import ctypes
from ctypes import c_char_p, c_int, c_void_p

GIO = ctypes.CDLL("libgio-2.0.so.0")
AUTHENTICATION_CLIENT = 1
MESSAGE_BUS_CONNECTION = 8


def declare(name, result, *parameters):
    return ctypes.CFUNCTYPE(result, *parameters)((name, GIO))


connect = declare("g_dbus_connection_new_for_address_sync", c_void_p, c_char_p, c_int, c_void_p, c_void_p, c_void_p)
call_method = declare("g_dbus_connection_call_sync", c_void_p, c_void_p, c_char_p, c_char_p, c_char_p, c_char_p,
                      c_void_p, c_void_p, c_int, c_int, c_void_p, c_void_p)
parse_variant = declare("g_variant_parse", c_void_p, c_void_p, c_char_p, c_void_p, c_void_p, c_void_p)
print_variant = declare("g_variant_print", c_void_p, c_void_p, c_int)
unref_variant = declare("g_variant_unref", None, c_void_p)
free = declare("g_free", None, c_void_p)


class Bus:
    """A connection, which lasts until the bus stops."""

    def __init__(self, address, timeout_s):
        self.timeout_ms = timeout_s * 1000
        self.connection = connect(address.encode(), AUTHENTICATION_CLIENT | MESSAGE_BUS_CONNECTION, None, None, None)
        assert self.connection, f"cannot connect to the bus at {address}"

    def call(self, destination, path, method, arguments="()"):
        """The arguments and the reply are tuples in GVariant's text form. The reply is "" if the call failed."""
        parameters = parse_variant(None, arguments.encode(), None, None, None)
        assert parameters, f"{arguments} is not a GVariant"
        interface, _, name = method.rpartition(".")
        reply = call_method(self.connection, destination.encode(), path.encode(), interface.encode(), name.encode(),
                            parameters, None, 0, self.timeout_ms, None, None)
        unref_variant(parameters)
        if not reply:
            return ""
        printed = print_variant(reply, True)
        text = ctypes.string_at(printed).decode()
        free(printed)
        unref_variant(reply)
        return text
