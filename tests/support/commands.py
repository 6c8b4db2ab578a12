"""What the results of `Club.run` must look like."""


def succeeds(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


def refused(result):
    found = (result.returncode, result.stderr.count("yonder: "), "Traceback" in result.stderr)
    assert found == (1, 1, False), result.stderr
    return result.stderr
