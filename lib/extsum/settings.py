"""The base of every group of settings."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from extsum.errors import ExtsumError

Fraction = Annotated[float, Field(ge=0, le=1)]


class Settings(BaseModel):
    """Immutable, and strict: an unknown name is an error, and "8" is not a number."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)

    @classmethod
    def parse(cls, values: Mapping[str, Any], where: str = "") -> Self:
        """Validate `values`, naming each bad setting by its dotted path under `where`."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise ExtsumError("; ".join(_describe(fault, where) for fault in error.errors())) from None

    def override(self, changes: Mapping[str, Any], where: str = "") -> Self:
        """Return a validated copy with `changes` merged in."""
        return self.parse(merge(self.model_dump(), changes), where)


def merge(base: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Merge nested `changes` into `base`, in place."""
    for key, value in changes.items():
        if isinstance(value, Mapping) and isinstance(base.get(key), dict):
            merge(base[key], value)
        else:
            base[key] = value
    return base


def _describe(fault: Mapping[str, Any], where: str) -> str:
    name = ".".join(str(part) for part in (where, *fault["loc"]) if part != "")
    match fault["type"]:
        case "extra_forbidden":
            return f"{name} is not a setting"
        case "missing":
            return f"{name} is missing"
        case "value_error":
            return f"{name}: {fault['ctx']['error']}".removeprefix(": ")
    return f"{name} is {fault['input']!r}: {fault['msg'].replace('Input', 'it', 1)}"
