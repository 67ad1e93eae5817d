"""The stops of tour.json, for the scripts of gdb and of lldb."""
import json
from dataclasses import dataclass
from pathlib import Path

PIXEL = "310,610"  # in the sundial's shadow


@dataclass
class Stop:
    function: str
    words: str

    def is_in_shader(self) -> bool:
        return self.function.startswith("gnomon::glsl::")


def read_stops() -> list[Stop]:
    entries = json.loads(Path(__file__).with_name("tour.json").read_text(encoding="utf-8"))
    stops = []
    for number, entry in enumerate(entries, 1):
        lines = ["", f"Stop {number} of {len(entries)}: {entry['name']}", *entry["text"]]
        lines += [f"  Try:  {command}" for command in entry["try"]] + [f"  Next: {entry['next']}"]
        stops.append(Stop(entry["function"], "\n".join(lines)))
    return stops
