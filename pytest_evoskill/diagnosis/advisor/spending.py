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

    def __str__(self) -> str:
        calls = f"{self.calls:,} call{'s' * (self.calls != 1)}"
        tokens = f"{self.input_tokens:,} tokens in, {self.output_tokens:,} out"
        dropped = f", {self.dropped:,} answer{'s' * (self.dropped != 1)} dropped as unsound" if self.dropped else ""
        return f"Asked {self.model}: {calls}, {tokens}{dropped}. What was sent is in {RECORDS}"
