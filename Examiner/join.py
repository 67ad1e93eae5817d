"""Joins the examiner's parts into Include/gnomon_examine.h. With --check, it fails if that file is out of date."""
import re
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parent


def join(name: str, taken: set[str], system_headers: set[str]) -> str:
    if name in taken:
        return ""
    taken.add(name)
    text = (FOLDER / name).read_text(encoding="utf-8")
    system_headers.update(re.findall(r"^#include <.*>$", text, re.MULTILINE))
    needed = "".join(join(part, taken, system_headers) for part in re.findall(r'#include "(.*)"', text))
    text = re.sub(r'^#(include [<"].*[>"]|pragma once)$', "", text, flags=re.MULTILINE)  # one with a comment stays
    return needed + "\n" + re.sub(r"\n{3,}", "\n\n", text)


def main() -> int:
    system_headers: set[str] = set()
    body = join("Examine.h", set(), system_headers)
    preface = "\n".join(file.read_text(encoding="utf-8") for file in (FOLDER / "manual.txt", ROOT / "LICENSE"))
    comment = "".join(f"// {line}".rstrip() + "\n" for line in preface.splitlines())
    frame = (FOLDER / "frame.txt").read_text(encoding="utf-8")
    text = comment + frame.replace("HEADERS", "\n".join(sorted(system_headers))).replace("PARTS", body)
    header = ROOT / "Include/gnomon_examine.h"
    if "--check" not in sys.argv:
        header.write_bytes(text.encode())
    elif header.read_text(encoding="utf-8") != text:
        print(f"{header} is out of date; run {__file__}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
