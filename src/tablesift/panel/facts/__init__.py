"""The dataset's variables that a rules file names by the words around them."""
