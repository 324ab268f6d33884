"""Fights: initiative, attacks, conditions, morale, tokens and the odds of escape."""
