"""The engine, through which every change to a campaign goes, with search, new campaigns and the demo."""
