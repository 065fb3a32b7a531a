"""Making an assignment: its folder, its transcripts and its schemas."""
