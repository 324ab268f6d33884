"""Everything the referee can ask for, as data: menus, keys, buttons and the palette are made from it."""
