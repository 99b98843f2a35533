"""Intervals, verdicts, tables and figures. Reads result files and runs nothing."""
