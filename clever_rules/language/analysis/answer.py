"""The three answers of the analysis."""

from enum import Enum

from ..ranges import Range


class Answer(Enum):
    """Whoever asks decides which side is safe where the analysis cannot tell."""

    YES = "yes"
    NO = "no"
    CANNOT_TELL = "cannot tell"

    @classmethod
    def to(cls, condition: Range) -> "Answer":
        """Whether a condition with this range holds."""
        if not condition.can_be_true:
            return cls.NO
        return cls.CANNOT_TELL if condition.can_be_false else cls.YES

    def __bool__(self) -> bool:
        raise TypeError("an Answer has three values; compare it with the one that you mean")
