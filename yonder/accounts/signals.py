from django.dispatch import Signal

# With `member`, `guest` and `match_ids`, in the transaction that moved the guest's seats.
games_inherited = Signal()
