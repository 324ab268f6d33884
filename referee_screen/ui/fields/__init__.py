"""Fields that are bound to a value, and the forms that are built from them.

A `Binding` says how to read and change one value. A field (`text_fields.py`, `selection_fields.py`) is a widget that
takes a binding: `refresh()` shows the value without disturbing what is being typed, and an edit goes to the binding's
`set`. Bindings come from `RecordFields`, for a panel that is laid out by hand, or from a `RecordForm`, for a form that
is generated from a pydantic model (`record_forms/`). `record_forms/choices/` is the editor for the buttons of a row, a
room, an item or a rule.
"""
