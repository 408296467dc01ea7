"""Converts LaTeX formulas to plain text, for apps that cannot show them."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from playground.markdown import latex_names as names

_BRACED = r"\{(?:[^{}`]|\{(?:[^{}`]|\{[^{}`]{0,200}+\}){0,200}+\}){0,400}+\}"
# Rejects the text between two prices, which has words and no symbol specific to formulas.
_NO_WORDS = (
    r"(?!(?=[^$\\^_={]{0,400}+\$)[^$]*?"
    r"(?:[A-Za-z]{2} [A-Za-z]{2}| [A-Za-z]{4}| (?:or|to|and) |[\u3000-\u9fff，]))"
)
FORMULA = re.compile(
    rf"(?<![\\$])\$\$(?!\$){_NO_WORDS}(?=\s*+[^\s$,/])[^$`]{{1,2000}}+\$\$"
    # A price has a space before its closing sign, or a letter or digit after that.
    rf"|(?<![A-Za-z0-9\\$])\${_NO_WORDS}(?=[^\s$])(?:\\\$|[^$`\n]){{1,400}}+(?<![\s\\])\$(?![A-Za-z0-9])"
    r"|(?<![A-Za-z0-9\\$])\$ (?=[^$\n]{0,200}?[\\^=_])(?:\\\$|[^$`\n]){1,400}+(?<= )\$(?! ?\d)"
    # Markdown's own escapes look the same: "\[1\]" and "\(see below\)".
    r"|(?<!\\)\\\((?![A-Za-z]{4}[A-Za-z ]{0,80}\\\))(?:[^\\`]|\\[^()]){1,1000}+\\\)"
    r"|(?<!\\)\\\[(?![\w ,]{1,80}(?<! )\\\])(?:[^\\`]|\\[^\[\]]){1,4000}+\\\]"
    r"|\\begin\{(?P<name>align|equation|gather|cases|[pbv]matrix)[^`]{1,4000}?\\end\{(?P=name)\w*\*?\}"
    rf"|\\(?:boxed|sqrt|[dt]?frac{_BRACED}){_BRACED}"
)
_DELIMITED = re.compile(r"(\$\$?|\\[(\[])(.*)(?:\1|\\[)\]])", re.DOTALL)
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
_SIGNS = "0123456789+-−=()"
_SCRIPTS = {
    sign: dict(zip(_SIGNS + letters, small, strict=True))
    for sign, letters, small in (
        ("^", "abcdefghijklmnoprstuvwxyzT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ"),
        ("_", "aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"),
    )
}
_RAISED = {"∘": "°", "°": "°", "′": "′", "*": "*", "∗": "*", "†": "†", "⊤": "ᵀ"}
_SMALL = "".join([*_SCRIPTS["^"].values(), *_SCRIPTS["_"].values()]) + "°′'!\u0300-\u036f\u20d7"
# A denominator or root needs no brackets if it is a number, a letter or one word.
_ONE_FACTOR = re.compile(rf"(?:\d[\d.,]*|[^\W\d_]|[A-Z][a-z]{{3,}}|[\u3400-\u9fff]+|∞)[{_SMALL}]*")
_ONE_TERM = re.compile(rf"(?:[\w.,√∂∞{_SMALL}]|\([^()]*\))+")
_CALL = re.compile(rf"\b((?:{'|'.join(names.FUNCTIONS)})(?<!mod)[{_SMALL}]*) (?=\()")
_MOST_DEPTH = 30


class _Unknown(Exception):
    """The formula cannot be written rightly as text."""


class _FormulaPart(NamedTuple):
    text: str
    # "open" marks a fraction or a root, which has no visible end in plain text.
    kind: Literal["operand", "sign", "space", "open", "script"] = "operand"


def body_of(formula: str) -> str:
    """Returns `formula` without its delimiters."""
    return found[2] if (found := _DELIMITED.fullmatch(formula)) else formula


@lru_cache(maxsize=2048)
def as_text(formula: str) -> str | None:
    """Returns `formula` as plain text, or None if that would lose a command's meaning."""
    try:
        return _FormulaReader(body_of(formula)).until(("",)) or None
    except _Unknown:
        return None


