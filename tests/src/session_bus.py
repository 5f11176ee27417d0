"""Plays a screen reader and a settings portal for session_bus.rs, in the folder that it is given.

It keeps tree.json up to date, presses the node that the file `press` names, and prints announcements.
"""

import json
import pathlib
import sys

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, Gio, GLib

folder = pathlib.Path(sys.argv[1])
bus = Gio.bus_get_sync(Gio.BusType.SESSION)
SETTINGS = """<node><interface name="org.freedesktop.portal.Settings"><method name="Read">
  <arg type="s" direction="in"/><arg type="s" direction="in"/><arg type="v" direction="out"/>
</method></interface></node>"""


def read_setting(_bus, _sender, _path, _interface, _method, _key, call):
    call.return_value(GLib.Variant("(v)", [GLib.Variant("v", GLib.Variant("u", 1))]))


def below(node):
    for child in filter(None, map(node.get_child_at_index, range(node.get_child_count()))):
        yield child
        yield from below(child)


def describe(node):
    kinds = node.get_interfaces()
    return {
        "role": node.get_role_name(),
        "name": node.get_name(),
        "states": [state.value_nick for state in node.get_state_set().get_states()],
        "text": Atspi.Text.get_text(node, 0, -1) if "Text" in kinds else None,
        "value": node.get_current_value() if "Value" in kinds else None,
    }


def look():
    try:
        nodes = [(node, describe(node)) for node in below(Atspi.get_desktop(0))]
        (folder / "tree.json").write_text(json.dumps([facts for _, facts in nodes]))
        order = folder / "press"
        for node, facts in nodes:
            if order.exists() and order.read_text() == f"{facts['role']}/{facts['name']}":
                node.do_action(0)
                order.unlink()
    except GLib.Error as gone:
        print(gone, file=sys.stderr)
    return True


interface = Gio.DBusNodeInfo.new_for_xml(SETTINGS).interfaces[0]
bus.register_object("/org/freedesktop/portal/desktop", interface, read_setting)
Gio.bus_own_name_on_connection(bus, "org.freedesktop.portal.Desktop", Gio.BusNameOwnerFlags.NONE)
switch_on = GLib.Variant("(ssv)", ["org.a11y.Status", "ScreenReaderEnabled", GLib.Variant("b", True)])
bus.call_sync("org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties", "Set", switch_on, None, 0, -1)
listener = Atspi.EventListener.new(lambda event: print(event.any_data))
listener.register("object:announcement")
GLib.timeout_add(300, look)
print("ready")
Atspi.event_main()
