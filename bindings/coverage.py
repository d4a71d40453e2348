"""Checks that each binding uses every public C function, or names it in its left-out.txt.

    coverage.py FOLDER...

A line of left-out.txt is a function's name and then the reason. One that begins with # is a note.
"""
import re
import sys
from pathlib import Path

EXPORTS = Path(__file__).resolve().parent.parent / "packaging/exports.txt"
SOURCE_SUFFIXES = {".c", ".h", ".cs", ".ts", ".lua"}
NOT_THE_LIBRARY = {"bench", "bin", "dist", "example", "examples", "node_modules", "obj", "spec",
                   "test", "tests"}


def used_names(folder: Path) -> set[str]:
    """The names of deem's in the binding's own code, outside comments."""
    names: set[str] = set()
    for path in folder.rglob("*"):
        folders = {part.lower() for part in path.relative_to(folder).parts[:-1]}
        if path.suffix in SOURCE_SUFFIXES and not folders & NOT_THE_LIBRARY:
            comment = r"--[^\n]*" if path.suffix == ".lua" else r"/\*.*?\*/|//[^\n]*"
            code = re.sub(comment, "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
            names.update(re.findall(r"\bdeem_\w+", code))
    return names


def left_out_reasons(folder: Path) -> dict[str, str]:
    path = folder / "left-out.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    matches = (re.match(r"(\w+)\W*(.*)", line.strip()) for line in lines)
    return {match[1]: match[2] for match in matches if match}


def find_faults(folder: Path, public: set[str]) -> list[str]:
    used = used_names(folder) & public
    reasons = left_out_reasons(folder)
    listed = set(reasons)
    faults = {
        "is not used; bind it, or give the reason in left-out.txt": public - used - listed,
        "is used, so take it out of left-out.txt": listed & used,
        "is in left-out.txt, but is no public function": listed - public,
        "needs a reason in left-out.txt": {name for name in listed if not reasons[name]},
    }
    return [f"{folder}: {name} {fault}"
            for fault, names in faults.items() for name in sorted(names)]


def main(folders: list[str]) -> int:
    public = set(EXPORTS.read_text(encoding="utf-8").split())
    faults = [fault for folder in folders for fault in find_faults(Path(folder), public)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
