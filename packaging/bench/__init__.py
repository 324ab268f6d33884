"""Measures speed and memory beside their baselines. docs/performance.md gives the method."""
