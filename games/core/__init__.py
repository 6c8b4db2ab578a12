"""What all games share. Nothing here knows any one of them."""
