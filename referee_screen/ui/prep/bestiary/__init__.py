"""The Bestiary page, where creatures are edited, imported and exported."""
