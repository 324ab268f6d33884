"""Colours, fonts and plane geometry that all drawing shares."""
