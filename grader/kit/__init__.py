"""The kit: one file with which students check their own work."""
