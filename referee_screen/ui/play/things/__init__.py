"""Things: the list of all that the party carries, and the forms that go with it."""
