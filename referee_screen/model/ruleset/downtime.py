"""Options for the time in town between expeditions."""

from referee_screen.model.options import about
from referee_screen.model.record import Frozen


class DowntimeRules(Frozen):
    """Upkeep, wages, levels, training and holdings."""

    in_use: bool = about("Town has upkeep, levels, training and holdings", default=False)
