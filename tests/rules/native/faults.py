"""Avoidable faults in a reply's bubbles, judged with markdown-it rather than with our scanner."""

import re

from markdown_it import MarkdownIt

from playground.markdown.unfenced import code_runs

PARSER = MarkdownIt("commonmark").enable("table")
LEAD_IN = re.compile(r"[:：][*_]*\Z")
RULE = re.compile(r"\s*([-*_])( *\1){2,}\s*")
SENTENCE_END = re.compile(r"[.!?。！？][\"'”’)）*_]*\Z")


def avoidable_faults(text, bubbles, max_chars):
    lines = text.split("\n")
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line) + 1)
    regions = []
    for token in PARSER.parse(text):
        if token.type in ("fence", "table_open", "heading_open", "code_block"):
            first, last = token.map
            source = "\n".join(lines[first:last]).rstrip()
            regions.append((token.type, starts[first], starts[first] + len(source)))
    for bubble in bubbles[:-1]:
        yield from _cut_faults(text, bubble.end, regions, max_chars)
        yield from _ties_broken(text, bubble.end, regions, max_chars)
    code = "\n".join(text[start:end] for kind, start, end in regions if kind != "table_open")
    code += "\n".join(lines[at] for run in code_runs(lines) for at in run)  # that has no fence
    for bubble in bubbles:
        for token in PARSER.parse(bubble.text):
            if token.type in ("code_block", "fence") and any(
                line.strip() not in code for line in token.content.split("\n")
            ):
                yield "prose as code", bubble.start


def _ties_broken(text, end, regions, max_chars):
    if any(start < end < stop for _, start, stop in regions):
        return
    line, rest = text[:end].rpartition("\n")[2], text[end:].lstrip()
    start, following = len(text) - len(rest), rest.partition("\n")[0]
    if RULE.fullmatch(following):
        yield "leading rule", end
    elif LEAD_IN.search(line):
        # It cannot be helped if a fence or table follows that fits only without the lead-in.
        wholes = (b for _, a, b in regions if a <= start < b and b - start <= max_chars)
        if len(line) + next(wholes, start + len(following)) - end <= max_chars:
            yield "stranded lead-in", end


def _cut_faults(text, end, regions, max_chars):
    before, after = text[:end].rpartition("\n")[2], text[end:].partition("\n")[0]
    mid_line, line_fits = bool(after.strip()), len(before + after) <= max_chars
    for index, (kind, start, stop) in enumerate(regions):
        if kind == "heading_open" and start < end <= stop:
            # It cannot be helped if what follows fits in a block only without the heading.
            rest = regions[index + 1 : index + 2]
            if not any(
                not text[stop:a].strip() and b - a <= max_chars < b - start for _, a, b in rest
            ):
                yield "stranded heading", end
        elif start < end < stop:
            if kind != "code_block" and stop - start <= max_chars:
                yield f"split {kind}", end
            elif mid_line and line_fits:
                yield "torn line", end
            return
    if re.fullmatch(r"\s*(\d+[.)]|[-*+])", before):
        yield "stranded marker", end
    elif mid_line and line_fits and not SENTENCE_END.search(before):
        yield "mid-sentence", end
