"""The brush, with which the referee shows parts of a floor's picture to the players, or hides them again."""

from pydantic import Field

from referee_screen.common.errors import Refusal
from referee_screen.floors.plan import Point
from referee_screen.floors.scene import BRUSH_REACH, BrushStroke
from referee_screen.model.draft import Draft
from referee_screen.model.world import Floor, Structure
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice

_EVERYWHERE = BrushStroke(((0, 0),), BRUSH_REACH)


def _pictured(draft: Draft, number: int) -> tuple[Structure, Floor]:
    """The structure that the party is in, and that floor of it."""
    structure = draft.structure
    floor = next((one for one in structure.floors if one.number == number), None) if structure else None
    if structure is None or floor is None or not floor.picture:
        raise Refusal("The brush works on a floor that has a picture, while the party is inside.")
    return structure, floor


class BrushOver(Action):
    """One drag over the picture. Its points and radius are in squares."""

    floor: int = 0
    points: tuple[Point, ...] = Field(min_length=1)
    radius: float = Field(ge=0.05, le=100)
    hides: bool = False


@rule("brush")
def brush(draft: Draft, action: BrushOver, dice: Dice) -> None:
    from referee_screen.floors.revealed import thinned, with_stroke

    structure, floor = _pictured(draft, action.floor)
    if any(max(abs(x), abs(y)) > BRUSH_REACH for x, y in action.points):
        raise Refusal("That is a long way off the picture.")
    draft.name_act(f"{'hide' if action.hides else 'reveal'} part of the picture")
    stroke = BrushStroke(thinned(action.points, action.radius), action.radius, action.hides)
    draft.put(structure.with_floor(floor.replace(brushed=with_stroke(floor.brushed, stroke))))


class BrushAll(Action):
    """Reveals the whole picture, or takes back all that the brush has revealed. Rooms that were seen stay so."""

    floor: int = 0
    hides: bool = False


@rule("brush-all")
def brush_all(draft: Draft, action: BrushAll, dice: Dice) -> None:
    structure, floor = _pictured(draft, action.floor)
    draft.name_act("hide all that was revealed" if action.hides else "reveal the whole picture")
    # A part of a room that was hidden by hand must not come back.
    still_hidden = [one for one in floor.brushed if one.hides and floor.number in structure.plan.floors]
    draft.put(structure.with_floor(floor.replace(brushed=still_hidden if action.hides else [_EVERYWHERE])))
