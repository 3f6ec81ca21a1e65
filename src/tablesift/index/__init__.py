"""Documents read once into a file that answers many questions. `library.Index` is the way in."""
