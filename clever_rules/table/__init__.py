"""What an app needs to put a game before people: choosing, previews, narration, keeping, and a score pad."""

from .choice import Choice, Option
from .data import as_data
from .keeping import Keeper
from .narrator import Narrator
from .pad import Pad
from .previews import Preview, preview
from .sentence import Sentence, Word
from .story import Story, Told

__all__ = [
    "Choice",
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
    "preview",
]
