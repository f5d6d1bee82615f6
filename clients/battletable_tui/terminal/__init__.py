"""Keys and text as terminals really send them."""
