"""Three fan-written battle moves for Apocalypse World: the massacre, cat and mouse, and the hunter's chase."""
