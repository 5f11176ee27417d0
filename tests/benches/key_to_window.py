# Presses left and right in turn, and prints the milliseconds until the first seat's flask has moved
# in the window. `Desktop::xlib` supplies `server` and `window`.

import random, re, time
from Xlib import XK
from Xlib.ext import xtest

PRESSES = 60
# Three pixels of the first seat's yellow, as blue, green, red and a spare byte.
YELLOW = re.compile(rb"(?:[\x20-\x60][\xb0-\xe0][\xf0-\xff].){3}", re.DOTALL)
size = window.get_geometry()


def row(y):
    return window.get_image(0, y, size.width, 1, X.ZPixmap, 0xFFFFFFFF).data


def left_edge():
    found = YELLOW.search(row(level))
    return found and found.start()


def send(kind, key):
    xtest.fake_input(server, kind, server.keysym_to_keycode(XK.string_to_keysym(key)))
    server.sync()


level = max(range(size.height * 85 // 100, size.height), key=lambda y: len(YELLOW.findall(row(y))))
random.seed(1)
for press in range(PRESSES):
    key, way = [("a", -1), ("d", 1)][press % 2]
    time.sleep(0.4 + random.random() * 0.1)
    before, began = left_edge(), time.perf_counter()
    send(X.KeyPress, key)
    while time.perf_counter() < began + 1:
        now = left_edge()
        # An atom may hide the flask.
        if now and before and (now - before) * way > 0:
            print((time.perf_counter() - began) * 1000)
            break
        time.sleep(0.001)
    send(X.KeyRelease, key)
