"""Finding submissions that are alike. It shows evidence, and never changes a score."""
