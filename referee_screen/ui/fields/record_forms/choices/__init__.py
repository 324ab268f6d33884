"""The editor for choices and their outcomes. Its forms follow from the models in `model/choices.py`.

`editor.ChoicesEditor` is the way in. Each choice and each outcome is a `RecordForm` of its own, which hands its edited
record to the list that holds it, and so up to the function that saves them all.
"""
