"""Cuts the functions and tables that swiftc prints down to what the linker reads."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

SYMBOL = r"@([^\s:]+)"
FUNCTION = re.compile(r"^sil [^\n]*\{\n.*?^\}", re.M | re.S)
TABLE = re.compile(r"^sil_(?:vtable|witness_table) [^\n]*\{\n.*?^\}", re.M | re.S)
GLOBAL = re.compile(rf"^(sil_global [^@\n]*{SYMBOL}.*\n)", re.M)
HEAD = re.compile(rf"^((?://.*\n)*)sil ([^@\n]*){SYMBOL}.*\{{$", re.M)
OWN_NAME = re.compile(r"// (static )?(\S*\.)?_[a-z]")
COMMENT = re.compile(r'^((?:[^"/\n]|"(?:[^"\\\n]|\\.)*"|/(?!/))*?)[ \t]*//.*$', re.M)
KEPT_ATTRIBUTES = re.compile(r'\[(?:ossa|noinline|_semantics "(?:autodiff|libir)[^"]*")\] ')

# (pattern, replacement): what has no effect, or follows from the rest.
NOISE = [
    (re.compile(pattern, re.M), replacement)
    for pattern, replacement in [
        (r"^  debug_(value|step).*\n", ""),
        (r"(alloc_stack |move_value |begin_borrow )(\[(lexical|var_decl)\] )+", r"\1"),
        (r"(witness_method \$.*?, #\S+) : .*?(, %\d+)? : \$", r"\1\2 : $"),
        (r"^(  (?:method )?#\S+?): .* : @", r"\1: @"),
        (r"^  (base_protocol|associated_\w+|conditional_conformance) .*\n", ""),
        (r"^  #.*!ivardestroyer.*\n", ""),
        (r"[ \t]+$", ""),
        (r"\n\n+", "\n"),
        # A C function is written as @_silgen_name("c.NAME").
        (r"@c\.(\w+) : \$@convention\(thin\)", r"@\1 : $@convention(c)"),
    ]
]


@dataclass
class Item:
    key: str  # a function's symbol, or the first line of a table
    text: str
    source: str
    is_helper: bool  # transparent and the model's own, so that no program calls it


def lower_calls(text: str) -> str:
    """Makes a call of @_silgen_name("builtin.NAME") that primitive, and one of a C function C's."""
    for value, name in re.findall(r"(%\d+) = function_ref @builtin\.(\w+)", text):
        text = re.sub(rf"  {value} = function_ref .*\n", "", text)
        text = re.sub(
            rf"apply {value}(\(.*?\)) : .* -> (?:@owned )?", rf'builtin "{name}"\1 : $', text
        )
    for value in re.findall(r"(%\d+) = function_ref .* : \$@convention\(c\)", text):
        text = re.sub(rf"(apply {value}\(.*?\) : \$@convention)\(thin\)", r"\1(c)", text)
    return text


def number_openings(text: str) -> str:
    """swiftc names each opened existential anew in every run."""
    for number, name in enumerate(dict.fromkeys(re.findall(r'@opened\("([^"]*)"', text)), 1):
        text = text.replace(name, f"00000000-0000-0000-0000-{number:012}")
    return text


def clean(text: str) -> str:
    head, body = COMMENT.sub(r"\1", text).split("\n", 1)
    if head.startswith("sil "):
        attributes, rest = head.split("@", 1)
        head = "sil " + "".join(KEPT_ATTRIBUTES.findall(attributes)) + "@" + rest
    else:
        head = re.sub(r" (\[serialized\w*\]|hidden|shared)(?= )", "", head)
    text = f"{head}\n{body}\n"
    for pattern, replacement in NOISE:
        text = pattern.sub(replacement, text)
    return number_openings(lower_calls(text))


def globals_of(addressor: str, raw: str) -> str:
    """Declares what an addressor gives, and the token that says whether that is initialised."""
    used = re.findall(rf"global_addr {SYMBOL}", addressor)
    return "".join(line for line, symbol in GLOBAL.findall(raw) if symbol in used)


def read(raw: str, tidy: str, sources: dict[str, str]) -> Iterator[Item]:
    """The functions of a module in the order of its source, then its tables."""
    bodies = {re.findall(SYMBOL, text)[0]: text for text in map(clean, FUNCTION.findall(tidy))}
    places, source = {}, next(iter(sources.values()))
    for comment, attributes, name in HEAD.findall(raw):
        # A thunk goes with the function before it: a witness's own place is that of what it calls.
        if "[thunk]" not in attributes:
            for file in re.findall(r'loc (?:\* )?"([^"]*)"', comment):
                source = sources.get(file, source)
        symbol = name.removeprefix("c.")
        is_helper = "[transparent]" in attributes and OWN_NAME.match(comment) is not None
        if symbol in bodies:
            places[symbol] = source
            if "[global_init]" in attributes:
                bodies[symbol] = globals_of(bodies[symbol], raw) + bodies[symbol]
            yield Item(symbol, bodies[symbol], source, is_helper)
    # sil-opt prints witness tables without their functions.
    for text in map(clean, TABLE.findall(raw)):
        own = [places[symbol] for symbol in re.findall(SYMBOL, text) if symbol in places]
        if own:
            yield Item(text.split("\n")[0], text, own[0], False)


def witnesses(items: dict[str, Item], kernel: str) -> Iterator[Item]:
    """Where the kernel's tables name @F.witness, a copy of F with the convention of a witness."""
    for protocol, symbol in re.findall(r"^  method #(\w+)\S+: @(\S+)\.witness$", kernel, re.M):
        if original := items.get(symbol):
            head = f"@{symbol}.witness : $@convention(witness_method: {protocol})"
            text = re.sub(r"@\S+ : \$@convention\(\w+\)", head, original.text, count=1)
            yield Item(f"{symbol}.witness", text, original.source, False)


def needed(items: dict[str, Item], kernel: str) -> list[Item]:
    """All but what the kernel defines, and the helpers that have been inlined wherever used."""
    in_kernel = set(re.findall(rf"^sil [^@\n]*{SYMBOL}", kernel, re.M))
    in_kernel |= set(re.findall(r"^sil_vtable .*", kernel, re.M))
    kept = [item for item in items.values() if item.key not in in_kernel]
    text = kernel + "".join(item.text for item in kept)
    used = set(re.findall(rf"(?:function_ref|^  (?:method )?#\S+:) {SYMBOL}", text, re.M))
    if missing := used - in_kernel - items.keys():
        sys.exit(f"generate-stdlib: called but not defined: {' '.join(sorted(missing))}")
    return [item for item in kept if not item.is_helper or item.key in used]
