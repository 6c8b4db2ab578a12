"""Between records and transcripts, which bare lists and the games' own kinds of file are read into."""
