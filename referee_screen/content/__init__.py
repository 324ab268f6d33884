"""The rulesets and tables that ship with the program, and ruleset files."""
