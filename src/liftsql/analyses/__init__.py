"""The analyses. Each is one function from a job and a request to a result, for every door and engine."""
