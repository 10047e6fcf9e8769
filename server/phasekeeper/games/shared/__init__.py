"""What the games share that needs the map."""
