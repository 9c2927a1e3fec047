"""Tables, targets and parameters as people give them, made into arrays."""
