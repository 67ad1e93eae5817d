"""Applies each solution patch, builds it, runs it, and checks that the picture changes. `./run exercises` calls this.

    exercises.py [LESSON...]

It works on a copy of the sources in build-exercises/, so it never touches the checkout. The pictures from before and
after each patch are left in build-exercises/pictures.
"""
import os
import shutil
import subprocess
import sys
from pathlib import Path

from chapters import ROOT, chapter_folders, patch_command

WORK = ROOT / "build-exercises"
SOURCE, BUILD, PICTURES = WORK / "source", WORK / "build", WORK / "pictures"
PARTS = ["CMakeLists.txt", "LICENSE", "Common", "Content", "Examiner", "Include", "Lessons", "ShadowLab", "Tutorial24"]
LEAST_CHANGED_PIXELS = 50


class Failure(Exception):
    pass


def files_in(root: Path) -> set[Path]:
    paths = (path for part in PARTS for path in [root / part, *(root / part).rglob("*")])
    return {path.relative_to(root) for path in paths if path.is_file()}


def copy_sources() -> None:
    """Makes the copy equal to the checkout. Files that are equal already are left, so that they are not built again."""
    wanted, present = files_in(ROOT), files_in(SOURCE)
    for name in present - wanted:
        (SOURCE / name).unlink()
    for name in wanted:
        if name not in present or (SOURCE / name).read_bytes() != (ROOT / name).read_bytes():
            (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, SOURCE / name)


def run(*command: str | Path) -> str:
    """Returns standard error. Git must not take the checkout around the copy for its work tree."""
    result = subprocess.run(command, cwd=SOURCE, capture_output=True, text=True, check=False,
                            env={**os.environ, "GIT_CEILING_DIRECTORIES": str(WORK)})
    if result.returncode != 0:
        raise Failure(f"{command[0]} failed:\n{result.stdout[-3000:]}{result.stderr[-3000:]}")
    return result.stderr


def render(command: list[str], picture: Path) -> bytes:
    """Gives three bytes for each pixel, which is what follows the header of a BMP file."""
    run("ninja", "-C", BUILD, "build.ninja")
    run("ninja", "-C", BUILD, command[0])
    picture.unlink(missing_ok=True)
    warnings = run(BUILD / "bin" / command[0], "--headless", "--size", "640x360", *command[1:], "--screenshot", picture)
    if warnings:
        raise Failure(warnings)
    return picture.read_bytes()[54:]


def try_solution(patch: Path) -> int:
    """Returns how many pixels the patch changes."""
    command = patch_command(patch)
    if not command:
        raise Failure("it has no line `Run: PROGRAM FLAGS`")
    name = f"{patch.parents[1].name}-{patch.stem}"
    copy_sources()
    before = render(command, PICTURES / f"{name}-before.bmp")
    run("git", "apply", patch)
    after = render(command, PICTURES / f"{name}-after.bmp")
    changed = len({i // 3 for i, (old, new) in enumerate(zip(before, after)) if abs(old - new) > 2})
    if changed < LEAST_CHANGED_PIXELS:
        raise Failure(f"only {changed} pixels change")
    return changed


def main(names: list[str]) -> int:
    patches = [patch for folder in chapter_folders(names) for patch in sorted(folder.glob("solutions/*.patch"))]
    PICTURES.mkdir(parents=True, exist_ok=True)
    copy_sources()
    if not (BUILD / "build.ninja").exists():
        run("cmake", "-S", SOURCE, "-B", BUILD, "-G", "Ninja")
    failed = 0
    for patch in patches:
        try:
            verdict = f"{try_solution(patch)} pixels change"
        except Failure as failure:
            verdict, failed = f"FAILED: {failure}", failed + 1
        print(f"{patch.relative_to(ROOT)}: {verdict}", flush=True)
    print(f"The pictures are in {PICTURES}\n{len(patches) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
