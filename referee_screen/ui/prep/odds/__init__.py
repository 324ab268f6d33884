"""The Odds page. Importing its modules imports pyqtgraph, which is slow."""
