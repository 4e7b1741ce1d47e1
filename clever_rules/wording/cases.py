"""A value that goes by several conditions, as a table."""

from ..language.expressions import Node
from .conditions import Speaker
from .english import capital
from .simplifying import cases_of
from .statements import Table


def cases_table(speaker: Speaker, value: Node | None, lead_in: str, heading: str) -> Table | None:
    """The table for a value with several cases. None for any other, which a sentence says better."""
    cases = cases_of(value) if value else []
    if not cases:
        return None
    rows = []
    for condition, result in cases:
        when = speaker.if_clause(condition) if condition else "otherwise"
        rows.append((capital(when), capital(speaker.amount(result))))
    return Table(f"{lead_in} The first line that applies counts.", ("Case", heading), tuple(rows))
