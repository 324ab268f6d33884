"""A burn step: lights use their fuel, and effects tick once."""

from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.rules import light, timers


def burn_step(draft: Draft, title: str = "") -> None:
    """The hazard die gives a title. The clock's hourly step has none, and is noticed only if a light fails."""
    lit_before = len(light.lit_lights(draft))
    said = " ".join(light.burn_lights(draft))
    lit_now = len(light.lit_lights(draft))
    if title:
        draft.log(Topic.LIGHT, title, said or ("Effects tick once." if lit_now else "No light is lit to burn."))
    elif said:
        draft.log(Topic.LIGHT, said.rstrip("."), weight=Weight.PLAIN if lit_now < lit_before else Weight.QUIET)
    if lit_before and not lit_now:
        light.darkness_falls(draft)
    timers.count_burn_step(draft)
