"""Monte Carlo simulation: plays the real rules many times, in other processes, and sums up the results."""
