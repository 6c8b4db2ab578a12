"""Files of matches. `reading.games_in` takes any of them apart; `record.Record` is what they hold."""
