"""The application and its main window: opening and closing campaigns, the toolbar, backups and history."""
