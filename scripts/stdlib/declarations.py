"""Cuts the declarations that swiftc prints down to what says something about types.

Each type becomes one block with all that extensions nest in it, so that the mark of stored output
can copy it. Conformances follow as empty extensions.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field

MARK = "_StartOfSource"
REPLACEABLE = (
    "Foundation",
    "Dispatch",
    "Observation",
    "Synchronization",
    "Swift/Concurrency",
    "Swift/Core/Mirror",
    "Swift/Numbers/Duration",
)
HEAD = re.compile(
    r"(?:@\S+ |public )*((?:final )?(struct|enum|class|protocol|extension) ([\w.]+).*) \{"
)
STORED = re.compile(
    r"(?:@\S+ )*@_hasStorage (?:@\S+ |final )*((?:weak |unowned\S* )?)(?:var|let) (.*?)( \{.*)?"
)


def mark_of(source: str) -> str:
    """Programs often have a `Unit` or a `CGPoint` of their own. See ir_prefix_is_replaceable()."""
    return '@_semantics("replaceable")\n' if source.startswith(REPLACEABLE) else ""


@dataclass
class Type:
    head: str = ""
    source: str = ""
    parts: list[str] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    nested: dict[str, "Type"] = field(default_factory=dict)

    def member(self, path: str) -> "Type":
        name, _, rest = path.partition(".")
        found = self.nested.setdefault(name, Type())
        return found.member(rest) if rest else found

    def add(self, line: str) -> None:
        if stored := STORED.fullmatch(line):
            self.parts.append(f"{stored[1]}var {stored[2]}")
        elif line.startswith(("case ", "associatedtype ")):
            self.parts.append(line)
        elif alias := re.match(r"typealias (\w+)", line):
            self.aliases.setdefault(alias[1], line)

    def lines(self) -> list[str]:
        # An alias in a protocol is no associated type.
        aliases = [] if self.head.startswith("protocol") else list(self.aliases.values())
        inner = [line for nested in self.nested.values() for line in nested.lines()]
        return [self.head + " {", *("  " + line for line in self.parts + aliases + inner), "}"]


class Types:
    def __init__(self) -> None:
        self.root = Type()
        self.conformances: list[tuple[str, str]] = []

    def read(self, sil: str, sources: list[str]) -> None:
        scopes, source = [self.root], sources[0]
        for line in sil[: sil.index("\nsil_scope ")].splitlines():
            line = line.strip()
            if head := HEAD.fullmatch(line):
                text, keyword, name = head.groups()
                scopes.append(scopes[-1].member(name))
                if name.startswith(MARK):
                    source = sources[int(name.removeprefix(MARK))]
                elif keyword != "extension":
                    scopes[-1].head = re.sub(r"^(protocol \w+)<\w+>", r"\1", text)
                    scopes[-1].source = source
                elif text.startswith(f"extension {name} : "):
                    self.conformances.append((source, text + " {}\n"))
            elif line.endswith("{"):
                scopes.append(Type())
            elif line == "}":
                scopes.pop()
            elif len(scopes) > 1:
                scopes[-1].add(line)

    def by_source(self) -> dict[str, list[str]]:
        texts = defaultdict(list)
        for found in self.root.nested.values():
            if found.head:
                texts[found.source].append(mark_of(found.source) + "\n".join(found.lines()) + "\n")
        for source, text in self.conformances:
            texts[source].append(mark_of(source) + text)
        return texts
