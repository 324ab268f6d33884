"""Adding, naming and removing the floors of a structure, giving them pictures, and fitting a picture's grid."""

from dataclasses import replace

from pydantic import Field

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted
from referee_screen.floors import editing
from referee_screen.floors.plan import FARTHEST, MAX_FLOORS, Point
from referee_screen.model.draft import Draft
from referee_screen.model.world import Floor, Structure
from referee_screen.model.world.imported import ImportedDungeon
from referee_screen.rules.core.action import replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.structures import structures
from referee_screen.rules.structures.structure_edits import AtSite, MakeStructure, make_structure, redrawn
from referee_screen.rules.world import losses, sites
from referee_screen.rules.world.own_work import OwnWork

UNFITTED = 30  # squares across a picture, until its grid is fitted


def floor_title(floor: Floor) -> str:
    return floor.name or f"Floor {floor.number + 1}"


class AddFloor(AtSite):
    pass


@rule("add-floor")
def add_floor(draft: Draft, action: AddFloor, dice: Dice) -> None:
    structure = action.structure(draft, dice)
    number = structure.floors[-1].number + 1
    if number >= MAX_FLOORS:
        raise Refusal(f"A structure has at most {MAX_FLOORS} floors.")
    draft.name_act("add a floor")
    draft.put(structure.with_floor(Floor(number=number, squares=UNFITTED)))


class AtFloor(AtSite):
    """The base of the actions that apply to one floor."""

    floor: int = 0

    def found(self, draft: Draft, dice: Dice) -> tuple[Structure, Floor]:
        structure = self.structure(draft, dice)
        floor = next((one for one in structure.floors if one.number == self.floor), None)
        if floor is None:
            raise Refusal("That structure has no such floor.")
        return structure, floor


class NameFloor(AtFloor):
    name: str


@rule("name-floor")
def name_floor(draft: Draft, action: NameFloor, dice: Dice) -> None:
    structure, floor = action.found(draft, dice)
    draft.name_act("name a floor")
    draft.put(structure.with_floor(replace_or_refuse(floor, name=action.name.strip())))


class RemoveFloor(AtFloor):
    """Removes a floor with its pictures, and the rooms that are drawn on it with their keys."""


@rule("remove-floor")
def remove_floor(draft: Draft, action: RemoveFloor, dice: Dice) -> None:
    structure, floor = action.found(draft, dice)
    if len(structure.floors) == 1:
        raise Refusal("That is its only floor. Start blank clears it.")
    draft.name_act(f"remove {floor_title(floor)}")
    drawn = [one for one in structure.plan.chambers if one.floor == floor.number and one.squares]
    lost = [losses.Loss("its picture")] if floor.picture else []
    if drawn and structure.by_hand:
        lost.append(losses.Loss(f"the {counted(len(drawn), 'place')} drawn on it"))
    new = redrawn(draft, dice, action, structure, editing.remove_floor(structure.plan, floor.number), lost)
    new = new.replace(picture="", floor_details=())
    for kept in structure.floors:
        if kept.number != floor.number:
            new = new.with_floor(kept.replace(number=kept.number - (kept.number > floor.number)))
    draft.put(new)
    if imported := draft.get(ImportedDungeon, structure.key):
        files = (one for one in imported.files if one.floor != floor.number)
        draft.edit(imported, files=[one.replace(floor=one.floor - (one.floor > floor.number)) for one in files])


class SetFloorPicture(AtFloor):
    """Gives a floor a picture that is already stored or, with no hash, takes it away."""

    picture: str
    for_players: bool = False


@rule("set-floor-picture")
def set_floor_picture(draft: Draft, action: SetFloorPicture, dice: Dice) -> None:
    if draft.get(Structure, (action.level, action.place, action.site)) is None:  # or a plan would be rolled for it
        make_structure(draft, MakeStructure(level=action.level, place=action.place, site=action.site, blank=True), dice)
    structure, floor = action.found(draft, dice)
    if action.for_players and not floor.picture:
        raise Refusal("Give this floor your own picture first.")
    had = floor.players_picture if action.for_players else floor.picture
    verb = "add" if not had else "replace" if action.picture else "remove"
    title = sites.site_title(draft, structures.site_at(draft, *structure.key)[1])
    draft.name_act(f"{verb} the {'players’ picture' if action.for_players else 'picture'} of {title}")
    if action.for_players:
        floor = floor.replace(players_picture=action.picture)
    elif action.picture:
        floor = floor.replace(picture=action.picture)
    else:  # or the players would still see theirs, and old strokes would reveal the next picture
        floor = floor.replace(picture="", players_picture="", brushed=())
    draft.put(structure.with_floor(floor))


class FitGrid(AtFloor):
    """Lays a floor's picture on the grid. Its rooms and brush strokes stay where they are on the picture."""

    corner: Point
    squares: float = Field(ge=1, le=FARTHEST, title="The picture’s width in squares")
    feet: int = Field(default=5, ge=1, le=100)  # on every floor


@rule("fit-grid")
def fit_grid(draft: Draft, action: FitGrid, dice: Dice) -> None:
    from referee_screen.floors.tracing import refit  # Shapely is slow to import

    structure, floor = action.found(draft, dice)
    if not floor.picture:
        raise Refusal("This floor has no picture to fit a grid to.")
    draft.name_act("fit the grid")
    plan, brushed = replace(structure.plan, feet=action.feet), floor.brushed
    if (action.corner, action.squares) != (floor.corner, floor.squares):
        shift = refit.Shift(floor.corner, action.corner, action.squares / (floor.squares or action.squares))
        plan, brushed = refit.shifted(plan, floor.number, shift), tuple(map(shift.of_stroke, brushed))
    floor = replace_or_refuse(floor, corner=action.corner, squares=action.squares, brushed=brushed)
    new = structure.replace(plan=plan)
    for one in structure.floors:  # a floor with no width of its own would follow the first one's
        new = new.with_floor(floor if one.number == floor.number else one)
    draft.put(OwnWork(draft).marked(structure, new))
