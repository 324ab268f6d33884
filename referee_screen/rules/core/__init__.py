"""What every rule is built from: actions, the dice roller, interrupts and resource modes."""
