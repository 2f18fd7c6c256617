#!/usr/bin/env python3
"""Compares irdemangle with swift-demangle on random names of Swift 1 to 3.

usage: old_names.py SEED COUNT [--print]

The names come from the grammar below, and half of them are then damaged. Both tools must print the
same in every mode. Where swift-demangle crashes, irdemangle must leave the name as it is.
--print only writes the names.
"""

import random
import re
import string
import subprocess
import sys
from collections.abc import Iterator

# The choices of a rule are set apart by spaces. <rule> stands for one of them, <rule?> for none or
# one and <rule*> for a few. Deep in a name the first is taken, so the first must lead to an end.
GRAMMAR = {
    "name": "_T<global> _T<global> _T<global> _T<attribute><global> <specialized>",
    "specialized": "_TTS<specialization>_T<global> _TTS<specialization><specialized>",
    "attribute": "To TO TD Td TV",
    "global": """<entity> <member> <member> <member> <member> t<type> t<type> t<type> M<type>
        M<metadata><type> Mp<protocol> PA PAo PA_<name> PAo_<name> w<witness><type> WV<type>
        Wo<entity> Wv<directness><entity> W<table><conformance> Wl<type><conformance>
        WL<type><conformance> Wt<conformance><decl> WT<conformance><decl><protocol>
        TR<generic?><type><type> Tr<generic?><type><type> TW<conformance><entity>
        TB<identifier><context><identifier>""",
    "metadata": "f P a L m n Rf Rb",
    "table": "P a G I",
    "directness": "d i",
    "witness": "al ca ta de xx XX Xx CP Cp cp TK Tk tk pr xs xg Cc Tt tT ug up ui et st",
    "specialization": "g<pass><argument*>_ r<pass><argument*>_ f<pass><change*>_ f<pass><change*>_",
    "pass": "0 4 5 q1 q5",
    "argument": "<type>_ <type><conformance*>_",
    "change": """n_ d_ g_ s_ o_ k_ i_ r_ gs_ dg_ dgos_ cl<symbol><type*>_ cpfr<symbol>_ cpg<symbol>_
        cpi<number>_ cpfl<number>_ cpse0v<identifier>_ cpse1v<identifier>_""",
    "symbol": "<identifier> 12_TF1m1fFT_T_ 9_TtGSaSi_ 8$s1m1SVN 5_TIFF 10sinTJrSpSr",
    "entity": "<nominal> <member> <member> Z<member> Z<nominal> P<context><decl>",
    "member": """F<context><decl><function> F<context><decl><type> v<context><decl><type>
        i<context><decl><type> F<context><special> F<context><special> ZF<context><special>
        F<context><accessor><decl><type> v<context><special> I<context>A<ordinal> I<context>i""",
    "special": "D d e E Z C<type> c<function> c<type> U<ordinal><type> u<ordinal><function>",
    "accessor": "g s G m w W r M au aO ao ap lu lO lo lp",
    "context": """<module> <module> <module> <module> <nominal> <nominal> <nominal> <entity>
        E<module><context> e<module><signature><context> <bound>""",
    "module": "1m 3app 5Swift s s So SC S_ <identifier>",
    "nominal": """V<context><decl> C<context><decl> O<context><decl> S<standard> S<standard>
        <substitution> Vs10Dictionary""",
    "standard": "i a b c d f V v P p Q q R r S u",
    "substitution": "S_ S_ S0_ S0_ S1_ S2_ S4_",
    "protocol": "<module><decl> <module><decl> <context><decl> <substitution> s9AnyObject",
    "conformance": "<type><protocol><module> <type><protocol><context>",
    "decl": """<identifier> <identifier> <identifier> <identifier> <identifier> 9subscript
        L<index><identifier> P<identifier><identifier> P2_A9subscript L_9subscript""",
    "identifier": """1a 1T 3foo 4Cart 5total 2_x 5Array 8Optional 4init 7Element 1b 3Bar 2x1 oi1p
        op2nn oP3qzt X12vergenza_JFa Xoi7p_qcaDc""",
    "type": """S<standard> S<standard> S<standard> <nominal> <nominal> <nominal> <function> <tuple>
        <bound> <bound> <dependent> <dependent> P<protocol*>_ <wrapper><type> <wrapper><type>
        u<signature><type> u<signature><function> <rare> <rare>""",
    "rare": """B<builtin> a<context><decl> XM<representation><type> XPM<representation><type>
        XF<lowered> XF<lowered> <archetype> q<type><associated> ERR XB<field*>_
        XBG<signature><field*>_<type*>_""",
    "builtin": "b B O o p w t f<number>_ i<number>_ v<number>Bi8_ v<number>Bf32_ v<number>Bp",
    "wrapper": "M PM R D k Xo Xu Xw Xb",
    "representation": "t T o",
    "field": "m<type> i<type>",
    "function": "F<tuple><type> f<tuple><type> <callable><effects?><type><type>",
    "callable": "F F f b c K Xf",
    "effects": "z z Z y zZ zy yZ zyZ Dr Df Dd Dl Y<type> zyZDrY<type>",
    "tuple": "T_ T<element*>_ T<element*>_ t<element*>_",
    "element": "<type> 1x<type> <identifier><type>",
    "bound": """GSq<type>_ GSa<type>_ GSQ<type>_ GVs10Dictionary<type><type>_ G<nominal><type*>_
        G<nominal><type*>_<type*>_ GC<context><decl><empty*><type>_ GP<context><decl><empty*>""",
    "empty": "_ _ Si_",
    "archetype": """Qs<identifier> Q<index> Qd<index><index> Qq<index><context> QP<protocol> Qu
        QU<index> Q<archetype><identifier> Q<substitution><identifier>""",
    "dependent": """x x q<parameter> w<parameter><associated>
        W<parameter><associated><associated*>_""",
    "parameter": "x x <index> d<index><index>",
    "associated": "<identifier> <identifier> P<protocol><identifier> <substitution>",
    "generic": "G<signature>",
    "signature": "r <count*>r <count*>R<requirement*>r R<requirement>r",
    "count": "_ z <index>",
    "requirement": """<subject><protocol> <subject><protocol> <subject>C<context><decl>
        <subject><substitution> <subject>z<type> <subject>l<layout>""",
    "subject": "<parameter> w<parameter><associated> W<parameter><associated*>_",
    "layout": "U R N T C D B S8 e<size> m<size> E<size>_<size> M<size>_<size>",
    "lowered": "<callee><convention?><trait?><lowered_generic?>_<input*>_<output*>_",
    "callee": "t o g d",
    "convention": "Cb Cc Cm CO Cw",
    "trait": "h H hH",
    "lowered_generic": "G<signature> g<signature>",
    "input": "d<type> o<type> g<type> i<type> l<type> e<type> i<type> o<type> G<type>",
    "output": "d<type> o<type> i<type> a<type> D<type> zo<type>",
    "ordinal": "_ 0_ 12_",
    "size": "0 8 64 4294967296",
    "index": "_ _ _ 0_ 0_ 1_ <number>_",
    "number": "1 0 8 32 64 27 130 4294967296 18446744073709551615 99999999999999999999",
}
CHOICES = {rule: text.split() for rule, text in GRAMMAR.items()}
ALPHABET = string.ascii_letters + string.digits + "______"
MODES = [[], ["--simplified"], ["--no-sugar"], ["--classify"], ["--expand"]]
END = b" ~\n"


