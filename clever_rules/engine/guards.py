"""Makes the methods of a public class refuse a wrong `self` in one way, whether the class is compiled or not."""

from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from typing import Any


def guard_methods(owner: type, last_field: str) -> None:
    """Let a class's methods work only on its own instances, and only once `last_field` has been set.

    A compiled class cannot be changed. So there the build leaves this call out, and writes the same checks into the
    methods themselves.
    """
    for name, member in list(vars(owner).items()):
        if isinstance(member, property) and member.fget:
            setattr(owner, name, property(_guarded(member.fget, owner, last_field)))
        elif isinstance(member, classmethod):
            setattr(owner, name, classmethod(_guarded_classmethod(member.__func__, owner)))
        elif isfunction(member):
            setattr(owner, name, _guarded(member, owner, None if name == "__init__" else last_field))


def _guarded(method: Callable[..., Any], owner: type, needed_field: str | None) -> Callable[..., Any]:
    @wraps(method)
    def guarded(self: object, /, *arguments: Any, **keywords: Any) -> Any:
        if not issubclass(type(self), owner) or (needed_field and getattr(self, needed_field, None) is None):
            raise wrong_self(self, owner)
        return method(self, *arguments, **keywords)

    return guarded


def _guarded_classmethod(method: Callable[..., Any], owner: type) -> Callable[..., Any]:
    @wraps(method)
    def guarded(cls: object, /, *arguments: Any, **keywords: Any) -> Any:
        check_class(cls, owner)
        return method(cls, *arguments, **keywords)

    return guarded


def wrong_self(given: object, owner: type) -> Exception:
    """The error for a `self` that is of another class, or else was never set up."""
    name = type(given).__name__
    if issubclass(type(given), owner):
        return AttributeError(f"this {name} was never set up; a subclass has to call super().__init__(...)")
    return TypeError(f"a method of {owner.__name__} cannot be called on an object of the type {name}")


def check_class(given: object, owner: type) -> None:
    """See that a class method is called on its own class or a subclass."""
    if not (isinstance(given, type) and issubclass(given, owner)):
        raise TypeError(f"a class method of {owner.__name__} can only be called on it or on a subclass")
