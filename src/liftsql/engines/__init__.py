"""The databases that a job can run on."""
