"""The menu of one lantern or torch: light it, douse it, set what it has left, refill it or hand it on."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import capitalised, counted
from referee_screen.model.party import Light, LightSource
from referee_screen.rules.core.resource_modes import light_method
from referee_screen.rules.supplies import light
from referee_screen.rules.supplies.light_left import Remaining, SetLightLeft, remaining
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets.basics import item, shortened
from referee_screen.ui.widgets.parse_input import read_whole
from referee_screen.ui.widgets.popover import PopoverForm, text_field


def fill_light_menu(controller: CampaignController, light_id: int, menu: QMenu) -> None:
    one, do = controller.campaign.one(Light, light_id), controller.do
    item(menu, "Douse it" if one.lit else "Light it", partial(do, light.SetLit(light=one.id, lit=not one.lit)))
    if left := remaining(controller.campaign, one):
        _offer_time_left(controller, one, left, menu)
    if living := controller.campaign.living:
        bearers = menu.addMenu("Carried by")
        for who in living:
            hand_over = light.PassLight(light=one.id, bearer=who.id)
            item(bearers, shortened(who.name, 40), partial(do, hand_over), checked=who.id == one.bearer)
    if one.source is LightSource.LANTERN and light.burns_flasks(controller.campaign):
        item(menu, "Refill it from a flask", partial(do, light.RefillLantern(light=one.id)))
    elif one.source is LightSource.LANTERN and light_method(controller.campaign):
        rates = menu.addMenu("Burns")
        for rate in sorted({*range(1, 7), one.rate}):
            burn = light.SetLanternRate(light=one.id, rate=rate)
            item(rates, f"{counted(rate, 'lumen')} an hour", partial(do, burn), checked=rate == one.rate)
    item(menu, "It is lost or broken", partial(do, light.DropLight(light=one.id)))


def _offer_time_left(controller: CampaignController, one: Light, left: Remaining, menu: QMenu) -> None:
    if not left.stages:
        button: QWidget = menu
        while isinstance(button, QMenu) and (parent := button.parentWidget()):
            button = parent
        item(menu, f"Set what is left: {left.words(left.amount)}…", partial(set_time_left, controller, button, one.id))
        return
    stages = menu.addMenu("Set what is left")
    for amount in range(left.most, 0, -1):
        set_stage = partial(controller.do, SetLightLeft(light=one.id, amount=amount))
        item(stages, capitalised(left.words(amount)), set_stage, checked=amount == left.amount)


def set_time_left(controller: CampaignController, anchor: QWidget, light_id: int) -> None:
    one = controller.campaign.one(Light, light_id)
    if (left := remaining(controller.campaign, one)) is None:
        return
    field = text_field(str(left.amount))

    def submit() -> None:
        controller.submit(SetLightLeft(light=one.id, amount=read_whole(field.text(), left.amount)))

    title = capitalised(shortened(light.light_name(controller.campaign, one), 40))
    PopoverForm(anchor, title, [(f"{capitalised(left.unit)}s left", field)], "Set", submit, is_edit=True)
