"""For each person, count the smaller tickets behind them.

The lesson shows the first function to its students, so that one is written in their language.
"""

from collections.abc import Sequence
from dataclasses import dataclass


def cuentas_de(tickets: Sequence[int]) -> list[int]:
    n = len(tickets)
    cuentas = []
    for i in range(n):  # elige
        cuenta = 0  # empieza
        for j in range(i + 1, n):  # visita
            if tickets[j] < tickets[i]:  # compara
                cuenta += 1  # cuenta
        cuentas.append(cuenta)
    return cuentas


@dataclass(frozen=True)
class Queue:
    tickets: tuple[int, ...]  # from the door backwards
    counts: tuple[int, ...]  # how many people each one has overtaken

    @property
    def inversions(self) -> int:
        return sum(self.counts)

    @property
    def output(self) -> str:
        lines = [
            # "1 personas" is what the judge's samples require.
            f"La persona con el ticket {ticket} se ha colado por delante de {count} personas.\n"
            for ticket, count in zip(self.tickets, self.counts, strict=True)
            if count > 0
        ]
        return "".join(lines) or "COLA EN ORDEN\n"


def overtaken_by(tickets: Sequence[int], i: int) -> list[int]:
    """The positions of the people whom person i has overtaken."""
    overtaken = []
    for j in range(i + 1, len(tickets)):
        if tickets[j] < tickets[i]:
            overtaken.append(j)
    return overtaken
