"""Form fields, lists and buttons that work by keys and by mouse, with or without colour."""
