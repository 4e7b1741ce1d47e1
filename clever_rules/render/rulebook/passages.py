"""Passages, tables and differences as Markdown."""

from collections.abc import Iterator
from math import ceil

from ...wording.changed_words import with_changes_marked
from ...wording.differences import Difference
from ...wording.english import joined
from ...wording.statements import Passage, Statement, Table
from . import markdown as md

_WIDEST_SCALE = 7  # figures side by side; more would not fit a phone


def passage_blocks(passage: Passage) -> Iterator[str]:
    statements = passage.statements
    if not statements or passage.style in ("pictured", "appendix"):  # those stand elsewhere
        return
    if passage.style == "table":
        rows = [[md.text(cell) for cell in statement.row or ()] for statement in statements]
        yield md.table(passage.head, rows)
    elif passage.style == "steps":
        yield md.steps(map(_item, statements))
    elif passage.style == "list" and len(statements) > 1:
        yield md.bold(passage.title)
        yield md.bullets(map(_item, statements))
    else:
        yield from _prose(md.bold(f"{passage.title}.") if passage.title else "", statements)


def _prose(lead_in: str, statements: list[Statement]) -> Iterator[str]:
    """One paragraph, unless a table breaks it."""
    paragraph = [lead_in]
    for statement in statements:
        paragraph.append(_sentences(statement))
        if statement.table:
            yield joined(*paragraph)
            yield _table(statement.table)
            paragraph = []
    yield joined(*paragraph)


def _item(statement: Statement) -> str:
    return md.item([_sentences(statement), _table(statement.table) if statement.table else ""])


def _sentences(statement: Statement) -> str:
    text = statement.table.lead_in if statement.table else statement.text
    return with_label(statement.label, text) if statement.label else md.text(text)


def with_label(label: str, text: str) -> str:
    return f"{md.bold(label + ':')} {md.text(text)}"


def _table(table: Table, old: Table | None = None) -> str:
    """What differs from an `old` version of it stands out."""
    rows = []
    for key, value in table.rows:
        is_changed = old is not None and value != _value_in(old, key)
        rows.append((md.text(key), md.bold(value) if is_changed else md.text(value)))
    key_head, value_head = map(md.text, table.head)
    if not table.is_scale:
        return md.table((key_head, value_head), rows)

    width = ceil(len(rows) / ceil(len(rows) / _WIDEST_SCALE))
    lines: list[list[str]] = []
    for start in range(0, len(rows), width):
        band = rows[start : start + width]
        band += [("", "")] * (width - len(band))
        keys = [key_head, *(key for key, _ in band)]
        lines.append([f"**{key}**" if key and lines else key for key in keys])
        lines.append([value_head, *(value for _, value in band)])
    return md.table(lines[0], lines[1:], is_centered=True)


def _value_in(table: Table, key: str) -> str | None:
    """A scale leaves out the 0 points for nothing, and its last line may stand for all that is higher too."""
    values = {"0": "0"} | {each.removesuffix("+"): value for each, value in table.rows}
    return values.get(key.removesuffix("+"))


def difference_item(change: Difference) -> str:
    """What is true now, with what it replaces and what else follows from it below."""
    now, before, table = change.now, change.before, ""
    if change.table:
        now = change.table.lead_in
        before = change.old_table.lead_in if change.old_table else before
        table = _table(change.table, change.old_table)
    elif change.old_table:
        before = change.old_table.lead_in
    marked_now, marked_before = map(md.marked, with_changes_marked(now, before))
    place = md.bold(f"{change.place}:") if change.place else ""

    below = [f"*Instead of:* {marked_before}"] if before and before != now else []
    below += [difference_item(other._replace(before="", old_table=None)) for other in change.also]
    return md.item([joined(place, marked_now), table, md.bullets(below)])
