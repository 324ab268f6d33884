"""The panels that show and edit the selected hex, level, territory, structure or room."""
