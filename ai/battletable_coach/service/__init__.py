"""The answers of CoachService. `pooled` runs in the server's process, and the rest in workers."""
