"""The base of everything that the referee can name without the players learning that name."""

from typing import Self

from referee_screen.model.record import Frozen


class Named(Frozen):
    """A thing with a name for the referee and a name for the players. A rolled name serves for both.

    Whatever the players see or are told uses `players_name`, and never `name`.
    """

    name: str
    name_shown: bool = True
    cover_name: str = ""  # what the players call it while its name is not shown

    @property
    def players_name(self) -> str:
        """The name that the players are given. It is blank if they have only a plain word for it, such as "Tomb"."""
        return self.name if self.name_shown else self.cover_name

    def with_name_hidden(self, before: "Named | None" = None) -> Self:
        """This thing with its name kept from the players. They go on using the one they had for it `before`."""
        return self.replace(name_shown=False, cover_name=before.players_name if before else "")
