"""All that the club holds about a member: downloading it, and erasing it."""
