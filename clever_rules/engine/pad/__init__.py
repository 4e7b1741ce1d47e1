"""One sheet without dice: a score pad as it is filled in, and a finished paper sheet.

Such a sheet does not show the dice, the time or the other players. So an entry is accepted unless the analysis can
rule it out, and what hangs on those things is asked or named as open.
"""

from .by_die import ENTER, names_the_die
from .corrections import Corrected, corrected, gifts_won
from .entries import MOST_LISTED, Wanted
from .finished_sheet import Alternatives, Checked, Written, check_marks
from .moves import PadRules, counts_rounds, pad_rules
from .outcomes import MARK
from .pages import FINISH, POSTPONE, RESUME, Page
from .tally import STATED, Miscount, Span, Tally, check_stated

__all__ = [
    "ENTER",
    "FINISH",
    "MARK",
    "MOST_LISTED",
    "POSTPONE",
    "RESUME",
    "STATED",
    "Alternatives",
    "Checked",
    "Corrected",
    "Miscount",
    "PadRules",
    "Page",
    "Span",
    "Tally",
    "Wanted",
    "Written",
    "check_marks",
    "check_stated",
    "corrected",
    "counts_rounds",
    "gifts_won",
    "names_the_die",
    "pad_rules",
]
