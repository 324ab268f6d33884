"""What every rule is built from: actions, the dice roller, clock systems, interrupts and resource modes."""
