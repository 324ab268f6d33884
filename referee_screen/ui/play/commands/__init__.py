"""The commands of play. Menus, keys, buttons and the palette are made from them."""
