"""`yonder demo`: fills an empty club, through the same actions as its members would use."""