def script(sign: str, text: str) -> str:
    """Returns `text` as a superscript if `sign` is "^", or as a subscript if it is "_"."""
    small, bare = _SCRIPTS[sign], text.replace(" ", "")
    if sign == "^" and bare in _RAISED:
        return _RAISED[bare]
    if all(char in small for char in bare) and not re.search("[a-z]{3}", bare):
        return "".join(small[char] for char in bare)
    is_plain = len(text) == 1 or (sign == "_" and text.isalnum())
    return sign + (text if is_plain or _is_bracketed(text) else f"({text})")


def _is_bracketed(text: str) -> bool:
    return bool(re.fullmatch(rf"(?:\((?:[^()]|\([^()]*\))*\)|\|[^|]*\|)[{_SMALL}]*", text))


def _bracketed(text: str, unless: re.Pattern[str] = _ONE_FACTOR) -> str:
    return text if unless.fullmatch(text) or _is_bracketed(text) else f"({text})"


def _fraction(above: str, below: str) -> _FormulaPart:
    is_derivative = re.fullmatch(rf"[d∂][^\W\d_][{_SMALL}]*", below) and above[:1] == below[0]
    below = below if is_derivative else _bracketed(below)
    return _FormulaPart(f"{_bracketed(above, _ONE_TERM)}/{below}", "open")


def _accented(name: str, text: str) -> _FormulaPart:
    if not text.isalnum() or (len(text) > 1 and name not in ("overline", "bar")):
        raise _Unknown
    return _FormulaPart("".join(char + names.ACCENTS[name] for char in text))


def _double_struck(text: str) -> _FormulaPart:
    return _FormulaPart("".join(names.symbol(rf"mathbb{{{char}}}") or char for char in text))


# Maps each command to its number of arguments and the function that renders it.
_COMMANDS: dict[str, tuple[int, Callable[..., _FormulaPart]]] = {
    **dict.fromkeys(("frac", "dfrac", "tfrac", "cfrac"), (2, _fraction)),
    **dict.fromkeys(("binom", "dbinom"), (2, lambda n, k: _FormulaPart(f"C({n}, {k})"))),
    **dict.fromkeys(names.FONTS, (1, _FormulaPart)),
    **dict.fromkeys(
        ("label", "color", "hspace", "phantom"), (1, lambda _: _FormulaPart(" ", "space"))
    ),
    "mathbb": (1, _double_struck),
    "textcolor": (2, lambda _, text: _FormulaPart(text)),
    "pmod": (1, lambda text: _FormulaPart(f" (mod {text})", "sign")),
    "tag": (1, lambda text: _FormulaPart(f" [{text}]", "sign")),
    "xrightarrow": (1, lambda text: _FormulaPart(f" —({text})→ ", "sign")),
}


