"""Starting the program: the window's last picture, reading the file behind it, and idle work."""
