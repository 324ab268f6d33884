"""A random table's rows, as the Tables page edits them and an import previews them."""
