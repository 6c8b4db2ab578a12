"""What reaches across the whole club: moderation, blocks, members' bots, and a member's data."""
