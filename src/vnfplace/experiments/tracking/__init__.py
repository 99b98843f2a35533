"""Mirror the result files in MLflow. Nothing outside this package imports MLflow."""
