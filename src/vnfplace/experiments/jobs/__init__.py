"""What the jobs of the replication do. Each function takes a `Task` and fills its folder."""
