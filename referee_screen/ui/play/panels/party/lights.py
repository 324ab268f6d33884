"""The menu of one lantern or torch: light it, douse it, refill it or hand it on."""

from functools import partial

from PySide6.QtWidgets import QMenu

from referee_screen.common.formatting import counted
from referee_screen.model.party import Light, LightSource
from referee_screen.rules.core.resource_modes import light_method
from referee_screen.rules.supplies import light
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets.basics import item, shortened


def fill_light_menu(controller: CampaignController, light_id: int, menu: QMenu) -> None:
    one, do = controller.campaign.one(Light, light_id), controller.do
    item(menu, "Douse it" if one.lit else "Light it", partial(do, light.SetLit(light=one.id, lit=not one.lit)))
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
