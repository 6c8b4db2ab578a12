"""Tables as spreadsheets save them: one reader for every kind that Yonder takes, and a writer."""
