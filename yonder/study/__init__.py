"""Replaying and annotating matches: notes, studies, the archive, the explorer, imports and exports."""
