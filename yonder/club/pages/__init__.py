"""Pages for admins, and for a member's own account."""
