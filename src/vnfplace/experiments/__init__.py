"""The config, the jobs of the pipeline and their tracking."""
