"""The Notes page of Prep: the referee's pages, and the campaign's people and leads."""
