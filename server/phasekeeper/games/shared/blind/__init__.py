"""What the two games of blind rounds share."""
