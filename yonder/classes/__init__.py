"""A coach's class: its people, homework and lessons."""
