"""What a viewer and a virtual tabletop are shown."""