def expand(rng: random.Random, rule: str, depth: int) -> str:
    def part(match: re.Match[str]) -> str:
        count = {"": 1, "?": rng.randrange(2), "*": rng.randrange(4 if depth > 0 else 2)}[match[2]]
        return "".join(expand(rng, match[1], depth - 1) for _ in range(count))

    is_deep = depth <= 0 and rule in ("name", "entity", "context", "type", "archetype")
    return re.sub(
        r"<(\w+)([?*]?)>", part, CHOICES[rule][0] if is_deep else rng.choice(CHOICES[rule])
    )


def damage(rng: random.Random, name: str) -> str:
    at = rng.randrange(2, len(name))
    head, tail, letter = name[:at], name[at:], rng.choice(ALPHABET)
    return rng.choice(
        [
            head,
            head + tail[1:],
            head + letter + tail,
            head + letter + tail[1:],
            head + letter + tail[1:],
            head + name[rng.randrange(2, len(name)) :],
            name + rng.choice([letter, ".1"]),
            "_" + name,
        ]
    )


def generate(seed: int, count: int) -> list[str]:
    rng = random.Random(seed)
    names = (expand(rng, "name", rng.randrange(3, 10)) for _ in range(count))
    return [damage(rng, name) if rng.randrange(2) else name for name in names]


def answers(command: list[str], names: list[str]) -> list[bytes | None]:
    """What a filter prints for each name; None for one that it crashes on."""
    text = b"".join(name.encode() + END for name in names)
    done = subprocess.run(command, input=text, capture_output=True, check=False)
    if done.returncode == 0:
        return list(done.stdout.split(END)[:-1])
    if len(names) == 1:
        return [None]
    middle = len(names) // 2
    return answers(command, names[:middle]) + answers(command, names[middle:])


def differences(names: list[str]) -> Iterator[str]:
    for mode in MODES:
        wanted = answers(["swift-demangle", *mode], names)
        given = answers(["irdemangle", *mode], names)
        settled = set()
        for name, want, got in zip(names, wanted, given, strict=True):
            if got is None or got != (want or name.encode()):
                yield f"{name} {' '.join(mode)}\n  want {want!r}\n  got  {got!r}"
            if want is None or got != want:
                settled.add(name)
        names = [name for name in names if name not in settled]


def main() -> int:
    names = generate(int(sys.argv[1]), int(sys.argv[2]))
    if "--print" in sys.argv:
        print("\n".join(names))
        return 0
    found = sorted(differences(names), key=len)
    print(*found, f"{len(names)} names, {len(found)} differences", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
