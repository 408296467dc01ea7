"""Maps LaTeX commands to the text and symbols that they stand for."""

import unicodedata

from latex2mathml.symbols_parser import convert_symbol

FONTS = (
    *("mathrm", "mathbf", "mathit", "mathsf", "mathtt", "mathcal", "mathscr", "mathfrak"),
    *("boldsymbol", "bm", "operatorname", "boxed", "underline"),
)
TEXTS = ("text", "textbf", "textit", "textrm", "texttt", "textsf", "textnormal", "mbox", "emph")
FUNCTIONS = (
    *("arcsin", "arccos", "arctan", "sinh", "cosh", "tanh", "sin", "cos", "tan", "cot", "sec"),
    *("csc", "log", "ln", "lg", "exp", "lim", "max", "min", "sup", "inf", "det", "dim", "gcd"),
    *("deg", "arg", "ker", "Pr", "mod", "bmod"),
)
SIZES = (
    *("left", "right", "middle"),
    *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")),
)
SPACES = {
    **dict.fromkeys((",", ";", ":", "quad", "qquad"), " "),
    **dict.fromkeys(("!", "displaystyle", "textstyle", "limits", "nonumber", "hline", "rm"), ""),
    "\\": "\n",
}
ACCENTS = {
    "hat": "\u0302",
    "widehat": "\u0302",
    "tilde": "\u0303",
    "widetilde": "\u0303",
    "bar": "\u0304",
    "overline": "\u0305",
    "dot": "\u0307",
    "ddot": "\u0308",
    "vec": "\u20d7",
}
# For each environment: the opening text, cell separator, row separator and closing text.
ENVIRONMENTS = {
    **dict.fromkeys(("align", "aligned", "gather", "gathered", "split"), ("", " ", "\n", "")),
    **dict.fromkeys(("equation", "eqnarray", "multline"), ("", " ", "\n", "")),
    **dict.fromkeys(("matrix", "bmatrix", "pmatrix"), ("[", ", ", "; ", "]")),
    "array": ("", ", ", ";\n", ""),
    "vmatrix": ("det[", ", ", "; ", "]"),
    "cases": ("{", ", ", "; ", "}"),
}
TIGHT = "∞∂∇∅∠△°′¬∀∃…⋯⌊⌋⌈⌉⟨⟩‖|{}%$&#_"  # these take no space around them
# These replace library symbols that are missing, or that few fonts have.
_OWN = {
    **{sign: sign for sign in "{}%$&#_"},
    "|": "‖",
    "cdot": "·",
    "dots": "…",
    "degree": "°",
    "mid": "∣",
    "lvert": "|",
    "rvert": "|",
    "lVert": "‖",
    "rVert": "‖",
    "lt": "<",
    "gt": ">",
    "setminus": "∖",
    "implies": "⇒",
    "iff": "⇔",
    "epsilon": "ε",
    "emptyset": "∅",
    "triangle": "△",
    "sim": "∼",
    "circ": "∘",
}


def symbol(name: str) -> str | None:
    """Returns the character for a command, or None if it is unknown or modifies other text."""
    if name in _OWN:
        return _OWN[name]
    code = None if name.startswith(("over", "under", "wide")) else convert_symbol("\\" + name)
    char = code and chr(int(code, 16))
    return char if char and not unicodedata.category(char).startswith("M") else None
