"""Checks every #include against the arrows in docs/architecture.md."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ["Tutorial24", "Lessons", "ShadowLab"]
SHARED_WITH_LAB = ["core/Lamps.h", "core/MagickHeader.h", "core/PackedFiles.h", "core/Safekeeping.h", "scene/Pieces.h",
                   "shadow/fit/Fit.h"]
GRAPHICS_HEADER = re.compile(r"(GL|GLFW|EGL|X11)/")


def read_arrows() -> dict[str, set[str]]:
    """For each layer, those that it may include: itself, and all that its arrows lead to."""
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    allowed: dict[str, set[str]] = {}
    for line in page.partition("```mermaid")[2].partition("```")[0].splitlines():
        chain = [name.strip() for name in re.sub(r"\[.*?\]", "", line).split("-->")]
        for start, end in zip(chain, chain[1:]):
            allowed.setdefault(start, {start}).add(end)
            allowed.setdefault(end, {end})
    for _ in allowed:
        for reached in allowed.values():
            reached.update(*[allowed[layer] for layer in reached])
    return allowed


def faults(file: Path, layer: str, allowed: dict[str, set[str]]) -> Iterator[str]:
    is_in_common = file.is_relative_to(ROOT / "Common")
    for name in re.findall(r'^#include [<"](.*)[>"]', file.read_text(encoding="utf-8"), re.MULTILINE):
        is_private = (ROOT / "Common" / name).is_file() and not (ROOT / "ShadowLab" / name).is_file()
        is_shared = name.startswith(("Shaders/", "inspect/")) or name in SHARED_WITH_LAB
        if is_private and not is_in_common and not is_shared:
            yield f"{name} is private to Common"
        elif is_private or name.startswith("gnomon/"):
            other = name.removeprefix("gnomon/").split("/")[0]
            if other in allowed and other not in allowed[layer]:
                yield f"{name} is against an arrow: {layer} may not include {other}"
        elif layer == "core" and GRAPHICS_HEADER.match(name):
            yield f"{name}: core has no OpenGL and no window system"


def main() -> int:
    allowed = read_arrows()
    folders = [(ROOT / name, "programs") for name in PROGRAMS]
    folders += [(folder, folder.name) for top in ("Common", "Include/gnomon") for folder in (ROOT / top).iterdir()]
    checked, failed = 0, 0
    for folder, layer in folders:
        for file in [*folder.rglob("*.h"), *folder.rglob("*.cpp")]:
            found = list(faults(file, layer, allowed)) if layer in allowed else [f"{layer} is not in the diagram"]
            for fault in found:
                print(f"{file.relative_to(ROOT)}: {fault}")
            checked, failed = checked + 1, failed + bool(found)
    print(f"{checked - failed} passed, {failed} failed")
    return 1 if failed or not checked else 0


if __name__ == "__main__":
    sys.exit(main())
