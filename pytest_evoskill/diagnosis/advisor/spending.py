"""What a run asked of the model."""

from __future__ import annotations

import msgspec

RECORDS = ".evoskill/claude/"  # one file for each request


class Spending(msgspec.Struct, omit_defaults=True):
    model: str
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    dropped: int = 0  # questions that had two unsound replies, or whose control question was failed
    stopped: str = ""  # why it was not asked any more

    @property
    def warnings(self) -> list[str]:
        return [f"The run went on without {self.model}. {self.stopped}"] if self.stopped else []

    def __add__(self, other: Spending) -> Spending:
        return Spending(
            self.model if other.model in self.model.split(" and ") else f"{self.model} and {other.model}",
            self.calls + other.calls,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.dropped + other.dropped,
            self.stopped or other.stopped,
        )

    def __str__(self) -> str:
        calls = f"{self.calls:,} call{'s' * (self.calls != 1)}"
        tokens = f"{self.input_tokens:,} tokens in, {self.output_tokens:,} out"
        dropped = f", {self.dropped:,} answer{'s' * (self.dropped != 1)} dropped as unsound" if self.dropped else ""
        return f"Asked {self.model}: {calls}, {tokens}{dropped}. What was sent is in {RECORDS}"
