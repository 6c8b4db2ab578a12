"""What concerns a member across the whole club: their data, and erasing it."""
