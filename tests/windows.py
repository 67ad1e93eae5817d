"""What Linux can prove of the parts that only Visual Studio uses. `.ci/portability` and `.ci/conda` call it.

    windows.py headers FLAG...   the libraries that these -I flags lead to have nothing that only GCC and Clang know
    windows.py package           the check of the runtime, the list of exports, and the copying of DLLs
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MSVC = "clang++-19 --target=x86_64-pc-windows-msvc".split()
LIBRARIES = ["core/MagickHeader.h", "assimp/Importer.hpp", "assimp/scene.h", "draco/compression/decode.h", "zlib.h",
             "zip.h",
             "meshoptimizer.h", "imgui.h", "embree4/rtcore.h"]


def run(*words: object, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(word) for word in words], cwd=cwd, capture_output=True, text=True, check=False)


def must(*words: object, cwd: Path | None = None) -> str:
    result = run(*words, cwd=cwd)
    assert result.returncode == 0, f"{words}\n{result.stdout}{result.stderr}"
    return result.stdout


def preprocess_as_msvc(header: str, flags: list[str], work: Path) -> subprocess.CompletedProcess[str]:
    """With MSVC's macros and no others. Each header that is missing, such as the system's, is taken to be empty."""
    (work / "main.cpp").write_text(f"#include <{header}>\n", encoding="utf-8")
    while True:
        result = run(*MSVC, "-std=c++20", "-E", "-P", "-w", "-nostdinc", "-U__clang__", "-DWIN32", "-D_MT", *flags,
                     "-idirafter", work / "empty", work / "main.cpp")
        missing = re.search(r"fatal error: '(.*)' file not found", result.stderr)
        if not missing:
            return result
        assert missing[1] != header, f"{header} is not there"
        (work / "empty" / missing[1]).parent.mkdir(parents=True, exist_ok=True)
        (work / "empty" / missing[1]).touch()


def check_headers(flags: list[str], work: Path) -> None:
    flags += [f"-I{ROOT}/Common", "-D_DLL", "-D_magickcore_restrict=__restrict", "-Dssize_t=ptrdiff_t",
              "-DMAGICKCORE_HDRI_ENABLE=1", "-DMAGICKCORE_QUANTUM_DEPTH=16"]
    foreign = re.compile(r".*(__attribute__|__restrict__|__inline__|__builtin_).*")
    for header in LIBRARIES:
        result = preprocess_as_msvc(header, flags, work)
        assert result.returncode == 0, result.stderr
        assert not (line := foreign.search(result.stdout)), f"{header} has {line[0]}"
    assert foreign.search(preprocess_as_msvc("Magick++.h", flags, work).stdout), "MagickHeader.h is not needed now"


def check_runtime(work: Path) -> None:
    for header in sorted((ROOT / "Include/gnomon").rglob("*.h")):
        for flags, is_right in [("-D_DLL", True), ("-D_DLL -D_DEBUG", False), ("", False)]:
            result = preprocess_as_msvc(str(header), [f"-I{ROOT}/Include", *flags.split()], work)
            assert ("needs the runtime /MD" not in result.stderr) == is_right, f"{header} with {flags}"


def check_exports(work: Path) -> None:
    (work / "dll.cpp").write_text("""
        namespace std { template <class T> struct vector { void resize(int) {} }; void swap(struct gnomon_like&) {} }
        namespace gnomon {
        struct Mesh { Mesh(); ~Mesh(); bool operator==(const Mesh&) const; void Draw(); struct Part { void Fit(); }; };
        Mesh::Mesh() {} Mesh::~Mesh() {} bool Mesh::operator==(const Mesh&) const { return true; }
        void Mesh::Part::Fit() {} void Mesh::Draw() { std::vector<Mesh>().resize(1); } void Warn() {} }
        namespace other { void Use(gnomon::Mesh&) {} }""", encoding="utf-8")
    must(*MSVC, "-c", "dll.cpp", "-o", "dll.obj", cwd=work)
    (work / "objects.txt").write_text("dll.obj\n", encoding="utf-8")
    must("cmake", "-DOBJECT_LIST=objects.txt", f"-DOUTPUT={work}/dll.def",
         "-P", ROOT / "Common/MsvcExports.cmake", cwd=work)
    must("lld-link-19", "/dll", "/noentry", "/nodefaultlib", "/def:dll.def", "dll.obj", cwd=work)
    exported = re.findall(r"\] (\?\??\w+)@", must("x86_64-w64-mingw32-objdump", "-p", work / "dll.dll"))
    assert sorted(exported) == ["??0Mesh", "??1Mesh", "??8Mesh", "?Draw", "?Fit", "?Warn"], exported


def check_dlls(work: Path) -> None:
    libraries, programs = work / "My Libraries", work / "bin"
    libraries.mkdir()
    programs.mkdir()
    for folder, name, body, needs in [(libraries, "png.dll", "int Png() { return 1; }", []),
                                      (libraries, "unused.dll", "int Unused() { return 1; }", []),
                                      (libraries, "Magick++-7.dll", "int Png(); int Read() { return Png(); }",
                                       ["png.dll"]),
                                      (programs, "gnomon.dll", "int Read(); int Own() { return Read(); }",
                                       ["Magick++-7.dll"])]:
        (work / "part.c").write_text(body, encoding="utf-8")
        must("x86_64-w64-mingw32-gcc-posix", "-shared", work / "part.c", *[libraries / each for each in needs],
             "-o", folder / name)
    must("cmake", f"-DBINARY={programs}/gnomon.dll", f"-DFOLDER={libraries}", "-DLISTER=x86_64-w64-mingw32-objdump",
         "-DLISTER_FLAG=-p", "-P", ROOT / "Common/CopyDlls.cmake")
    assert sorted(file.name for file in programs.iterdir()) == ["Magick++-7.dll", "gnomon.dll", "png.dll"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1] == "headers":
            check_headers(sys.argv[2:], Path(folder))
        else:
            for check in (check_runtime, check_exports, check_dlls):
                check(Path(folder))
    print(f"windows.py {sys.argv[1]}: passed")


if __name__ == "__main__":
    main()
