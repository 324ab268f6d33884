"""The exceptions whose messages are shown to the referee as they stand."""


class Problem(Exception):
    """Something the referee can act on. Its message is a whole sentence that names the cause."""


class Refusal(Problem):
    """A rule saying no to an action, with its reason. With `only_a_rule`, the referee may do it anyway."""

    def __init__(self, reason: str, *, only_a_rule: bool = False) -> None:
        super().__init__(reason)
        self.only_a_rule = only_a_rule
