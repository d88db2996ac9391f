"""`tirada`, printing the CPU time of each turn of its event loop that takes over a millisecond.

Its threads' time counts too, since one that keeps the interpreter's lock holds up the loop as well.
"""

import time

from tirada_server import server
from tirada_server.cli import main

PREFIX = "held the loop for ms: "

_new_loop = server._new_loop


def _watched_loop():
    loop = _new_loop()

    def beat(before):
        now = time.process_time()
        if now - before > 0.001:
            print(f"{PREFIX}{(now - before) * 1000:.1f}", flush=True)
            loop.call_soon(beat, now)  # while it is busy, no turn may go by unseen
        else:
            loop.call_later(0.001, beat, now)

    loop.call_soon(lambda: beat(time.process_time()))
    return loop


if __name__ == "__main__":
    server._new_loop = _watched_loop
    main(prog_name="tirada")
