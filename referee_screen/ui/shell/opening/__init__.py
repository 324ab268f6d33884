"""What makes the start quick: the last picture of the window, and reading the file behind it."""
