"""What an app needs to put a game before people: choosing, previews, narration, keeping, and a score pad."""

from .autosave import Keeper
from .choice import Choice, Option
from .data import as_data
from .narrator import Narrator
from .pad import Pad
from .pad_corrections import Correction
from .parsing import parse
from .previews import Preview, preview
from .sentence import Sentence, Word
from .story import Story, Told

__all__ = [
    "Choice",
    "Correction",
    "Keeper",
    "Narrator",
    "Option",
    "Pad",
    "Preview",
    "Sentence",
    "Story",
    "Told",
    "Word",
    "as_data",
    "parse",
    "preview",
]
