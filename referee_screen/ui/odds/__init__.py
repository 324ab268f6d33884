"""Odds and forecasts, for prep. Importing its modules imports pyqtgraph, which is slow."""
