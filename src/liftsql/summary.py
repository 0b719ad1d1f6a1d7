"""What a job tells its user beside the result."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Summary:
    """Sentences for stderr, and the same as data for `DataFrame.attrs`."""

    facts: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def note(self, sentence: str, **facts: object) -> None:
        self.notes.append(sentence)
        self.facts.update(facts)

    def attrs(self) -> dict[str, object]:
        return {**self.facts, "notes": list(self.notes)}
