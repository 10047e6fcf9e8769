"""Getting a fight ready: trying changes, balancing, an evening of fights, and the GM's own pack."""
