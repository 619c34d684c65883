"""Drops files on a window, as a file manager does: by the XDND protocol."""
from driving import wait_until
from Xlib import X, display
from Xlib.protocol import event


def drop(window, *paths):
    connection = display.Display(window.screen.env["DISPLAY"])
    atom = connection.intern_atom
    source = connection.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
    target = connection.create_resource_object("window", int(window.id))
    for kind, *values in (("XdndEnter", 5 << 24, atom("text/uri-list"), 0, 0),
                          ("XdndPosition", 0, 100 << 16 | 100, X.CurrentTime, atom("XdndActionCopy")),
                          ("XdndDrop", 0, X.CurrentTime, 0, 0)):
        target.send_event(event.ClientMessage(window=target, client_type=atom(kind), data=(32, [source.id, *values])))
    connection.flush()

    def next_event():
        return connection.next_event() if connection.pending_events() else None

    def finished():
        return getattr(next_event(), "client_type", None) == atom("XdndFinished")

    asked = wait_until(lambda: (got := next_event()) and got.type == X.SelectionRequest and got,
                       "the window to ask what was dropped")
    uris = "".join(path.as_uri() + "\r\n" for path in paths).encode()
    asked.requestor.change_property(asked.property, asked.target, 8, uris)
    asked.requestor.send_event(event.SelectionNotify(
        time=asked.time, requestor=asked.requestor, selection=asked.selection, target=asked.target,
        property=asked.property))
    connection.flush()
    wait_until(finished, "the window to take the drop")
    connection.close()
