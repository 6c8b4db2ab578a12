import signal

SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def raise_when_stopped(error: type[BaseException]) -> None:
    """At the first signal only, as a second must not cut the tidying short."""

    def stop(*_: object) -> None:
        for number in SIGNALS:
            signal.signal(number, lambda *_: None)
        raise error

    for number in SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # respect nohup
            signal.signal(number, stop)