class _FormulaReader:
    def __init__(self, source: str) -> None:
        self._tokens = ["", *reversed(_TOKEN.findall(source))]
        self._depth = 0
        self.ended_by = ""

    def until(self, ends: tuple[str, ...]) -> str:
        """Converts tokens up to and including one of `ends`. "" marks the formula's end."""
        parts = []
        while (token := self._tokens.pop()) not in ends:
            parts.append(self._part(token))
        self.ended_by = token
        return _joined(parts)

    def _next(self) -> str:
        while self._tokens[-1].isspace():
            self._tokens.pop()
        if not self._tokens[-1]:
            raise _Unknown
        return self._tokens.pop()

    def _argument(self) -> str:
        return self._part(self._next()).text.strip()

    def _part(self, token: str) -> _FormulaPart:
        self._depth += 1
        if token in ("", "}", "$") or self._depth > _MOST_DEPTH:
            raise _Unknown
        if token == "{":
            text = self.until(("}",))
            part = _FormulaPart(text, "open" if "/" in text or "√" in text else "operand")
        elif token in _SCRIPTS:
            part = _FormulaPart(script(token, self._argument()), "script")
        elif token[0] == "\\":
            part = self._command(token[1:])
        elif token.isspace() or token in "~&":
            part = _FormulaPart(" ", "space")
        else:
            part = _FormulaPart(
                token, "operand" if token.isalnum() or token in "()[]|'!" else "sign"
            )
        self._depth -= 1
        return part

    def _command(self, name: str) -> _FormulaPart:
        if name in _COMMANDS:
            count, make = _COMMANDS[name]
            part = make(*(self._argument() for _ in range(count)))
            return part._replace(kind="open") if name == "boxed" and "/" in part.text else part
        if name in names.ACCENTS:
            return _accented(name, self._argument())
        if name in names.TEXTS:
            return _FormulaPart(self._raw_argument())
        if name in names.FUNCTIONS:
            return _FormulaPart(f" {name.removeprefix('b')} ", "sign")
        if name in names.SIZES:
            return _FormulaPart("", "space") if (sign := self._next()) == "." else self._part(sign)
        if name in names.SPACES or name.isspace():
            return _FormulaPart(names.SPACES.get(name, " "), "space")
        if name == "sqrt":
            return self._root()
        if name == "begin":
            return self._environment(self._raw_argument().rstrip("*"))
        if name == "not":
            return _FormulaPart(
                f" {unicodedata.normalize('NFC', self._argument() + chr(0x338))} ", "sign"
            )
        if not (symbol := names.symbol(name)):
            raise _Unknown
        if symbol.isalpha() or symbol in names.TIGHT:
            if self._tokens[-1].isspace() and self._tokens[-2].isalnum():
                self._tokens.pop()  # it only ends the command's name
            return _FormulaPart(symbol)
        return _FormulaPart(f" {symbol} ", "sign")

    def _raw_argument(self) -> str:
        if self._next() != "{":
            raise _Unknown
        text = ""
        while (token := self._tokens.pop()) != "}":
            is_markup = token in ("", "{", "$") or token[0] == "\\"
            text += self._part(token).text if is_markup else " " if token.isspace() else token
        return text

    def _root(self) -> _FormulaPart:
        degree = self._tokens[-1] == "[" and self._tokens.pop() and self.until(("]",))
        sign = {"3": "∛", "4": "∜"}.get(degree, script("^", degree) + "√") if degree else "√"
        if sign.startswith("^"):
            raise _Unknown
        return _FormulaPart(sign + _bracketed(self._argument()), "open")

    def _environment(self, name: str) -> _FormulaPart:
        if name not in names.ENVIRONMENTS:
            raise _Unknown
        if name == "array":
            self._raw_argument()  # how its columns are aligned
        start, between_cells, between_rows, end = names.ENVIRONMENTS[name]
        rows: list[list[str]] = [[]]
        self.ended_by = ""
        while self.ended_by != r"\end":
            if self.ended_by == "\\\\":
                rows.append([])
                if self._tokens[-1] == "[":  # the space between rows
                    self.until(("]",))
            rows[-1].append(self.until(("&", "\\\\", r"\end")).rstrip(","))
        self._raw_argument()
        is_grid = "matrix" in name or name == "array"
        lines = (between_cells.join(row if is_grid else filter(None, row)) for row in rows)
        return _FormulaPart(start + between_rows.join(filter(None, lines)) + end)


def _joined(parts: list[_FormulaPart]) -> str:
    """Joins the parts, bracketing any fraction or root that would merge with a neighbour."""
    text, blank = "", _FormulaPart("", "sign")
    visible = [blank, *(part for part in parts if part.kind != "space"), blank]
    index = 0
    for part in parts:
        index += part.kind != "space"
        before, after = visible[index - 1], visible[index + 1]
        if part.kind == "open":
            text += _set_apart(before, part.text, after)
        elif part.kind == "script":
            is_open = part.text[:1] in _SCRIPTS and part.text[-1].isalnum()
            is_function = text.endswith(" ") and before.kind == "sign"
            apart = is_function or (is_open and after.text[:1].isalnum())
            text = text.rstrip(" ") + part.text + " " * apart
        else:
            text += part.text
    text = re.sub(r" *(\n) *|(?<=[(\[]) +| +(?=[)\],])| +(?= )", lambda gap: gap[1] or "", text)
    return _CALL.sub(r"\1", text).strip()


def _set_apart(before: _FormulaPart, text: str, after: _FormulaPart) -> str:
    if before.text.isdigit() and re.fullmatch(r"\d+/\d+", text):
        return f" {text}"  # a mixed number
    follows = before.kind != "sign" and before.text[-1:] not in "([ "
    follows = follows or before.text.strip() in ("/", "÷", *names.FUNCTIONS)
    if text[0] in "√∛∜" and "/" not in text:
        follows = False
    leads = after.kind != "sign" and after.text[:1] not in ")]} "
    leads = leads or after.text.strip() in (*names.FUNCTIONS, *"∑∏∫")
    return f"({text})" if follows or leads else text
