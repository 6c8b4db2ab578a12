from django.dispatch import Signal

games_inherited = Signal()  # with `member` and `guest`, in the transaction that moved the guest's seats
