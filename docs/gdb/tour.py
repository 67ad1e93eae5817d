"""The tour of docs/debugging.md in gdb. Each stop is made once. Load it after shader.gdb, and type `run`."""
import sys
from pathlib import Path

import gdb

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[1]))
from tour_stops import PIXEL, Stop, read_stops  # noqa: E402


def echo(stop: Stop) -> str:
    return "echo " + stop.words.replace("\n", "\\n") + "\\n"


def add_stops() -> None:
    stops = read_stops()
    for stop in stops:
        if not stop.is_in_shader():
            gdb.Breakpoint(stop.function, temporary=True).commands = echo(stop)

    # `into-shader` makes the first of the stops in the shader, and then calls this command.
    first, second = [stop for stop in stops if stop.is_in_shader()]
    gdb.execute("set confirm off")
    gdb.execute(f'set $pixel = "{PIXEL}"')
    gdb.execute(f"define in-shader\n{echo(first)}\ntbreak {second.function}\ncommands\n{echo(second)}\nend\nend")


add_stops()
