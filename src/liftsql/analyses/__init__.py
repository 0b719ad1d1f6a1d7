"""Each analysis is one function from a job and a request to a result, whatever the door and the engine."""
