"""Compares the model with the public declarations of the toolchain's library. See docs/library.md."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

STDLIB = Path(__file__).resolve().parents[2] / "stdlib"
TOOLCHAIN = Path(shutil.which("swiftc") or "swiftc").resolve().parents[1]
GRAPHS = [
    "Swift",
    "_Differentiation",
    "_Differentiation@Swift",
    "_StringProcessing@Swift",
    "Foundation",
]
LIBRARIES = ["libswiftCore.so", "libswift_Differentiation.so", "libFoundation.so"]

# The model leaves these out on purpose, and so every declaration that names one.
OUTSIDE = r"""Float80|U?Int128|\w*(En|De)coder|\w*Mirror|PlaygroundQuickLook|\w*Raw(Buffer)?Pointer
    |\w*RawSpan|OpaquePointer|UTF8Span|NSCoder|NSRectEdge|\w*Encoding|UnicodeCodec|UTF(8|16|32)|ASCII
    |Properties|CodingKey|Regex\w*"""

# A declaration is in the first area that names its type, or itself if it has none. The areas marked
# True also take every declaration whose signature has one of their types.
AREAS = {
    "geometry": ("CG(Point|Size|Rect|Vector|Float)", True),
    "spans": (r"InlineArray|\w*Span", True),
    "pointers": (r"\w*Pointer|Managed\w*|withUnsafe\w*|MemoryLayout", True),
    "strings": (
        r"String|StringProtocol|Substring|Character|Unicode|\w*Interpolation\w*|Text\w*|print",
        True,
    ),
    "differentiation": (r"\w*Differentiable\w*|TangentVector|AnyDerivative", True),
    "simd": (r"SIMD\w*|pointwise\w*|any|all", True),
    "integers": (r"U?Int\d*|\w*Integer|numericCast", False),
    "floats": (r"Float(16)?|Double|\w*FloatingPoint\w*", False),
    "numeric": (
        r"\w*Numeric|AdditiveArithmetic|Strideable|Comparable|Equatable|abs|min|max|Random\w*Generator",
        False,
    ),
    "hashing": (r"Dictionary|Set|SetAlgebra|OptionSet|Hashable|Hasher|AnyHashable", False),
    "arrays": ("Array|ArraySlice|ContiguousArray", False),
    "ranges": (r"(Closed)?Range|PartialRange\w*|RangeExpression|Stride\w*|stride", False),
    "protocols": (
        "IteratorProtocol|Sequence|(Bidirectional|RandomAccess|Mutable|RangeReplaceable)?Collection",
        False,
    ),
    "views": (
        r"""\w*(Sequence|Collection|Iterator|Slice)\w*|DefaultIndices|Repeated|KeyValuePairs|AnyIndex
        |RangeSet|zip|sequence|repeatElement""",
        False,
    ),
}

# The symbols that swiftc calls, where neither the graph nor the library's exports show them.
RENAMED = {
    "$sSr10initialize4from8IteratorQyd__9unwritten_Si5indextqd___t7ElementQyd__RszSTRd__lF": (
        "$sSr10initialize4from8IteratorQyd___Sitqd___t7ElementQyd__RszSTRd__lF"
    ),
    "$sSRsRi_zrlE7isEmptySbvg": "$sSR7isEmptySbvg",
    "$sSrsRi_zrlE7isEmptySbvg": "$sSr7isEmptySbvg",
    "$sSpsRi_zrlE10moveUpdate4from5countySpyxG_SitF": "$sSp10moveAssign4from5countySpyxG_SitF",
}

INVERSE = re.compile(r"(, | where )?[\w.]+: ~Swift\.\w+")


@dataclass
class Declaration:
    area: str
    text: str
    symbols: list[str]  # its function, or its accessors
    is_requirement: bool


def run(*command: str | Path, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def demangle(symbols: list[str]) -> list[str]:
    return run(TOOLCHAIN / "bin/swift-demangle", "--compact", text="\n".join(symbols)).splitlines()


def without_inverses(name: str) -> str:
    """A symbol that is older than noncopyable generics does not mention them."""
    name = INVERSE.sub(lambda found: " where " if found[1] == " where " else "", name)
    name = name.replace(" where , ", " where ").replace(" where >", ">")
    name = re.sub(r"<(A, B)?>(?=\.)", "", name)
    return re.sub(r"\(extension in \w+\):|<A?>", "", name)


def area_of(entry: dict[str, Any]) -> str | None:
    owners = entry["pathComponents"][:-1] or [entry["pathComponents"][0].partition("(")[0]]
    types = [
        part["spelling"] for part in entry["declarationFragments"] if "preciseIdentifier" in part
    ]
    for constraint in entry.get("swiftExtension", {}).get("constraints", []):
        types += re.findall(r"\w+", constraint["rhs"])

    def names(pattern: str, candidates: list[str]) -> bool:
        return any(re.fullmatch(pattern, name, re.X) for name in candidates)

    areas = [area for area, (pattern, _) in AREAS.items() if names(pattern, owners[:1])]
    if not areas and "_Differentiation" not in entry["identifier"]["precise"]:
        return None
    if names(OUTSIDE, owners + types):
        return None
    wide = [
        area
        for area, (pattern, is_wide) in AREAS.items()
        if is_wide and names(pattern, owners + types)
    ]
    return (wide + areas + ["differentiation"])[0]


def symbols_of(usr: str, text: str) -> list[str]:
    symbol = "$s" + usr.removeprefix("s:")
    if stored := re.fullmatch(r"(.*[vi])p(Z?)", symbol):
        return [
            stored[1] + accessor + stored[2] for accessor in ("gs" if " set }" in text else "g")
        ]
    return [re.sub("fc$", "fC", symbol)]


def declarations(folder: Path) -> Iterator[Declaration]:
    target = json.loads(run("swiftc", "-print-target-info"))["target"]["triple"]
    for graph in GRAPHS:
        if "@" not in graph:
            options = ["-skip-synthesized-members", "-target", target, "-output-dir", str(folder)]
            run(TOOLCHAIN / "bin/swift-symbolgraph-extract", "-module-name", graph, *options)
        content = json.loads((folder / f"{graph}.symbols.json").read_text())
        required = {
            edge["source"] for edge in content["relationships"] if edge["kind"] == "requirementOf"
        }
        for entry in content["symbols"]:
            usr, area = entry["identifier"]["precise"], area_of(entry)
            is_code = re.search("func|method|init|property|subscript", entry["kind"]["identifier"])
            is_retired = re.search(
                "deprecated|obsoleted|unavailable", str(entry.get("availability")), re.I
            )
            is_wanted = graph != "Foundation" or entry["pathComponents"][0].startswith("CG")
            if area and is_code and is_wanted and not is_retired and "::" not in usr:
                text = "".join(part["spelling"] for part in entry["declarationFragments"])
                owner = ".".join(entry["pathComponents"][:-1])
                yield Declaration(area, f"{owner}: {text}", symbols_of(usr, text), usr in required)


def modelled() -> set[str]:
    """The symbols that the model defines, and the demangled requirements that it has witnesses for."""
    files = [*STDLIB.glob("generated/functions/*.sil"), *STDLIB.glob("kernel/*.sil")]
    symbols = re.findall(r"^sil [^@]*@(\S+)", "".join(path.read_text() for path in files), re.M)
    witnesses = "\n".join(demangle([symbol for symbol in symbols if symbol.endswith("TW")]))
    return {*symbols, *re.findall("protocol witness for (.*) in conformance", witnesses)}


def verdicts(wanted: list[Declaration]) -> Iterator[tuple[Declaration, bool]]:
    libraries = [TOOLCHAIN / "lib/swift/linux" / name for name in LIBRARIES]
    exported = re.findall(
        r"\$s\S+", run(TOOLCHAIN / "bin/llvm-nm", "-D", "--defined-only", *libraries)
    )
    by_name = defaultdict(list)
    for symbol, name in zip(exported, demangle(exported)):
        by_name[without_inverses(name)].append(symbol)
    own = [symbol for declaration in wanted for symbol in declaration.symbols]
    names, model = dict(zip(own, demangle(own))), modelled()

    def is_defined(symbol: str) -> bool:
        spellings = [RENAMED.get(symbol, symbol), *by_name[without_inverses(names[symbol])]]
        # A getter may be a coroutine.
        return any(s in model or re.sub("g(Z?)$", r"r\1", s) in model for s in spellings)

    for declaration in wanted:
        name = names[declaration.symbols[0]]
        if not declaration.is_requirement:
            yield declaration, all(map(is_defined, declaration.symbols))
        elif (
            "dispatch thunk of " + without_inverses(name) in by_name
        ):  # else it repeats an inherited one
            yield declaration, name in model or name.replace(".getter :", ".read :") in model


def main() -> None:
    if unknown := set(sys.argv[1:]) - AREAS.keys():
        sys.exit(f"no area is called {unknown.pop()}; there are {', '.join(AREAS)}")
    with tempfile.TemporaryDirectory() as folder:
        found = list(verdicts(list(declarations(Path(folder)))))
    if not sys.argv[1:]:
        print("| Area | Declarations | Modelled | Share |\n|---|---|---|---|")
    for area in sys.argv[1:] or reversed(AREAS):
        total = sum(declaration.area == area for declaration, _ in found)
        missing = sorted(
            f"{d.text}  {d.symbols[0]}" for d, is_met in found if d.area == area and not is_met
        )
        if sys.argv[1:]:
            print(f"{area}: {len(missing)} of {total} are missing", *missing, sep="\n  ")
        else:
            print(
                f"| `{area}` | {total} | {total - len(missing)} | {1 - len(missing) / total:.1%} |"
            )


if __name__ == "__main__":
    main()
