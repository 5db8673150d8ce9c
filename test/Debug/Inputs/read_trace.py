"""Usage: read_trace.py TRACE TIME. Lists a trace of commands that ran in turn.

TIME is a file with the milliseconds that the program measured around them all.
"""

import json
import sys
from pathlib import Path

events = json.loads(Path(sys.argv[1]).read_text())["traceEvents"]
names = {(e["pid"], e["tid"], e["name"]): e["args"]["name"] for e in events if e["ph"] == "M"}
commands = sorted((e for e in events if e["ph"] == "X"), key=lambda e: e["ts"])

end = 0.0
for command in commands:
    # Microseconds; the times are rounded.
    assert command["ts"] >= end - 1 and command["dur"] >= 0, command
    end = command["ts"] + command["dur"]
    pid, tid = command["pid"], command["tid"]
    track = f"{names[pid, pid, 'process_name']} / {names[pid, tid, 'thread_name']}"
    print(f"{track}: {command['name']} {command['args']}")

# No processor does 20,000 dependent operations in 5 microseconds.
assert commands[1]["dur"] > 5
assert end - commands[0]["ts"] <= 1000 * float(Path(sys.argv[2]).read_text()) + 1
