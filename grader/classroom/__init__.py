"""A whole class: from the course platform's download to gradebook and feedback."""
