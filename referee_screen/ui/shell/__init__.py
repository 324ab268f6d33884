"""The application and its main window: opening campaigns, the toolbar, backups and history."""
