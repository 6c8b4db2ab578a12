"""Public pages, and the organiser's desk."""
