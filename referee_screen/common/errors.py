"""The one kind of error that is shown to the referee as it stands."""


class Problem(Exception):
    """Something the referee can act on. Its message is a whole sentence that names the cause."""


class Refusal(Problem):
    """A rule will not do this. When it is only a game rule, the referee may do it anyway."""

    def __init__(self, reason: str, *, only_a_rule: bool = False) -> None:
        super().__init__(reason)
        self.only_a_rule = only_a_rule
